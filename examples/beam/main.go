// Beam scores pair files and mines lists of texts on Apache Beam.
//
//	beam -task score -input 'pairs/*.tsv' -output scores.jsonl -errors errors.jsonl
//	beam -task mine -blocks 4 -input tickets.txt -output pairs.jsonl -errors errors.jsonl
//
// It runs on Prism, in this process, unless Beam's own flags choose another runner.
// Prism listens on every interface, so start it in a network namespace that has
// only loopback. docs/cluster.md shows how, and gives the costs and limits.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"
)

// A job is what the flags ask for.
type job struct {
	task, input, output, errors, model string
	columns                            []string
	blocks                             int
	exposePrism                        bool
}

func main() {
	var j job
	flag.StringVar(&j.task, "task", "", "score, for pair files, or mine, for lists of texts")
	flag.StringVar(&j.input, "input", "", "read the files that match this `glob`")
	flag.StringVar(&j.output, "output", "", "write the results to this `file`, as JSON Lines")
	flag.StringVar(&j.errors, "errors", "", "write the bad rows to this `file`, as JSON Lines")
	flag.StringVar(&j.model, "model", "", "use the detector with this `name`: default, semantic, deep, or a model's file")
	flag.Func("columns", "take the texts from these `columns`: names or numbers, with a comma between", func(list string) error {
		j.columns = strings.Split(list, ",")
		return nil
	})
	flag.IntVar(&j.blocks, "blocks", 4, "mine in `N` blocks, which makes N(N-1)/2 tasks")
	flag.BoolVar(&j.exposePrism, "expose_prism", false, "start Prism even if other machines may reach its open port")
	flag.Parse()
	beam.Init() // On a worker, this does not return.

	err := j.check()
	if flag.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q; use -task and -input", flag.Arg(0))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "beam:", err)
		os.Exit(2)
	}
	if err := j.run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "beam:", err)
		os.Exit(1)
	}
}

func (j job) check() error {
	switch {
	case j.task != "score" && j.task != "mine":
		return errors.New("-task must be score or mine")
	case j.input == "" || j.output == "" || j.errors == "":
		return errors.New("-input, -output and -errors are required")
	case samePath(j.output, j.errors):
		return errors.New("-output and -errors must be different files")
	case j.blocks < 1 || j.blocks > maxBlocks:
		return fmt.Errorf("-blocks must be from 1 to %d", maxBlocks)
	}
	return nil
}

func (j job) run(ctx context.Context) error {
	files, err := j.checkFiles(ctx)
	if err != nil {
		return err
	}
	if startsPrism() && !j.exposePrism {
		if err := checkIsolation(); err != nil {
			return fmt.Errorf("%w; see docs/cluster.md", err)
		}
	}
	p, s := beam.NewPipelineWithRoot()
	transform := j.score
	if j.task == "mine" {
		transform = j.mine
	}
	results, faults := transform(s, beam.Reshuffle(s, beam.CreateList(s, files)))
	write(s.Scope("results"), j.output, results)
	write(s.Scope("errors"), j.errors, faults)
	return beamx.Run(ctx, p)
}

// checkFiles lists the input, and finds mistakes before any worker has started.
func (j job) checkFiles(ctx context.Context) ([]string, error) {
	files, err := list(ctx, j.input)
	if err != nil {
		return nil, err
	}
	for _, file := range append([]string{j.model}, files...) {
		if samePath(file, j.output) || samePath(file, j.errors) {
			return nil, fmt.Errorf("%s is both read and written", file)
		}
	}
	if err := errors.Join(checkScheme(ctx, j.output), checkScheme(ctx, j.errors)); err != nil {
		return nil, err
	}
	_, err = loadDetector(ctx, j.model)
	return files, err
}

func samePath(a, b string) bool {
	x, errA := filepath.Abs(a)
	y, errB := filepath.Abs(b)
	return a == b || errA == nil && errB == nil && x == y
}
