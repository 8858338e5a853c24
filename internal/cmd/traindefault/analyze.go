package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/generate"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// An analyzer turns texts into features, as the default detector does.
type analyzer struct {
	annotator *english.Annotator
	vectors   *wordvec.Vectors
	workers   int
}

func newAnalyzer(workers int) (*analyzer, error) {
	a := &analyzer{workers: workers}
	var err error
	if a.annotator, err = english.Default(); err != nil {
		return nil, err
	}
	if a.vectors, err = embedded.English(); err != nil {
		return nil, err
	}
	return a, nil
}

// analyze gives each example its features, of the whole texts.
func (a *analyzer) analyze(ctx context.Context, examples []example) error {
	untrained := learn.ClassifierFunc[*part.Pair](func(*part.Pair) float64 { return 0 })
	d, err := paraphrase.New(paraphrase.Model{Features: feature.Standard(), Classifier: untrained}, paraphrase.Settings{})
	if err != nil {
		return err
	}
	pairs, err := d.Pairs(ctx, rawPairs(examples), paraphrase.BatchSettings{Workers: a.workers})
	for i, p := range pairs {
		examples[i].Pair = p
	}
	return err
}

func rawPairs(examples []example) []paraphrase.Pair {
	pairs := make([]paraphrase.Pair, len(examples))
	for i, e := range examples {
		pairs[i] = paraphrase.Pair{A: e.A, B: e.B}
	}
	return pairs
}

// generated makes pairs from EWT's training part, WordNet's examples and the
// first sentences of the given pairs.
func (a *analyzer) generated(f *folder, wordNetDir string, from []example) ([]example, error) {
	db, err := database.Read(wordNetDir)
	if err != nil {
		return nil, err
	}
	sources := generate.Sources{
		Treebank: read(f, "ud-ewt/en_ewt-ud-train.conllu", corpus.Settings{}, corpus.ReadCoNLLU),
		WordNet:  db, Vectors: a.vectors,
	}
	if f.err != nil {
		return nil, f.err
	}
	var texts []string
	for _, e := range from {
		texts = append(texts, e.A)
	}
	for _, s := range db.Synsets {
		for _, sentence := range s.Examples {
			if a.isPlainSentence(sentence) {
				texts = append(texts, strings.ToUpper(sentence[:1])+sentence[1:]+".")
			}
		}
	}
	slices.Sort(texts)
	for _, s := range slices.Compact(texts) {
		sentence, err := text.Analyze(a.annotator, s)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", s, err)
		}
		sources.Others = append(sources.Others, sentence)
	}
	var examples []example
	for _, p := range generate.Pairs(sources, counts, seed) {
		examples = append(examples, example{A: p.A, B: p.B, Target: target(p.Paraphrase), Kind: p.Kind})
	}
	return examples, nil
}

// isPlainSentence reports whether s starts like a clause and has only common words.
func (a *analyzer) isPlainSentence(s string) bool {
	const commonRank = 15000
	words := strings.Fields(strings.ToLower(s))
	return len(words) >= 4 && words[0] != "a" && words[0] != "an" && !slices.ContainsFunc(words, func(w string) bool {
		rank, ok := a.vectors.Index(strings.TrimSuffix(w, "'s"))
		return !ok || rank > commonRank
	})
}

// sourcesOf picks the examples whose first sentences are fit to edit: those with
// capitals and punctuation.
func sourcesOf(examples []example) []example {
	return slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return !strings.HasSuffix(e.A, ".") })
}
