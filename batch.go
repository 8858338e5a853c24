package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

// A Pair is two raw texts.
type Pair struct{ A, B string }

// An ItemError says which pair or text of a batch could not be handled.
type ItemError struct {
	Index int // counted from 0
	Err   error
}

// Error names the item and the cause.
func (e *ItemError) Error() string {
	return fmt.Sprintf("paraphrase: item at index %d: %v", e.Index, e.Err)
}

// Unwrap returns the cause.
func (e *ItemError) Unwrap() error { return e.Err }

// joinFaults returns an error that joins an ItemError for each fault that is not nil.
func joinFaults(faults []error) error {
	var bad []error
	for i, fault := range faults {
		if fault != nil {
			bad = append(bad, &ItemError{i, fault})
		}
	}
	return errors.Join(bad...)
}

// BatchSettings control work on many pairs or texts. The results do not depend on
// them.
type BatchSettings struct {
	// Workers is the number of goroutines; 0 means every core.
	Workers int
	// Progress, if not nil, is told how many items are done, one call at a time.
	// The total is 0 if it is not known.
	Progress func(done, total int)
}

// mapPairs analyses pairs in parallel batches and converts each. It stops at the first
// that fails.
func mapPairs[P, Out any](ctx context.Context, pairs []P, s BatchSettings,
	read func(context.Context, []P) []textPair, convert func(ctx context.Context, a, b *Text) (Out, error),
) ([]Out, error) {
	outputs := make([]Out, len(pairs))
	err := forBatches(ctx, len(pairs), stepBatch/2, s, func(from, to int) error {
		for k, p := range read(ctx, pairs[from:to]) {
			err := cmp.Or(p.fault, ctx.Err())
			if err == nil {
				outputs[from+k], err = convert(ctx, p.a, p.b)
			}
			if err != nil {
				return &ItemError{from + k, err}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return outputs, nil
}

// CompareAll compares pairs in parallel and returns their results in order. It
// stops when ctx ends, or with an [*ItemError] for the first bad pair.
func (d *Detector) CompareAll(ctx context.Context, pairs []Pair, s BatchSettings) ([]Result, error) {
	return mapPairs(ctx, pairs, s, d.reader.readPairs, d.compare)
}

// An outcome is the result for one pair of a stream, or its fault.
type outcome struct {
	Result
	fault error
}

// compareEvery is CompareAll that goes on past bad pairs.
func (d *Detector) compareEvery(ctx context.Context, pairs []Pair, workers int) ([]outcome, error) {
	outcomes := make([]outcome, len(pairs))
	err := forBatches(ctx, len(pairs), stepBatch/2, BatchSettings{Workers: workers}, func(from, to int) error {
		for k, p := range d.reader.readPairs(ctx, pairs[from:to]) {
			o := &outcomes[from+k]
			o.fault = cmp.Or(p.fault, ctx.Err())
			if o.fault == nil {
				o.Result, o.fault = d.compare(ctx, p.a, p.b)
			}
		}
		return nil
	})
	return outcomes, cmp.Or(err, ctx.Err())
}

// A stream is taken in chunks of this many items for each worker, or fewer if
// their texts are long.
const (
	chunkItems = 256
	chunkBytes = 1 << 20
)

// CompareEach is [Detector.CompareAll] for a stream of any length, in constant
// memory. It yields one result for each pair, in order. A bad pair yields an
// [*ItemError] and the stream goes on; when ctx ends, its error is yielded last.
//
// It reads some hundreds of pairs ahead, but only ever in the caller's goroutine.
func (d *Detector) CompareEach(ctx context.Context, pairs iter.Seq[Pair], s BatchSettings) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		var (
			chunk      []Pair
			size, done int
			workers    = parallel.Workers(s.Workers)
		)
		flush := func() bool {
			outcomes, err := d.compareEvery(ctx, chunk, workers)
			if err != nil {
				yield(Result{}, err)
				return false
			}
			for i, o := range outcomes {
				if o.fault != nil {
					o.fault = &ItemError{done + i, o.fault}
				}
				if !yield(o.Result, o.fault) {
					return false
				}
			}
			done, chunk, size = done+len(chunk), chunk[:0], 0
			if s.Progress != nil {
				s.Progress(done, 0)
			}
			return true
		}
		for p := range pairs {
			chunk, size = append(chunk, p), size+len(p.A)+len(p.B)
			if full := len(chunk)/workers >= chunkItems || size/workers >= chunkBytes; full && !flush() {
				return
			}
		}
		flush()
	}
}

// indexRange lists the indexes from first up to, but not including, end.
func indexRange(first, end int) []int {
	indexes := make([]int, end-first)
	for i := range indexes {
		indexes[i] = first + i
	}
	return indexes
}
