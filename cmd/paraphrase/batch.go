package main

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
)

// A batch has at most so many bytes of text, besides its last row.
const batchBytes = 1 << 20

// inBatches passes a stream to answer in batches of at most the given number of rows. The rows
// before an error in reading are answered. So are those that wait when a live input has no
// more for now, and the output is then flushed. answer must not keep the slice.
func inBatches[T any](s *session, rows iter.Seq2[row[T], error], most int, size func(T) int, answer func([]row[T]) error) error {
	var (
		batch   []row[T]
		bytes   int
		failure error // The reader would take it for a fault of the file.
	)
	flush := func() error {
		if len(batch) > 0 && failure == nil {
			failure = answer(batch)
		}
		batch, bytes = batch[:0], 0
		return failure
	}
	s.whenIdle = func() error {
		failure = cmp.Or(flush(), s.out.Flush())
		return failure
	}
	defer func() { s.whenIdle = nil }()

	for r, err := range rows {
		if err != nil {
			return cmp.Or(flush(), err)
		}
		batch, bytes = append(batch, r), bytes+size(r.record)
		if (len(batch) >= most || bytes >= batchBytes) && flush() != nil {
			return failure
		}
	}
	return flush()
}

// cores returns the number of goroutines that can work at once.
func (s *session) cores() int {
	return min(cmp.Or(s.workers, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
}

// compareRows streams the verdict on each pair to emit, in order.
func (in *input) compareRows(d *paraphrase.Detector, rows iter.Seq2[pairRow, error], emit func(pairRow, paraphrase.Result) error) error {
	const pairsPerCore = 256
	return inBatches(in.session, rows, pairsPerCore*in.cores(), pairSize, func(batch []pairRow) error {
		pairs := make([]paraphrase.Pair, len(batch))
		for i, r := range batch {
			pairs[i] = paraphrase.Pair{A: r.record.A, B: r.record.B}
		}

		for result, err := range d.CompareEach(in.ctx, slices.Values(pairs), paraphrase.BatchSettings{Workers: in.workers}) {
			if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
				err = in.reject(batch[0].record.Line, bad.Err)
			} else if err == nil {
				err = emit(batch[0], result)
			}
			if err != nil {
				return err
			}
			batch = batch[1:]
		}
		return nil
	})
}

// convertRows converts rows in parallel, a batch at a time, and passes each
// outcome to emit in order. The rows before an error in reading are emitted.
func convertRows[In, Out any](s *session, rows iter.Seq2[row[In], error], convert func(In) (Out, error), emit func(row[In], Out, error) error) error {
	const rowsPerCore = 128
	return inBatches(s, rows, rowsPerCore*s.cores(), func(In) int { return 0 }, func(batch []row[In]) error {
		outputs, faults := make([]Out, len(batch)), make([]error, len(batch))
		if err := forEach(s.ctx, len(batch), s.cores(), func(i int) { outputs[i], faults[i] = convert(batch[i].record) }); err != nil {
			return err
		}
		for i, r := range batch {
			if err := emit(r, outputs[i], faults[i]); err != nil {
				return err
			}
		}
		return nil
	})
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
