// Tfkld repeats the experiments of Ji and Eisenstein, "Discriminative
// Improvements to Distributional Sentence Similarity" (2013), on the Microsoft
// Research Paraphrase Corpus. It prints their Tables 2 and 3 with our figures
// beside theirs, and draws their Figures 1 and 2.
//
// Usage:
//
//	go run ./examples/tfkld [-figures DIR] [-k LIST] [-gap] MSRP_FOLDER
//
// The folder holds msr_paraphrase_train.txt and msr_paraphrase_test.txt.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

type options struct {
	corpus, figures string
	ks              []int
	gap             bool
}

func main() {
	o := options{ks: []int{50, 100, 200, 300, 400}}
	flag.StringVar(&o.figures, "figures", ".", "`folder` for the two figures")
	flag.BoolVar(&o.gap, "gap", false, "also examine the gap to the published figures")
	flag.Func("k", "comma-separated `list` of K for Table 3 and Figure 2 (default 50,100,200,300,400)", func(list string) (err error) {
		o.ks, err = parseKs(list)
		return err
	})
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: tfkld [flags] MSRP_FOLDER")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	o.corpus = flag.Arg(0)
	if err := run(context.Background(), os.Stdout, o); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func parseKs(list string) ([]int, error) {
	var ks []int
	for field := range strings.SplitSeq(list, ",") {
		k, err := strconv.Atoi(strings.TrimSpace(field))
		if err != nil || k < 1 {
			return nil, fmt.Errorf("%q is not a positive whole number", field)
		}
		ks = append(ks, k)
	}
	slices.Sort(ks)
	return slices.Compact(ks), nil
}

func run(ctx context.Context, out io.Writer, o options) error {
	if err := os.MkdirAll(o.figures, 0o777); err != nil {
		return err
	}
	e, err := newExperiment(o.corpus, o.ks)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%d training and %d test pairs. Results are test accuracy / F1 in percent.\n", len(e.train), len(e.test))
	if err := e.printTable2(ctx, out); err != nil {
		return err
	}
	if err := e.printTable3(ctx, out); err != nil {
		return err
	}
	if err := e.drawFigures(ctx, out, o.figures); err != nil {
		return err
	}
	if o.gap {
		return e.printGap(ctx, out)
	}
	return nil
}
