// Trainpretrained trains the detectors semantic and deep from public files, and prints
// their figures on the development sets. It downloads their models.
//
//	go run ./pretrained/internal/cmd/trainpretrained -data DIR -o pretrained
//
// With -report it trains nothing, and measures the embedded ones on the test sets;
// with -peers, the two pretrained models alone.
// docs/contributing.md lists the files that DIR must hold.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text/transformer"
)

func main() {
	log.SetFlags(0)
	folder := training.FolderFlags()
	out := flag.String("o", ".", "`folder` to write semantic.model and deep.model in")
	reportOnly := flag.Bool("report", false, "measure the embedded detectors on the test sets")
	peers := flag.Bool("peers", false, "measure the encoder's cosine and the entailment model alone on the test sets")
	flag.Parse()

	work := func(ctx context.Context, f *training.Folder) error { return train(ctx, f, *out) }
	if *reportOnly {
		work = report
	}
	if *peers {
		work = reportPeers
	}
	if err := work(context.Background(), folder); err != nil {
		log.Fatal("trainpretrained: ", err)
	}
}

func report(ctx context.Context, f *training.Folder) error {
	for _, open := range []func(context.Context, pretrained.Settings) (*paraphrase.Detector, error){pretrained.Semantic, pretrained.Deep} {
		d, err := open(ctx, pretrained.Settings{})
		if err != nil {
			return err
		}
		if err := training.ReportTests(ctx, os.Stdout, d, f.Dir); err != nil {
			return err
		}
	}
	return nil
}

func openModels(ctx context.Context) (*transformer.Encoder, *transformer.Classifier, error) {
	opening := pretrained.OpenSettings{Model: transformer.Settings{Workers: 1}}
	encoder, err := pretrained.OpenEncoder(ctx, pretrained.MiniLM, opening)
	if err != nil {
		return nil, nil, err
	}
	entailment, err := pretrained.OpenClassifier(ctx, pretrained.DeBERTaNLI, opening)
	return encoder, entailment, err
}

func train(ctx context.Context, f *training.Folder, out string) error {
	encoder, entailment, err := openModels(ctx)
	if err != nil {
		return err
	}

	m := training.Untrained("semantic", encoder)
	m.Space.Encoder = encoder
	samples, err := f.Samples(ctx, m)
	if err != nil {
		return err
	}
	if m.Classifier, err = training.FitTrees(ctx, samples, training.Semantic); err != nil {
		return err
	}
	if err := f.Finish(ctx, os.Stdout, m, filepath.Join(out, "semantic.model")); err != nil {
		return err
	}

	m.Name = "deep"
	if m.Classifier, err = training.FitCascade(ctx, samples, training.Semantic, m.Classifier, entailment); err != nil {
		return err
	}
	return f.Finish(ctx, os.Stdout, m, filepath.Join(out, "deep.model"))
}
