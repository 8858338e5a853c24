package paraphrase

import (
	"context"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

const (
	// A batch of a sweep has one item for each sweepShare that are done, so that few of an item's
	// neighbours are in its own batch, and at most maxSweepBatch. It does not depend on the
	// workers, so neither do the results.
	sweepShare, maxSweepBatch = 8, 512
)

// A sweep takes items in order where each depends on what became of the earlier ones, and
// still uses every core. It works in batches: all the items of one look at the earlier
// batches in parallel, and then each in turn looks at those before it in its own.
type sweep[State any] struct {
	// begin, if not nil, is called before each batch.
	begin func(from, to int) error
	// look is the parallel part, and must change nothing that is shared.
	look func(item, from int) (State, error)
	// settle is the rest.
	settle func(item, from int, s State) error
}

func (s sweep[State]) run(ctx context.Context, n, workers int, progress func(done, total int)) error {
	finished := parallel.Counter(n, progress)
	for from, to := 0, 0; from < n; from = to {
		to = min(from+max(1, min(from/sweepShare, maxSweepBatch)), n)
		if s.begin != nil {
			if err := s.begin(from, to); err != nil {
				return err
			}
		}

		states := make([]State, to-from)
		err := parallel.For(ctx, len(states), workers, func(_, i int) (err error) {
			states[i], err = s.look(from+i, from)
			return err
		})
		for i := 0; err == nil && i < len(states); i++ {
			err = s.settle(from+i, from, states[i])
			finished(1)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
