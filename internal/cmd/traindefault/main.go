// Traindefault trains the embedded default model from public files, and prints
// its figures on the development sets.
//
//	go run ./internal/cmd/traindefault -data DIR -wordnet DIR -o default.model
//
// With -report it trains nothing, and measures the embedded model on the test
// sets. The model card, docs/model-card.md, lists the files that DIR must hold.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
)

func main() {
	log.SetFlags(0)
	data := flag.String("data", os.Getenv("PARAPHRASE_DATA"), "`folder` of the corpora")
	wordNet := flag.String("wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's data and index files")
	out := flag.String("o", "model.bin", "`file` to write")
	reportOnly := flag.Bool("report", false, "measure the embedded model on the test sets")
	workers := flag.Int("workers", 0, "goroutines that annotate; 0 means every core")
	flag.Parse()
	if err := run(context.Background(), *data, *wordNet, *out, *reportOnly, *workers); err != nil {
		log.Fatal("traindefault: ", err)
	}
}

func run(ctx context.Context, data, wordNet, out string, reportOnly bool, workers int) error {
	if data == "" {
		return errors.New("name the folder of the corpora with -data")
	}
	a, err := newAnalyzer(workers)
	if err != nil {
		return err
	}
	if reportOnly {
		m, err := paraphrase.Default()
		if err != nil {
			return err
		}
		return a.report(ctx, os.Stdout, m, data, testSets)
	}
	m, err := a.train(ctx, &folder{dir: data}, wordNet)
	if err != nil {
		return err
	}
	if err := m.SaveFile(out); err != nil {
		return err
	}
	return a.report(ctx, os.Stdout, m, data, developmentSets)
}

// natural returns the pairs that people labelled and that may be trained on, less
// those that share a sentence with STS-B's other parts.
func (f *folder) natural() []example {
	all := func(string, float64) bool { return true }
	others := slices.Concat(f.sts("stsb/sts-dev.csv", all), f.sts("stsb/sts-test.csv", all))
	paws, _ := f.paws()
	return slices.Concat(paws, without(slices.Concat(f.sts("stsb/sts-train.csv", openRows), f.snli()), others))
}

func (a *analyzer) train(ctx context.Context, f *folder, wordNet string) (*paraphrase.Detector, error) {
	natural := f.natural()
	generated, err := a.generated(f, wordNet, sourcesOf(natural))
	if err != nil {
		return nil, err
	}
	examples := slices.Concat(natural, generated)
	printCounts(examples)
	if err := a.analyze(ctx, examples); err != nil {
		return nil, err
	}
	m := paraphrase.Model{Name: "default", Input: paraphrase.Input{Skip: paraphrase.SkipSentences}, Features: feature.Standard()}
	if m.Classifier, err = fit(ctx, examples); err != nil {
		return nil, err
	}
	if m.Fragments, err = fitFragments(ctx, examples); err != nil {
		return nil, err
	}
	return paraphrase.New(m, paraphrase.Settings{})
}

func printCounts(examples []example) {
	var families []string
	sizes := make(map[string]int)
	for _, e := range examples {
		if sizes[e.family()]++; !slices.Contains(families, e.family()) {
			families = append(families, e.family())
		}
	}
	for _, name := range families {
		fmt.Printf("%6d training pairs: %s\n", sizes[name], name)
	}
}
