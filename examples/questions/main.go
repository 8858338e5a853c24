// Questions classifies questions by the kind of answer they ask for, from their
// parse trees alone, and shows the tree fragments that the model relies on.
//
//	go run ./examples/questions -kernel ptk train_5500.coarse.klp.gz TREC_10.coarse.klp.gz
//
// The two files hold the TREC questions of Li and Roth (2002), parsed, and are
// distributed with KeLP (github.com/SAG-KeLP/kelp-full). The settings are those
// of KeLP's own demonstration. Any files that "paraphrase fit" reads will do.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/treesvm"
)

type options struct {
	kernel, tree string
	fromText     bool
	workers      int
}

func main() {
	var o options
	flag.StringVar(&o.kernel, "kernel", "ptk", "the tree kernel: stk, ptk or sptk")
	flag.StringVar(&o.tree, "tree", "grct", "the `name` of the tree in each example")
	flag.BoolVar(&o.fromText, "text", false, "parse each question's text, and leave the file's trees alone")
	flag.IntVar(&o.workers, "workers", 0, "the number of cores to use (default all)")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: questions [flags] TRAIN.klp.gz TEST.klp.gz")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Arg(0), flag.Arg(1), o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "questions:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, trainFile, testFile string, o options) error {
	training, trainErr := read(trainFile, o)
	test, testErr := read(testFile, o)
	if err := errors.Join(trainErr, testErr); err != nil {
		return err
	}
	model, err := train(ctx, training, o)
	if err != nil {
		return fmt.Errorf("%s: %w", trainFile, err)
	}
	metrics, err := model.Evaluate(ctx, test)
	if err != nil {
		return fmt.Errorf("%s: %w", testFile, err)
	}
	if err := printMetrics(w, metrics.Classes); err != nil || o.kernel == "sptk" {
		return err
	}
	return printFragments(ctx, w, model)
}

func read(name string, o options) ([]corpus.Example, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	examples, err := corpus.ReadExamples(file, corpus.ExampleSettings{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range examples {
		if o.fromText {
			examples[i].Trees = nil
		}
	}
	return examples, nil
}

// kernels have KeLP's settings: those of its demonstration, and for SPTK its defaults.
var kernels = map[string]string{"stk": "stk(leaves=true)", "ptk": "ptk(terminal=5)", "sptk": "sptk"}

// train fits one classifier for each class. They share one Gram matrix.
func train(ctx context.Context, examples []corpus.Example, o options) (*treesvm.Model, error) {
	if kernels[o.kernel] == "" {
		return nil, fmt.Errorf("-kernel is %q; it must be stk, ptk or sptk", o.kernel)
	}
	annotator, annotatorErr := english.Default()
	vectors, vectorsErr := embedded.English()
	if err := errors.Join(annotatorErr, vectorsErr); err != nil {
		return nil, err
	}
	return treesvm.Fit(ctx, examples, treesvm.Settings{
		Kernel: treesvm.KernelSettings{Expression: kernels[o.kernel], Tree: o.tree, Normalize: true},
		C:      []float64{3}, Balanced: true,
		Annotator: annotator, Vectors: vectors, Workers: o.workers,
	})
}

func printMetrics(w io.Writer, m *learn.ClassMetrics) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "class\tquestions\tF1\tright")
	asked, right := 0, 0
	for c, class := range m.Classes {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%d\n", class.Class, class.Items, 100*class.F1, m.Confusion[c][c])
		asked, right = asked+class.Items, right+m.Confusion[c][c]
	}
	fmt.Fprintf(table, "all\t%d\t%.1f\t%d (%.1f%%)\n", asked, 100*m.MacroF1, right, 100*m.Accuracy)
	return table.Flush()
}

func printFragments(ctx context.Context, w io.Writer, model *treesvm.Model) error {
	fmt.Fprintln(w, "\nThe fragments that speak most for each class:")
	for _, class := range model.Classes() {
		fragments, err := model.Fragments(ctx, class, kernel.FragmentSettings{Count: 5, Sign: +1})
		if err != nil {
			return err
		}
		for _, f := range fragments {
			fmt.Fprintf(w, "%-5s %5.2f  %v\n", class, f.Weight, f.Tree)
		}
	}
	return nil
}
