// Traindefault trains the embedded default model from public files, and prints its figures
// on the development sets.
//
//	go run ./internal/cmd/traindefault -data DIR -o default.model
//
// With -report it trains nothing, and measures the embedded model on the test sets.
// docs/contributing.md lists the files that DIR must hold.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

func main() {
	log.SetFlags(0)
	folder := training.FolderFlags()
	out := flag.String("o", "default.model", "`file` to write")
	reportOnly := flag.Bool("report", false, "measure the embedded model on the test sets")
	flag.Parse()

	work := func(ctx context.Context, f *training.Folder) error { return train(ctx, f, *out) }
	if *reportOnly {
		work = report
	}
	if err := work(context.Background(), folder); err != nil {
		log.Fatal("traindefault: ", err)
	}
}

func report(ctx context.Context, f *training.Folder) error {
	d, err := paraphrase.Default()
	if err != nil {
		return err
	}
	return training.ReportTests(ctx, os.Stdout, d, f.Dir)
}

func train(ctx context.Context, f *training.Folder, out string) error {
	encoder, err := embedded.English()
	if err != nil {
		return err
	}
	m := training.Untrained("default", encoder)
	samples, err := f.Samples(ctx, m)
	if err != nil {
		return err
	}
	if m.Classifier, err = training.FitTrees(ctx, samples, training.Default); err != nil {
		return err
	}
	if m.Fragments, err = training.FitFragments(ctx, samples); err != nil {
		return err
	}
	return f.Finish(ctx, os.Stdout, m, out)
}
