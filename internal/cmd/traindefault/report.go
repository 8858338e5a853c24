package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase"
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

// report prints the model's figures on each set whose file is there.
func (a *analyzer) report(ctx context.Context, w io.Writer, d *paraphrase.Detector, dir string, sets []set) error {
	lines := []string{"set\tpairs\taccuracy\tF1\tcalibration error\tAUC"}
	for _, s := range sets {
		f := &folder{dir: dir}
		examples := s.read(f)
		if errors.Is(f.err, fs.ErrNotExist) {
			lines = append(lines, s.name+"\tno file\t\t\t\t\t\t")
			continue
		}
		if err := f.err; err != nil {
			return err
		}
		line, err := measure(ctx, d, examples)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		lines = append(lines, s.name+line)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(lines, "\n"))
	return table.Flush()
}

func measure(ctx context.Context, d *paraphrase.Detector, examples []example) (string, error) {
	results, err := d.CompareAll(ctx, rawPairs(examples), paraphrase.BatchSettings{})
	if err != nil {
		return "", err
	}
	scores, labels := make([]float64, len(examples)), make([]bool, len(examples))
	for i, e := range examples {
		scores[i], labels[i] = results[i].Probability, e.positive()
	}
	m, err := learn.Evaluate(scores, labels, d.Threshold())
	if err != nil {
		return "", err
	}
	reliability, err := learn.MeasureReliability(scores, labels, 10)
	return fmt.Sprintf("\t%d\t%.1f\t%.1f\t%.3f\t%.3f", len(examples), 100*m.Accuracy, 100*m.F1, reliability.Error, m.AUC), err
}
