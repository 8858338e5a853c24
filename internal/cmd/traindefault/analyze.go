package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/internal/generate"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

// An analyzer turns texts into features, as the default detector does.
type analyzer struct {
	annotator *english.Annotator
	vectors   *wordvec.Vectors
	extractor *feature.Extractor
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
	a.extractor, err = feature.New(feature.Settings{Vectors: a.vectors})
	return a, err
}

// A view chooses what is judged of a pair.
type view func(text.Pair) text.Pair

func whole(p text.Pair) text.Pair { return p }

// unshared is the detector's view.
func unshared(p text.Pair) text.Pair {
	if rest, ok := general.Unshared(general.Divide(p.A), general.Divide(p.B)); ok {
		return rest
	}
	return p
}

// analyze fills in each example's features and cues.
func (a *analyzer) analyze(ctx context.Context, examples []example, judged view) error {
	return parallel.For(ctx, len(examples), a.workers, func(_, i int) error {
		e := &examples[i]
		var p text.Pair
		var err error
		if p.A, err = text.Analyze(a.annotator, e.A); err == nil {
			p.B, err = text.Analyze(a.annotator, e.B)
		}
		if err != nil {
			return fmt.Errorf("%q and %q: %w", e.A, e.B, err)
		}
		p = judged(p)
		e.Features = a.extractor.Append(nil, a.extractor.Pair(a.extractor.Prepare(p.A), a.extractor.Prepare(p.B)))
		if f, ok := atf.Find(p, atf.Settings{Tau: new(1)}); ok {
			e.Cues = general.FragmentCues(p, f)
		}
		return nil
	})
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
