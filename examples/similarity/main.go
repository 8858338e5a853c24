// Similarity predicts how alike two sentences are, on the scale of its training
// file, by support vector regression over their features and REL-marked trees.
//
//	go run ./examples/similarity SICK_train.txt SICK_test_annotated.txt
//	go run ./examples/similarity sts-train.csv sts-test.csv
//
// The files are those of SICK (Marelli et al., 2014) and the STS Benchmark (Cer et
// al., 2017). Any tables of two texts and a score will do.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/treesvm"
)

func main() {
	expression := flag.String("kernel", defaultKernel, "the kernel's `expression`, over the vector features and the trees of raw text")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: similarity [flags] TRAIN TEST")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	_, err := run(ctx, os.Stdout, flag.Arg(0), flag.Arg(1), *expression)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "similarity:", err)
		os.Exit(1)
	}
}

const (
	defaultKernel = "rbf(features) + smk(norm(sptk(shallow)))"
	// clip limits a standardised feature, so that an outlier cannot swamp a distance.
	clip = 5
)

// costs are the values of C among which cross-validation chooses.
var costs = []float64{0.5, 2}

func run(ctx context.Context, w io.Writer, trainFile, testFile, expression string) (*learn.RegressionMetrics, error) {
	annotator, annotatorErr := english.Default()
	vectors, vectorsErr := embedded.English()
	extractor, extractorErr := feature.New(feature.Settings{})
	if err := errors.Join(annotatorErr, vectorsErr, extractorErr); err != nil {
		return nil, err
	}
	training, trainingRows, trainErr := read(trainFile, annotator, extractor)
	test, testRows, testErr := read(testFile, annotator, extractor)
	if err := errors.Join(trainErr, testErr); err != nil {
		return nil, err
	}

	scale, err := learn.Standardize(trainingRows, clip)
	if err != nil {
		return nil, err
	}
	for _, row := range append(trainingRows, testRows...) {
		scale.Append(row[:0], row)
	}

	model, err := treesvm.Fit(ctx, training, treesvm.Settings{
		Task: treesvm.Regress, Kernel: treesvm.KernelSettings{Expression: expression}, C: costs, Annotator: annotator, Vectors: vectors,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", trainFile, err)
	}
	for _, trial := range model.Trials() {
		fmt.Fprintf(w, "cross-validated at C %-4g Pearson %.3f\n", trial.C, trial.Regression.Pearson)
	}
	metrics, err := model.Evaluate(ctx, test)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", testFile, err)
	}
	m := metrics.Regression
	fmt.Fprintf(w, "%d test pairs at C %g: Pearson %.3f, Spearman %.3f, mean squared error %.3f\n", len(test), model.C(), m.Pearson, m.Spearman, m.MeanSquaredError)
	return m, nil
}

// read returns the pairs of a file, each with the vector "features", and those vectors.
func read(name string, annotator text.Annotator, extractor *feature.Extractor) (pairs []corpus.Example, rows [][]float64, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	for e, err := range corpus.ScanExamples(file, corpus.ExampleSettings{Settings: corpus.Settings{Labels: corpus.RequireLabels}}) {
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		if e.Left == nil {
			return nil, nil, fmt.Errorf("%s: line %d is no pair of texts", name, e.Line)
		}
		a, errA := text.Analyze(annotator, e.Left.Texts["text"])
		b, errB := text.Analyze(annotator, e.Right.Texts["text"])
		if err := errors.Join(errA, errB); err != nil {
			return nil, nil, fmt.Errorf("%s: line %d: %w", name, e.Line, err)
		}
		row := extractor.Append(nil, extractor.Pair(extractor.Prepare(a), extractor.Prepare(b)))
		e.Dense = map[string][]float64{"features": row}
		pairs, rows = append(pairs, e), append(rows, row)
	}
	return pairs, rows, nil
}
