// Command msrp measures detectors on the Microsoft Research Paraphrase Corpus.
//
// Usage:
//
//	go run ./examples/msrp [-seeds N] FOLDER [TABLE...]
//
// The folder holds msr_paraphrase_train.txt and msr_paraphrase_test.txt. The tables are
//
//	recipes  the recipes fast, best, semantic and deep, on the test pairs
//	bases    what each base adds to the stack of deep
//	smk      variants of the softmax tree kernel, by cross-validation on the training pairs
//
// and all are printed by default. The first run downloads 374 MB of pretrained models.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"text/tabwriter"
)

var tables = map[string]func(*experiment, context.Context, io.Writer) error{
	"recipes": (*experiment).recipeTable,
	"bases":   (*experiment).baseTable,
	"smk":     (*experiment).kernelTable,
}

func main() {
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: msrp [-seeds N] FOLDER [recipes] [bases] [smk]") }
	seeds := flag.Uint64("seeds", 5, "")
	flag.Parse()
	isUnknown := func(name string) bool { return tables[name] == nil }
	if flag.NArg() == 0 || *seeds == 0 || slices.ContainsFunc(flag.Args()[1:], isUnknown) {
		flag.Usage()
		os.Exit(2)
	}
	names := flag.Args()[1:]
	if len(names) == 0 {
		names = []string{"recipes", "bases", "smk"}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	e, err := load(ctx, flag.Arg(0), *seeds)
	if err == nil {
		err = e.print(ctx, os.Stdout, names)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "msrp:", err)
		os.Exit(1)
	}
}

func (e *experiment) print(ctx context.Context, w io.Writer, names []string) error {
	for _, name := range names {
		columns := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
		if err := tables[name](e, ctx, columns); err != nil {
			return err
		}
		fmt.Fprintln(columns)
		if err := columns.Flush(); err != nil {
			return err
		}
	}
	return nil
}
