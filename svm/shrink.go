package svm

import (
	"context"

	"gonum.org/v1/gonum/floats"
)

// shrinking lets the solver set aside items that sit at a bound and show no
// sign of leaving it (Joachims 1999), so that steps work on short rows.
//
// The residuals of all items are brought up to date lazily, which departs from
// LIBSVM: an item's change in β is applied when its whole row is about to leave
// the cache, or when every item is needed again. Most rows are then computed
// only once, however small the cache.
type shrinking struct {
	*rowStore
	applied       []float64 // the β that wholeResidual reflects
	wholeResidual []float64
	kept          []int // scratch
}

// A rowStore holds kernel rows. Solvers of one matrix can use it in turn, and each
// then finds the whole rows of the one before.
type rowStore struct {
	whole     rowCache // rows against every item
	short     rowCache // rows against the active items
	shortSize int64    // the number of values that short may hold
}

// newRowStore gives whole rows all that they need if that leaves an eighth, and
// otherwise half.
func newRowStore(matrix *kernelMatrix) *rowStore {
	n, size := len(matrix.diagonal), matrix.cacheBytes/8
	wholeSize := int64(n) * int64(n)
	if wholeSize > size-size/8 {
		wholeSize = size / 2
	}
	return &rowStore{
		whole:     rowCache{width: n, capacity: int(rowsThatFit(wholeSize, n)), slotOf: make([]int, n)},
		short:     rowCache{slotOf: make([]int, n)},
		shortSize: size - wholeSize,
	}
}

func (s *smo) shrunk() bool { return len(s.active) < len(s.y) }

// row returns the item's kernel values against the active items. It stays
// valid through the next call.
func (s *smo) row(ctx context.Context, item int) ([]float64, error) {
	if !s.shrunk() {
		return s.wholeRow(ctx, item)
	}
	if row := s.short.get(item); row != nil {
		return row, nil
	}
	whole, err := s.wholeRow(ctx, item)
	if err != nil {
		return nil, err
	}
	row, _ := s.short.claim(item)
	return gather(row, whole, s.active), nil
}

func (s *smo) wholeRow(ctx context.Context, item int) ([]float64, error) {
	if row := s.whole.get(item); row != nil {
		return row, nil
	}
	row, evicted := s.whole.claim(item)
	if evicted >= 0 && s.shrunk() {
		s.apply(evicted, row)
	}
	return row, s.matrix.fill(ctx, row, item)
}

// apply brings wholeResidual up to date with the item, given its whole row.
func (s *smo) apply(item int, row []float64) {
	if change := s.beta[item] - s.applied[item]; change != 0 {
		floats.AddScaled(s.wholeResidual, -change, row)
		s.applied[item] = s.beta[item]
	}
}

// shrink sets aside the items that belong to no violating pair, if they are
// many enough to pay for copying the rows.
func (s *smo) shrink() {
	kept := s.kept[:0]
	for p, f := range s.residual {
		if f+s.rise[p] >= s.extremes.Lowest || f+s.fall[p] <= s.extremes.Highest {
			kept = append(kept, p)
		}
	}
	s.kept = kept
	if len(kept) < 2 || len(kept) > min(len(s.y)/2, len(s.active)*3/4) {
		return
	}
	first := !s.shrunk()
	s.active = gather(s.active, s.active, kept)
	if first {
		copy(s.applied, s.beta)
		copy(s.wholeResidual, s.residual)
		s.short.reset(len(kept), s.shortSize)
	} else {
		s.short.narrow(kept, s.active)
	}
	for _, state := range []*[]float64{&s.residual, &s.diagonal, &s.rise, &s.fall} {
		*state = gather(*state, *state, kept)
	}
	s.survey()
}

// unshrink makes every item active again, with its exact residual.
func (s *smo) unshrink(ctx context.Context) error {
	for item, beta := range s.beta {
		if beta != s.applied[item] {
			row, err := s.wholeRow(ctx, item)
			if err != nil {
				return err
			}
			s.apply(item, row)
		}
	}
	s.activateAll()
	return nil
}

func (s *smo) activateAll() {
	n := len(s.y)
	s.active, s.rise, s.fall = s.active[:n], s.rise[:n], s.fall[:n]
	s.residual = append(s.residual[:0], s.wholeResidual...)
	s.diagonal = append(s.diagonal[:0], s.matrix.diagonal...)
	for i := range n {
		s.active[i] = i
		s.setOffsets(i)
	}
	s.survey()
}
