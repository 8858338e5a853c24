package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/tree"
)

// An experiment is the whole corpus, training pairs first. Its classifiers work on
// the pairs' numbers, so that every table shares one kernel matrix.
type experiment struct {
	pairs       []text.Pair
	labels      []bool
	train, test []int
	sptk        kernel.Kernel[*tree.Tree]
	systems     []system // Made on first use.
}

// A system is one of the paper's three classifiers of pairs.
type system struct {
	name    string
	learner learn.Learner[int]
}

func load(folder string) (*experiment, error) {
	vectors, err := embedded.English()
	if err != nil {
		return nil, err
	}
	sptk, err := kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors})
	if err != nil {
		return nil, err
	}
	e := &experiment{sptk: kernel.Normalize(sptk)}
	if e.train, err = e.read(filepath.Join(folder, "msr_paraphrase_train.txt")); err != nil {
		return nil, err
	}
	e.test, err = e.read(filepath.Join(folder, "msr_paraphrase_test.txt"))
	return e, err
}

// read adds the pairs of a file and returns their numbers.
func (e *experiment) read(path string) (numbers []int, err error) {
	annotator, err := english.Default()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for row, err := range corpus.ScanPairs(file, corpus.Settings{Labels: corpus.RequireLabels}) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		var pair text.Pair
		if pair.A, err = text.Analyze(annotator, row.A); err == nil {
			pair.B, err = text.Analyze(annotator, row.B)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, row.Line, err)
		}
		numbers, e.pairs, e.labels = append(numbers, len(e.pairs)), append(e.pairs, pair), append(e.labels, row.Label)
	}
	return numbers, nil
}

// pairSystems returns LK, SMK and SMK+LK.
func (e *experiment) pairSystems(ctx context.Context) ([]system, error) {
	if e.systems != nil {
		return e.systems, nil
	}
	group, _ := feature.Lookup("lk")
	extractor, err := feature.New(feature.Settings{Groups: []feature.Group{group}})
	if err != nil {
		return nil, err
	}
	rows, trees := make([][]float64, len(e.pairs)), make([][2]*tree.Tree, len(e.pairs))
	for i, p := range e.pairs {
		rows[i] = extractor.Append(nil, extractor.Pair(extractor.Prepare(p.A), extractor.Prepare(p.B)))
		trees[i][0], trees[i][1] = tree.MarkedPair(p.A, p.B)
	}
	smk, err := kernel.Precompute(ctx, kernel.SMK(e.sptk, kernel.SMKSettings{}), trees, kernel.Settings{})
	if err != nil {
		return nil, err
	}
	lk := kernel.Project(kernel.Linear(), func(i int) []float64 { return rows[i] })
	e.systems = []system{
		{"LK", svm.Learner(lk, svm.Settings{})},
		{"SMK", svm.Learner(smk, svm.Settings{})},
		{"SMK+LK", svm.Learner(kernel.Sum(smk, lk), svm.Settings{})},
	}
	return e.systems, nil
}

// ancillaryLearner abstains on pairs that have no fragment.
func (e *experiment) ancillaryLearner() learn.Learner[int] {
	return learn.Map(atf.Learner(e.sptk, atf.TrainSettings{}), func(i int) text.Pair { return e.pairs[i] })
}

// fit trains on the pairs with the given numbers.
func (e *experiment) fit(ctx context.Context, l learn.Learner[int], numbers []int) (learn.Classifier[int], error) {
	return l.Fit(ctx, numbers, learn.Subset(e.labels, numbers))
}

// measure tests on the pairs with the given numbers.
func (e *experiment) measure(ctx context.Context, c learn.Classifier[int], numbers []int) (learn.Metrics, error) {
	scores, err := learn.Scores(ctx, c, numbers, 0)
	if err != nil {
		return learn.Metrics{}, err
	}
	return learn.Evaluate(scores, learn.Subset(e.labels, numbers), 0)
}
