// Questions classifies questions by the kind of answer they ask for, from their
// parse trees alone. It shows tree kernels at work outside paraphrase.
//
//	go run ./examples/questions -kernel ptk train_5500.coarse.klp.gz TREC_10.coarse.klp.gz
//
// The two files hold the TREC questions of Li and Roth (2002), parsed, and are
// distributed with KeLP (github.com/SAG-KeLP/kelp-full). The settings are those
// of KeLP's own demonstration. Any KeLP files with one class and a tree for
// each example will do.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
)

type options struct {
	kernel, block string
	workers       int
}

func main() {
	var o options
	flag.StringVar(&o.kernel, "kernel", "ptk", "the tree kernel: stk or ptk")
	flag.StringVar(&o.block, "tree", "grct", "the `name` of the tree in each example")
	flag.IntVar(&o.workers, "workers", 0, "the number of cores to use (default all)")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: questions [flags] TRAIN.klp.gz TEST.klp.gz")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Arg(0), flag.Arg(1), o)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "questions:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, trainFile, testFile string, o options) error {
	k, err := newKernel(o.kernel)
	if err != nil {
		return err
	}
	training, trainErr := read(trainFile, o)
	test, testErr := read(testFile, o)
	if err := errors.Join(trainErr, testErr); err != nil {
		return err
	}
	start := time.Now()
	model, err := train(ctx, k, training, o.workers)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "trained on %d questions in %.1f s\n\n", len(training.trees), time.Since(start).Seconds())
	predicted := make([]string, len(test.trees))
	for i, t := range test.trees {
		if predicted[i], err = model.Predict(t); err != nil {
			return fmt.Errorf("test question %d: %w", i+1, err)
		}
	}
	return printAccuracy(w, model.Classes(), test.classes, predicted)
}

func newKernel(name string) (k kernel.Kernel[*tree.Tree], err error) {
	switch name {
	case "stk":
		k, err = kernel.NewSTK(kernel.STKSettings{Leaves: true})
	case "ptk":
		k, err = kernel.NewPTK(kernel.PTKSettings{Terminal: 5})
	default:
		err = fmt.Errorf("-kernel is %q; it must be stk or ptk", name)
	}
	if err != nil {
		return nil, err
	}
	return kernel.Normalize(k), nil
}

// train fits one classifier for each class. They share one Gram matrix.
func train(ctx context.Context, k kernel.Kernel[*tree.Tree], q questions, workers int) (*svm.OneAgainstAll[*tree.Tree], error) {
	return svm.TrainOneAgainstAll(ctx, k, q.trees, q.classes, svm.Settings{C: 3, Balanced: true, Workers: workers})
}

type questions struct {
	trees   []*tree.Tree
	classes []string
}

func read(name string, o options) (questions, error) {
	file, err := os.Open(name)
	if err != nil {
		return questions{}, err
	}
	defer file.Close()
	var q questions
	for e, err := range corpus.ScanKeLP(file, corpus.Settings{}) {
		if err != nil {
			return questions{}, fmt.Errorf("%s: %w", name, err)
		}
		t := e.Trees[o.block]
		if t == nil || len(e.Classes) != 1 {
			return questions{}, fmt.Errorf("%s: line %d needs one class and a tree named %q (see -tree)", name, e.Line, o.block)
		}
		if o.kernel == "ptk" {
			t = withoutKinds(t)
		}
		q.trees, q.classes = append(q.trees, t), append(q.classes, e.Classes[0])
	}
	if len(q.trees) == 0 {
		return questions{}, fmt.Errorf("%s holds no examples", name)
	}
	return q, nil
}

// withoutKinds turns labels such as "POS##NN" into "NN", which is all that
// KeLP's partial tree kernel compares.
func withoutKinds(t *tree.Tree) *tree.Tree {
	children := make([]*tree.Tree, t.NumChildren())
	for i := range children {
		children[i] = withoutKinds(t.Child(i))
	}
	label := t.Label()
	if _, text, ok := strings.Cut(label, "##"); ok {
		label = text
	}
	return tree.New(label, children...)
}

func printAccuracy(w io.Writer, classes, gold, predicted []string) error {
	asked, right, allRight := map[string]int{}, map[string]int{}, 0
	for i, class := range gold {
		if asked[class]++; predicted[i] == class {
			right[class]++
			allRight++
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "class\tquestions\tright")
	for _, class := range classes {
		fmt.Fprintf(table, "%s\t%d\t%d\n", class, asked[class], right[class])
	}
	fmt.Fprintf(table, "all\t%d\t%d (%.1f%%)\n", len(gold), allRight, 100*float64(allRight)/float64(len(gold)))
	return table.Flush()
}
