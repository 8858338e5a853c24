package paraphrase

import (
	"context"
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

// BatchSettings control work on many pairs or texts. The results do not depend on
// them.
type BatchSettings struct {
	// Workers is the number of goroutines; 0 means every core.
	Workers int
	// Progress, if not nil, is told how many items are done, one call at a time.
	// The total is 0 if it is not known.
	Progress func(done, total int)
}

// mapItems converts items in parallel, and stops at the first that fails.
func mapItems[In, Out any](ctx context.Context, items []In, s BatchSettings, convert func(In) (Out, error)) ([]Out, error) {
	outputs := make([]Out, len(items))
	finished := parallel.Counter(len(items), s.Progress)
	err := parallel.For(ctx, len(items), s.Workers, func(_, i int) (err error) {
		if outputs[i], err = convert(items[i]); err != nil {
			return &ItemError{i, err}
		}
		finished(1)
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
	return mapItems(ctx, pairs, s, d.comparePair)
}

func (d *Detector) comparePair(p Pair) (Result, error) {
	a, b, err := d.analyzePair(p)
	if err != nil {
		return Result{}, err
	}
	return d.compare(a, b)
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
			results, faults := make([]Result, len(chunk)), make([]error, len(chunk))
			err := parallel.For(ctx, len(chunk), workers, func(_, i int) error {
				var err error
				if results[i], err = d.comparePair(chunk[i]); err != nil {
					faults[i] = &ItemError{done + i, err}
				}
				return nil
			})
			if err != nil {
				yield(Result{}, err)
				return false
			}
			for i := range chunk {
				if !yield(results[i], faults[i]) {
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
