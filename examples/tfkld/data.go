package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

// experiment holds the corpus. Parts of it are lists of pair numbers.
type experiment struct {
	pairs  []text.Pair
	labels []bool
	fine   [][]float64 // the fine-grained features

	train, test []int
	tune, held  []int // 80% and 20% of train

	ks     []int
	sweeps map[system]sweep
}

func newExperiment(folder string, ks []int) (*experiment, error) {
	e := &experiment{ks: ks, sweeps: make(map[system]sweep)}
	var err error
	if e.train, err = e.add(filepath.Join(folder, "msr_paraphrase_train.txt")); err != nil {
		return nil, err
	}
	folds, err := learn.Folds(e.labels, learn.FoldSettings{})
	if err != nil {
		return nil, err
	}
	e.tune, e.held = folds[0].Train, folds[0].Test
	e.test, err = e.add(filepath.Join(folder, "msr_paraphrase_test.txt"))
	return e, err
}

// add analyses the pairs of a file and returns their numbers.
func (e *experiment) add(path string) ([]int, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := corpus.ReadPairs(file, corpus.Settings{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var numbers []int
	for _, row := range rows {
		if !row.Labeled {
			return nil, fmt.Errorf("%s: line %d has no label", path, row.Line)
		}
		numbers = append(numbers, len(e.labels))
		e.labels = append(e.labels, row.Label)
	}
	pairs, fine, err := analyze(rows)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e.pairs, e.fine = append(e.pairs, pairs...), append(e.fine, fine...)
	return numbers, nil
}

func analyze(rows []corpus.Pair) ([]text.Pair, [][]float64, error) {
	annotator, err := english.Default()
	if err != nil {
		return nil, nil, err
	}
	group, _ := feature.Lookup("fine")
	extractor, err := feature.New(feature.Settings{Groups: []feature.Group{group}})
	if err != nil {
		return nil, nil, err
	}
	pairs, fine := make([]text.Pair, len(rows)), make([][]float64, len(rows))
	err = forEach(len(rows), func(i int) (err error) {
		p := &pairs[i]
		if p.A, err = text.Analyze(annotator, rows[i].A); err == nil {
			p.B, err = text.Analyze(annotator, rows[i].B)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", rows[i].Line, err)
		}
		fine[i] = extractor.Append(nil, extractor.Pair(extractor.Prepare(p.A), extractor.Prepare(p.B)))
		return nil
	})
	return pairs, fine, err
}

// forEach calls job for 0 to n-1, on every core.
func forEach(n int, job func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return job(i) })
	}
	return group.Wait()
}

func (e *experiment) sentences(part []int) []text.Sentence {
	var sentences []text.Sentence
	for _, i := range part {
		sentences = append(sentences, e.pairs[i].A, e.pairs[i].B)
	}
	return sentences
}
