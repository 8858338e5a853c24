package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
)

const metricColumns = "\taccuracy\tprecision\trecall\tF1"

func (e *experiment) table1(_ context.Context, w io.Writer) error {
	fmt.Fprintln(w, "Table 1. Additional fragments [paper]")
	fmt.Fprintln(w, "tau\ttrain ancillary\timportant\ttotal\ttest ancillary\timportant\ttotal")
	for row, paper := range paperCounts {
		fmt.Fprint(w, row+1)
		for split, numbers := range [][]int{e.train, e.test} {
			examples, err := atf.Corpus(learn.Subset(e.pairs, numbers), learn.Subset(e.labels, numbers), atf.Settings{Tau: new(row + 1)})
			if err != nil {
				return err
			}
			total := len(examples)
			important := len(slices.DeleteFunc(examples, func(x atf.Example) bool { return x.Ancillary }))
			theirs := paper[split]
			fmt.Fprintf(w, "\t%d [%d]\t%d [%d]\t%d [%d]", total-important, theirs[0], important, theirs[1], total, theirs[0]+theirs[1])
		}
		fmt.Fprintln(w)
	}
	return nil
}

func (e *experiment) table2(ctx context.Context, w io.Writer) error {
	systems, err := e.pairSystems(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintln(w, "Table 2. Paraphrase identification on the test set [paper]\nmodel"+metricColumns)
	for _, s := range systems {
		c, err := e.fit(ctx, s.learner, e.train)
		if err != nil {
			return err
		}
		m, err := e.measure(ctx, c, e.test)
		if err != nil {
			return err
		}
		fmt.Fprint(w, s.name)
		for i, value := range columns(m) {
			fmt.Fprintf(w, "\t%.1f [%s]", 100*value, paperTable2[s.name][i])
		}
		fmt.Fprintln(w)
	}
	return nil
}

func (e *experiment) table3(ctx context.Context, w io.Writer) error {
	examples, err := atf.Corpus(e.pairs, e.labels, atf.Settings{})
	if err != nil {
		return err
	}
	trees, labels, numbers := make([]*tree.Tree, len(examples)), make([]bool, len(examples)), make([]int, len(examples))
	for i, example := range examples {
		trees[i], labels[i], numbers[i] = example.Tree, example.Ancillary, i
	}
	stk, err := kernel.NewSTK(kernel.STKSettings{Leaves: true})
	if err != nil {
		return err
	}
	ptk, err := kernel.NewPTK(kernel.PTKSettings{})
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "Table 3. Ancillary text classifiers: %d fragments, ten runs of five folds [paper]\nkernel%s\n", len(examples), metricColumns)
	for i, k := range []kernel.Kernel[*tree.Tree]{kernel.Normalize(stk), kernel.Normalize(ptk), e.sptk} {
		gram, err := kernel.Precompute(ctx, k, trees, kernel.Settings{})
		if err != nil {
			return err
		}
		v, err := learn.CrossValidate(ctx, svm.Learner(gram, svm.Settings{}), numbers, labels, learn.FoldSettings{Folds: 5, Repeats: 10})
		if err != nil {
			return err
		}
		name := []string{"STK", "PTK", "SPTK"}[i]
		printRow(w, name, foldResults{v.Accuracy.Values, v.Precision.Values, v.Recall.Values, v.F1.Values}, paperTable3[name])
		fmt.Fprintln(w)
	}
	return nil
}

// foldResults are the values of each column on each fold.
type foldResults [4][]float64

func columns(m learn.Metrics) [4]float64 { return [4]float64{m.Accuracy, m.Precision, m.Recall, m.F1} }

func printRow(w io.Writer, name string, results foldResults, paper figures) {
	fmt.Fprint(w, name)
	for i, values := range results {
		s := learn.Summarize(values)
		fmt.Fprintf(w, "\t%.1f ± %.1f [%s]", 100*s.Mean, 100*s.Deviation, paper[i])
	}
}

// A comparison is a system's results without and with the ancillary text classifier.
type comparison [2]foldResults

func (e *experiment) tables4And5(ctx context.Context, w io.Writer) error {
	systems, err := e.pairSystems(ctx)
	if err != nil {
		return err
	}
	var results [2][]comparison // For each table, for each system.
	for _, s := range systems {
		byTable, err := e.crossValidate(ctx, s)
		if err != nil {
			return err
		}
		results[0], results[1] = append(results[0], byTable[0]), append(results[1], byTable[1])
	}
	for t, table := range []struct {
		title string
		paper map[string]figures
		p     map[string]string
	}{
		{"Table 4. Five folds of the whole corpus, tested on pairs with a fragment [paper]", paperTable4, paperTable4P},
		{"\nTable 5. The same folds, tested on all pairs [paper]", paperTable5, paperTable5P},
	} {
		fmt.Fprintln(w, table.title+"\nmodel"+metricColumns+"\tp of paired t-test")
		for i, s := range systems {
			without, with := results[t][i][0], results[t][i][1]
			test, err := learn.PairedTTest(with[0], without[0])
			if err != nil {
				return err
			}
			printRow(w, s.name, without, table.paper[s.name])
			fmt.Fprintln(w, "\t")
			printRow(w, s.name+"+ATC", with, table.paper[s.name+"+ATC"])
			fmt.Fprintf(w, "\t%.3f [%s]\n", test.P, table.p[s.name])
		}
	}
	return nil
}

// crossValidate returns a system's comparisons for Table 4 and for Table 5. In each
// fold, the stack learns from two swapped halves of the training part.
func (e *experiment) crossValidate(ctx context.Context, s system) (byTable [2]comparison, err error) {
	folds, err := learn.Folds(e.labels, learn.FoldSettings{Folds: 5})
	if err != nil {
		return byTable, err
	}
	bases := []learn.Learner[int]{s.learner, e.ancillaryLearner()}
	for _, fold := range folds {
		stacked, err := stack.Train(ctx, bases, fold.Train, learn.Subset(e.labels, fold.Train), stack.Settings{Folds: 2})
		if err != nil {
			return byTable, fmt.Errorf("stacking %s: %w", s.name, err)
		}
		withFragment := slices.DeleteFunc(slices.Clone(fold.Test), func(i int) bool {
			_, found := atf.Find(e.pairs[i], atf.Settings{})
			return !found
		})
		for t, test := range [][]int{withFragment, fold.Test} {
			for variant, c := range []learn.Classifier[int]{stacked.Bases()[0], stacked} {
				m, err := e.measure(ctx, c, test)
				if err != nil {
					return byTable, err
				}
				for column, value := range columns(m) {
					byTable[t][variant][column] = append(byTable[t][variant][column], value)
				}
			}
		}
	}
	return byTable, nil
}
