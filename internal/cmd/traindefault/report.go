package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/learn"
)

// A set is a named list of pairs to measure on.
type set struct {
	name string
	read func(*folder) []example
}

func file(name string) func(*folder) []example {
	return func(f *folder) []example { return f.pairs(name, "") }
}

var developmentSets = []set{
	{"PAWS dev, held out", func(f *folder) []example { _, held := f.paws(); return held }},
	{"STS-B dev", func(f *folder) []example { return f.sts("stsb/sts-dev.csv", clearRows) }},
	{"MSRP train", file("msrp/msr_paraphrase_train.txt")},
	{"QQP wang-dev", file("qqp/wang-dev.txt")},
	{"everyday dev", (*folder).everyday},
}

var testSets = []set{
	{"PAWS test", file("paws/test.tsv")},
	{"STS-B test", func(f *folder) []example { return f.sts("stsb/sts-test.csv", clearRows) }},
	{"MSRP test", file("msrp/msr_paraphrase_test.txt")},
	{"QQP quora-dev", file("qqp/quora-dev.csv")},
	{"SICK test", (*folder).sick},
	{"everyday", file("everyday/pairs.tsv")},
}

// report prints the model's figures on each set whose file is there, beside the
// AUC of two baselines: the cosine of the sets of words, and of the summed vectors.
func (a *analyzer) report(ctx context.Context, w io.Writer, m *general.Model, dir string, sets []set) error {
	names := a.extractor.Names()
	if !slices.Equal(names, m.Features()) {
		return errors.New("the model was trained with other features")
	}
	column := func(name string) int { return slices.Index(names, name) }
	slope, intercept := m.Platt()
	scorers := []func(x []float64) float64{
		func(x []float64) float64 { return sigmoid(slope*m.Score(x) + intercept) },
		func(x []float64) float64 { return math.Sqrt(x[column("mt.1gram_min")] * x[column("mt.1gram_max")]) },
		func(x []float64) float64 { return x[column("alignment.cosine")] },
	}
	lines := []string{"set\tpairs\taccuracy\tF1\tcalibration error\tAUC\tAUC of overlap\tAUC of vectors"}
	for _, s := range sets {
		f := &folder{dir: dir}
		examples := s.read(f)
		if errors.Is(f.err, fs.ErrNotExist) {
			lines = append(lines, s.name+"\tno file\t\t\t\t\t\t")
			continue
		}
		if err := errors.Join(f.err, a.analyze(ctx, examples, unshared)); err != nil {
			return err
		}
		line, err := measure(examples, scorers, m.Threshold())
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		lines = append(lines, s.name+line)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(lines, "\n"))
	return table.Flush()
}

// measure gives all the figures of the first scorer, and the AUC of the others.
func measure(examples []example, scorers []func([]float64) float64, threshold float64) (string, error) {
	line := fmt.Sprintf("\t%d", len(examples))
	scores, labels := make([]float64, len(examples)), make([]bool, len(examples))
	for k, score := range scorers {
		for i, e := range examples {
			scores[i], labels[i] = score(e.Features), e.positive()
		}
		m, err := learn.Evaluate(scores, labels, threshold)
		if err != nil {
			return "", err
		}
		if k == 0 {
			reliability, err := learn.MeasureReliability(scores, labels, 10)
			if err != nil {
				return "", err
			}
			line += fmt.Sprintf("\t%.1f\t%.1f\t%.3f", 100*m.Accuracy, 100*m.F1, reliability.Error)
		}
		line += fmt.Sprintf("\t%.3f", m.AUC)
	}
	return line, nil
}
