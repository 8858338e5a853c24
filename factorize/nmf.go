package factorize

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
)

// Solver is the rule by which [NMF] improves its factors.
type Solver int

const (
	// CoordinateDescent updates one entry at a time (Cichocki and Phan, 2009).
	// Unlike theirs, each step overshoots the entry's best value, as in
	// successive over-relaxation, which converges sooner.
	CoordinateDescent Solver = iota
	// Multiplicative is the rule W ← W ∘ XHᵀ / WHHᵀ of Lee and Seung (2001). It
	// needs many more iterations.
	Multiplicative
)

// NMFSettings controls [NMF]. The zero value gives the defaults.
type NMFSettings struct {
	// Solver defaults to CoordinateDescent.
	Solver Solver
	// Start defaults to NNDSVD.
	Start Start
	// Tolerance stops the solver when an iteration lowers the error by less
	// than this fraction of it. The default is 10⁻⁵.
	Tolerance float64
	// MaxIterations bounds the iterations, each of which updates both factors.
	// The default is 200.
	MaxIterations int
	// Seed chooses the start.
	Seed uint64
	// Workers is the number of goroutines; 0 means one for every core.
	Workers int
	// Progress, if set, is called after each iteration, with MaxIterations as
	// the total.
	Progress func(done, total int)
}

// NMF seeks W ≥ 0 and H ≥ 0, of inner dimension k, that minimise the Frobenius
// norm ‖x − WH‖, and returns H as a basis with rows of unit length (or zero, if
// x has no use for them). The loss never rises from one iteration to the next,
// but the minimum found is a local one.
//
// An iteration costs O(k·entries + k²·(rows + columns)) at most, and less as the
// factors grow sparse.
func NMF(ctx context.Context, x mat.Matrix, k int, settings NMFSettings) (*Model, error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	p, err := newProblem(x, k, true)
	if err != nil {
		return nil, err
	}
	work := pool{ctx, settings.Workers}
	w, h, err := p.start(work, k, settings)
	if err != nil {
		return nil, err
	}
	report, err := p.alternate(work, w, h, settings)
	if err != nil {
		return nil, err
	}
	h.normalizeColumns()
	return newNonNegative(p.columnMap, h, report), nil
}

func (s NMFSettings) check() error {
	if s.Solver != CoordinateDescent && s.Solver != Multiplicative {
		return fmt.Errorf("factorize: unknown Solver %d", s.Solver)
	}
	if s.Start != NNDSVD && s.Start != Random {
		return fmt.Errorf("factorize: unknown Start %d", s.Start)
	}
	return checkLimits(s.Tolerance, s.MaxIterations)
}

// alternate improves X ≈ w·hᵀ in place. The loss comes from products that the
// updates need anyway: ‖X‖² − 2⟨Xᵀw, h⟩ + ⟨wᵀw, hᵀh⟩.
func (p *problem) alternate(work pool, w, h block, s NMFSettings) (Report, error) {
	// Below this the formula for the loss returns only rounding.
	const smallestError = 1e-7
	tolerance, maxIterations := cmp.Or(s.Tolerance, 1e-5), cmp.Or(s.MaxIterations, 200)
	report := Report{Stop: learn.IterationLimit}
	hGram := work.symmetricProduct(h, h)
	for report.Iterations < maxIterations && report.Stop != learn.Converged {
		work.improve(w, p.x, h, hGram, s.Solver)
		wGram := work.symmetricProduct(w, w)
		overlap := work.improve(h, p.xt, w, wGram, s.Solver)
		hGram = work.symmetricProduct(h, h)
		if err := work.ctx.Err(); err != nil {
			return report, fmt.Errorf("factorize: %w", err)
		}
		previous := report.RelativeError
		report.RelativeError = p.relativeError(p.squaredNorm - 2*overlap + floats.Dot(wGram.data, hGram.data))
		stalled := report.Iterations > 0 && previous-report.RelativeError <= tolerance*previous
		if stalled || report.RelativeError < smallestError {
			report.Stop = learn.Converged
		}
		report.Iterations++
		if s.Progress != nil {
			s.Progress(report.Iterations, maxIterations)
		}
	}
	return report, nil
}

// improve lowers ‖x − factor·fixedᵀ‖ over factor, whose rows are independent
// problems, given gram = fixedᵀ·fixed. It returns ⟨x·fixed, factor⟩.
func (p pool) improve(factor block, x *sparse.Matrix, fixed, gram block, solver Solver) float64 {
	const rangeRows = 4 * stripRows
	steps := stepSizes(gram)
	overlaps := make([]float64, factor.rows/rangeRows+1)
	p.ranges(factor.rows, rangeRows, func(from, to int) {
		u := newRowUpdater(gram, steps)
		var overlap float64
		for i := from; i < to; i++ {
			row, entries := factor.row(i), x.Row(i)
			clear(u.target)
			simd.AddRows(u.target, fixed.data, entries.Indexes, entries.Values)
			if solver == Multiplicative {
				u.multiply(row)
			} else {
				u.descend(row)
			}
			overlap += floats.Dot(row, u.target)
		}
		overlaps[from/rangeRows] = overlap
	})
	return sum(overlaps)
}

// stepSizes gives 0 for a component that has died, and for padding.
func stepSizes(gram block) []float64 {
	// The loss is a parabola in each entry, so any factor below 2 lowers it. On
	// MSRP this one takes half the iterations that 1 does, and ends lower.
	const overRelaxation = 1.75
	steps := make([]float64, gram.stride)
	for t := range gram.rows {
		if d := gram.row(t)[t]; d > negligible {
			steps[t] = overRelaxation / d
		}
	}
	return steps
}

// negligible is a magnitude taken for zero, long before arithmetic on it would
// underflow and grow slow.
const negligible = 1e-100

// rowUpdater lowers ½ rᵀ·gram·r − targetᵀ·r over one row r ≥ 0 of a factor.
type rowUpdater struct {
	gram                   block
	steps, target, scratch []float64
	indexes                []int32
	weights                []float64
}

func newRowUpdater(gram block, steps []float64) *rowUpdater {
	n := gram.stride
	return &rowUpdater{gram, steps, make([]float64, n), make([]float64, n), make([]int32, n), make([]float64, n)}
}

// subtractProduct takes gram·row from scratch, skipping the zeros of row.
func (u *rowUpdater) subtractProduct(row []float64) {
	n := 0
	for t, v := range row {
		u.indexes[n], u.weights[n] = int32(t), -v
		if v != 0 {
			n++
		}
	}
	simd.AddRows(u.scratch, u.gram.data, u.indexes[:n], u.weights)
}

func (u *rowUpdater) descend(row []float64) {
	copy(u.scratch, u.target)
	u.subtractProduct(row)
	simd.Descend(row, u.scratch, u.gram.data, u.steps)
}

func (u *rowUpdater) multiply(row []float64) {
	clear(u.scratch)
	u.subtractProduct(row)
	for t, negated := range u.scratch {
		if negated < 0 {
			row[t] *= u.target[t] / -negated
		}
		if row[t] < negligible {
			row[t] = 0
		}
	}
}
