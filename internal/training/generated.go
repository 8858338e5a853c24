package training

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/generate"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

const treebank = "ud-ewt/en_ewt-ud-train.conllu"

func (f *Folder) wordNet() *database.Database {
	db, err := database.ReadBySenseKey(f.WordNet)
	f.fail("WordNet", err)
	return db
}

// generated makes pairs by editing the treebank, WordNet's examples, and those first
// sentences of the given pairs that have capitals and punctuation.
func (f *Folder) generated(from []Example, counts generate.Counts) []Example {
	vectors, err := embedded.English()
	f.fail("the word vectors", err)
	annotator, err := english.Default()
	f.fail("the annotator", err)
	sources := generate.Sources{Treebank: read(f, treebank, corpus.Settings{}, corpus.ReadCoNLLU), WordNet: f.wordNet(), Vectors: vectors}
	if f.Err != nil {
		return nil
	}

	var texts []string
	for _, e := range from {
		if strings.HasSuffix(e.A, ".") {
			texts = append(texts, e.A)
		}
	}
	for _, s := range sources.WordNet.Synsets {
		for _, sentence := range s.Examples {
			if isPlainSentence(sentence, vectors) {
				texts = append(texts, strings.ToUpper(sentence[:1])+sentence[1:]+".")
			}
		}
	}
	slices.Sort(texts)
	for _, s := range slices.Compact(texts) {
		sentence, err := text.Analyze(annotator, s)
		if err != nil {
			f.fail(s, err)
			return nil
		}
		sources.Others = append(sources.Others, sentence)
	}

	var examples []Example
	for _, p := range generate.Pairs(sources, counts, seed) {
		examples = append(examples, newExample(p.A, p.B, p.Paraphrase, p.Kind))
	}
	return examples
}

// isPlainSentence reports whether s starts like a clause and has only common words.
func isPlainSentence(s string, vectors *wordvec.Vectors) bool {
	const leastWords, commonRank = 4, 15000
	words := strings.Fields(strings.ToLower(s))
	return len(words) >= leastWords && words[0] != "a" && words[0] != "an" && !slices.ContainsFunc(words, func(w string) bool {
		rank, ok := vectors.Index(strings.TrimSuffix(w, "'s"))
		return !ok || rank > commonRank
	})
}
