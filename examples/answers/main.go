// Answers ranks candidate answers to questions with a ranking SVM over REL-marked
// trees, similarity features and five cues of its own, and compares it with BM25.
//
//	go run ./examples/answers train.csv test.csv
//
// The files are those of TREC answer sentence selection (Wang, Smith and Mitamura,
// 2007), as github.com/brmson/dataset-sts has them. Any tables of a question, an
// answer and a label 1 or 0 will do. As is usual for that corpus, only questions with
// both right and wrong answers are measured.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/treesvm"
)

func main() {
	expression := flag.String("kernel", defaultKernel, "the kernel's `expression`, over the vectors features and cues and the trees of raw text")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: answers [flags] TRAIN TEST")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	_, _, err := run(ctx, os.Stdout, flag.Arg(0), flag.Arg(1), *expression)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "answers:", err)
		os.Exit(1)
	}
}

const (
	// This cross-validates best on TREC's training file, of those that were tried.
	defaultKernel = "left(norm(ptk(shallow))) + right(norm(ptk(shallow))) + rbf(features) + linear(cues)"
	// clip limits a standardised feature, so that an outlier cannot swamp a distance.
	clip = 5
)

// costs are the values of C among which cross-validation chooses.
var costs = []float64{0.003, 0.01, 0.03}

func run(ctx context.Context, w io.Writer, trainFile, testFile, expression string) (ours, baseline learn.RankingMetrics, err error) {
	annotator, annotatorErr := english.Default()
	vectors, vectorsErr := embedded.English()
	extractor, extractorErr := feature.New(feature.Settings{})
	if err := errors.Join(annotatorErr, vectorsErr, extractorErr); err != nil {
		return ours, baseline, err
	}
	training, trainErr := read(trainFile, annotator, extractor)
	test, testErr := read(testFile, annotator, extractor)
	if err := errors.Join(trainErr, testErr); err != nil {
		return ours, baseline, err
	}
	if err := standardize(training, test, "features", "cues"); err != nil {
		return ours, baseline, err
	}

	model, err := treesvm.Fit(ctx, training.examples, treesvm.Settings{
		Task: treesvm.Rank, Kernel: treesvm.KernelSettings{Expression: expression}, C: costs, Balanced: true,
		Annotator: annotator, Vectors: vectors,
	})
	if err != nil {
		return ours, baseline, fmt.Errorf("%s: %w", trainFile, err)
	}
	for _, trial := range model.Trials() {
		fmt.Fprintf(w, "cross-validated at C %-6g MAP %.3f\n", trial.C, trial.Ranking.MAP)
	}

	metrics, err := model.Evaluate(ctx, test.examples)
	if err != nil {
		return ours, baseline, fmt.Errorf("%s: %w", testFile, err)
	}
	ours = *metrics.Ranking
	if baseline, err = learn.EvaluateRanking(test.bm25, test.relevant, test.queries); err != nil {
		return ours, baseline, err
	}
	fmt.Fprintf(w, "\n%d test questions  MAP    MRR    P@1\n", ours.Queries)
	fmt.Fprintf(w, "BM25               %.3f  %.3f  %.3f\n", baseline.MAP, baseline.MRR, baseline.PrecisionAt(1))
	fmt.Fprintf(w, "ranking SVM        %.3f  %.3f  %.3f\n", ours.MAP, ours.MRR, ours.PrecisionAt(1))
	return ours, baseline, nil
}

// standardize scales the named vectors of both sets by the training set's.
func standardize(training, test *candidates, names ...string) error {
	for _, name := range names {
		scale, err := learn.Standardize(training.vectors(name), clip)
		if err != nil {
			return err
		}
		for _, row := range append(training.vectors(name), test.vectors(name)...) {
			scale.Append(row[:0], row)
		}
	}
	return nil
}
