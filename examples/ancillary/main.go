// Command ancillary repeats the experiments of Filice and Moschitti (2016),
// "Learning to Recognize Ancillary Information for Automatic Paraphrase
// Identification", and prints their Tables 1 to 5 with the paper's figure in
// brackets beside each of ours.
//
// Usage:
//
//	go run ./examples/ancillary FOLDER
//
// The folder holds msr_paraphrase_train.txt and msr_paraphrase_test.txt. Every
// setting is the paper's or KeLP's default; nothing is tuned.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"text/tabwriter"
)

func main() {
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: ancillary FOLDER (which holds the two MSRP files)") }
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Arg(0))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ancillary:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, folder string) error {
	e, err := load(folder)
	if err != nil {
		return err
	}
	for _, table := range []func(context.Context, io.Writer) error{e.table1, e.table2, e.table3, e.tables4And5, e.learnedFragments} {
		columns := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
		if err := table(ctx, columns); err != nil {
			return err
		}
		fmt.Fprintln(columns)
		if err := columns.Flush(); err != nil {
			return err
		}
	}
	return nil
}
