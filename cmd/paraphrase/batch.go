package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
)

// compareRows streams the verdict on each pair to emit, in order.
func (in *input) compareRows(d *paraphrase.Detector, rows iter.Seq2[pairRow, error], emit func(pairRow, paraphrase.Result) error) error {
	var waiting []pairRow // taken by the detector and not yet judged
	var readErr error
	pairs := func(yield func(paraphrase.Pair) bool) {
		for r, err := range rows {
			if readErr = err; err != nil {
				return
			}
			if waiting = append(waiting, r); !yield(paraphrase.Pair{A: r.record.A, B: r.record.B}) {
				return
			}
		}
	}
	for result, err := range d.CompareEach(in.ctx, pairs, paraphrase.BatchSettings{Workers: in.workers}) {
		if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
			err = in.reject(waiting[0].record.Line, bad.Err)
		} else if err == nil {
			err = emit(waiting[0], result)
		}
		if err != nil {
			return err
		}
		waiting = waiting[1:]
	}
	return readErr
}

// convertRows converts rows in parallel, a batch at a time, and passes each
// outcome to emit in order. The rows before an error in reading are emitted.
func convertRows[In, Out any](s *session, rows iter.Seq2[row[In], error], convert func(In) (Out, error), emit func(row[In], Out, error) error) error {
	workers := min(cmp.Or(s.workers, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	var batch []row[In]
	flush := func() error {
		outputs, faults := make([]Out, len(batch)), make([]error, len(batch))
		if err := forEach(s.ctx, len(batch), workers, func(i int) { outputs[i], faults[i] = convert(batch[i].record) }); err != nil {
			return err
		}
		for i, r := range batch {
			if err := emit(r, outputs[i], faults[i]); err != nil {
				return err
			}
		}
		batch = batch[:0]
		return nil
	}
	for r, err := range rows {
		if err != nil {
			return cmp.Or(flush(), err)
		}
		if batch = append(batch, r); len(batch) == 128*workers {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func forEach(ctx context.Context, n, workers int, work func(i int)) error {
	var group sync.WaitGroup
	var taken atomic.Int64
	for range workers {
		group.Go(func() {
			for i := int(taken.Add(1)); i <= n && ctx.Err() == nil; i = int(taken.Add(1)) {
				work(i - 1)
			}
		})
	}
	group.Wait()
	return ctx.Err()
}

// analyzeRows streams each pair with its analysis to emit, in order.
func (in *input) analyzeRows(rows iter.Seq2[pairRow, error], emit func(pairRow, text.Pair) error) error {
	annotator, err := in.annotator()
	if err != nil {
		return err
	}
	analyze := func(raw corpus.Pair) (p text.Pair, err error) {
		if p.A, err = text.Analyze(annotator, raw.A); err == nil {
			p.B, err = text.Analyze(annotator, raw.B)
		}
		return p, err
	}
	return convertRows(in.session, rows, analyze, func(r pairRow, p text.Pair, err error) error {
		if err != nil {
			return in.reject(r.record.Line, err)
		}
		in.advance("analysing")
		return emit(r, p)
	})
}

// atLine turns an error about the pair at some index into one about its line.
func (in *input) atLine(err error, pairs []corpus.Pair) error {
	if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
		return cmp.Or(in.reject(pairs[bad.Index].Line, bad.Err), err)
	}
	return err
}
