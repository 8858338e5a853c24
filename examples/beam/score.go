package main

import (
	"context"
	"io"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

func init() {
	register.DoFn4x1[context.Context, string, func(pair), func(fault), error](&readPairsFn{})
	register.DoFn3x0[pair, func(verdict), func(fault)](&scoreFn{})
	register.Emitter1[pair]()
	register.Emitter1[verdict]()
}

type pair struct {
	Place place
	A, B  string
}

// A verdict is a line of the output of scoring.
type verdict struct {
	File        string  `json:"file"`
	Line        int     `json:"line"`
	Paraphrase  bool    `json:"paraphrase"`
	Probability float64 `json:"probability"`
}

// score judges every pair of the files. One worker reads a file, and the
// reshuffle spreads its pairs over all of them.
func (j job) score(s beam.Scope, files beam.PCollection) (verdicts, faults beam.PCollection) {
	s = s.Scope("score")
	pairs, unread := beam.ParDo2(s, &readPairsFn{Columns: j.columns}, files)
	verdicts, unscored := beam.ParDo2(s, &scoreFn{Model: j.model}, beam.Reshuffle(s, pairs))
	return verdicts, beam.Flatten(s, unread, unscored)
}

type readPairsFn struct{ Columns []string }

func (f *readPairsFn) ProcessElement(ctx context.Context, file string, emit func(pair), reject func(fault)) error {
	return read(ctx, file, func(r io.Reader) error {
		for row, err := range corpus.ScanPairs(r, readerSettings(ctx, file, f.Columns, reject)) {
			if err != nil {
				return err
			}
			emit(pair{place{file, row.Line}, row.A, row.B})
		}
		return nil
	})
}

type scoreFn struct {
	Model    string
	detector *paraphrase.Detector
}

func (f *scoreFn) Setup(ctx context.Context) (err error) {
	f.detector, err = loadDetector(ctx, f.Model)
	return err
}

func (f *scoreFn) ProcessElement(p pair, emit func(verdict), reject func(fault)) {
	result, err := f.detector.Compare(p.A, p.B)
	if err != nil {
		reject(fault{p.Place.File, p.Place.Line, err.Error()})
		return
	}
	emit(verdict{p.Place.File, p.Place.Line, result.Paraphrase, result.Probability})
}
