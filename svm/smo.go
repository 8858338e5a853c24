package svm

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm/internal/workingset"
)

const (
	// minCurvature stands in for a curvature that is not positive, which sends
	// the step to the edge of the box (Chen, Fan and Lin 2006).
	minCurvature = 1e-12
	// reviewEvery is the number of steps between attempts to shrink.
	reviewEvery = 100
)

var errOverflow = errors.New("svm: the solver overflowed; scale the features, normalise the kernel or lower C")

// A kernelDual is the problem that classification and regression share:
//
//	minimise ½βᵀKβ − yᵀβ + ε Σ|β|  subject to  Σβ = 0,  floor ≤ β ≤ ceiling.
//
// In classification y = ±1, ε = 0 and β = y·α, so 0 ≤ y·β ≤ C. In regression
// β = α − α* and −C ≤ β ≤ C. LIBSVM gives α and α* a variable each; at most one
// of them is ever above 0, so one variable serves, and rows are half as long.
type kernelDual struct {
	y, floor, ceiling []float64 // by item
	epsilon           float64
}

// smo solves a kernelDual. With residuals f = y − Kβ, raising an item's β lowers the
// objective at the rate f + rise, and lowering it at the rate −(f + fall). The
// offsets rise and fall are ±ε, or infinite at a bound. The problem is solved
// when no f + rise is above any f + fall.
type smo struct {
	kernelDual
	matrix *kernelMatrix
	beta   []float64 // by item

	// The items that steps may choose, and their state, side by side.
	active             []int
	residual, diagonal []float64
	rise, fall         []float64
	extremes           workingset.Extremes

	shrinking
}

func newSMO(matrix *kernelMatrix, rows *rowStore, problem kernelDual) *smo {
	n := len(problem.y)
	s := &smo{
		kernelDual: problem, matrix: matrix, beta: make([]float64, n),
		active: make([]int, n), residual: make([]float64, n), diagonal: make([]float64, n),
		rise: make([]float64, n), fall: make([]float64, n),
		shrinking: shrinking{rowStore: rows, applied: make([]float64, n), wholeResidual: make([]float64, n)},
	}
	copy(s.wholeResidual, s.y)
	s.activateAll()
	return s
}

func (s *smo) solve(ctx context.Context, settings Settings) (Report, error) {
	tolerance := cmp.Or(settings.Tolerance, defaultTolerance)
	limit := settings.iterationLimit(len(s.y))
	progress := gauge{progress: settings.Progress, tolerance: tolerance}
	var report Report
	for nearEnd, stalled := false, false; report.Stop == 0; {
		violation := s.extremes.Highest - s.extremes.Lowest
		var stop learn.Stop
		switch {
		case violation <= tolerance:
			stop = learn.Converged
		case stalled:
			stop = learn.Stalled
		case report.Iterations == limit:
			stop = learn.IterationLimit
		}
		// Items set aside too early get a second look shortly before the end.
		secondLook := !nearEnd && violation <= 10*tolerance
		nearEnd = nearEnd || secondLook
		var err error
		switch {
		case s.shrunk() && (stop != 0 || secondLook):
			err = s.unshrink(ctx)
		case stop != 0:
			report.Stop = stop
		default:
			if report.Iterations%reviewEvery == reviewEvery-1 {
				progress.update(violation)
				s.shrink()
				err = ctx.Err()
			}
			if err == nil {
				stalled, err = s.step(ctx)
				report.Iterations++
			}
		}
		if err != nil {
			return Report{}, err
		}
	}
	for i, beta := range s.beta {
		report.Objective -= beta * (s.y[i] + s.residual[i]) / 2
		report.Objective += s.epsilon * math.Abs(beta)
	}
	if !finite(report.Objective) {
		return Report{}, errOverflow
	}
	progress.advance(gaugeSteps)
	return report, nil
}

// step moves weight to the item with the largest residual, from the partner
// that promises the largest gain. It reports a step too small to change β.
func (s *smo) step(ctx context.Context) (stalled bool, err error) {
	p := s.extremes.At
	if p < 0 || !finite(s.extremes.Highest-s.extremes.Lowest) {
		return false, errOverflow
	}
	i := s.active[p]
	rowI, err := s.row(ctx, i)
	if err != nil {
		return false, err
	}

	highest := s.residual[p] + s.rise[p]
	q := workingset.Partner(s.residual, s.fall, s.diagonal, rowI, highest, s.diagonal[p], minCurvature)
	if q < 0 {
		return false, errOverflow
	}
	j := s.active[q]
	rowJ, err := s.row(ctx, j)
	if err != nil {
		return false, err
	}

	// The slope of ε|β| changes at 0, so a step stops there.
	ceiling, floor := s.ceiling[i], s.floor[j]
	if s.beta[i] < 0 {
		ceiling = 0
	}
	if s.beta[j] > 0 {
		floor = 0
	}
	curvature := max(s.diagonal[p]+s.diagonal[q]-2*rowI[q], minCurvature)
	step := min((highest-(s.residual[q]+s.fall[q]))/curvature, ceiling-s.beta[i], s.beta[j]-floor)
	raised, lowered := min(s.beta[i]+step, ceiling), max(s.beta[j]-step, floor)
	if step == ceiling-s.beta[i] {
		raised = ceiling
	}
	if step == s.beta[j]-floor {
		lowered = floor
	}
	if !(step > 0) || raised == s.beta[i] && lowered == s.beta[j] {
		return true, nil
	}

	s.beta[i], s.beta[j] = raised, lowered
	s.setOffsets(p)
	s.setOffsets(q)
	s.extremes = workingset.Descend(s.residual, rowI, rowJ, s.rise, s.fall, step)
	return false, nil
}

// setOffsets sets rise and fall for the active item at position p.
func (s *smo) setOffsets(p int) {
	item := s.active[p]
	beta := s.beta[item]
	switch {
	case beta == s.ceiling[item]:
		s.rise[p] = math.Inf(-1)
	case beta < 0:
		s.rise[p] = s.epsilon
	default:
		s.rise[p] = -s.epsilon
	}
	switch {
	case beta == s.floor[item]:
		s.fall[p] = math.Inf(1)
	case beta > 0:
		s.fall[p] = -s.epsilon
	default:
		s.fall[p] = s.epsilon
	}
}

// survey finds the extreme residuals by taking a step of zero.
func (s *smo) survey() {
	s.extremes = workingset.Descend(s.residual, s.diagonal, s.diagonal, s.rise, s.fall, 0)
}

// bias is the mean slope of the free items: those at neither a bound nor 0.
// Without any, it is the middle of the interval that the others allow.
func (s *smo) bias() float64 {
	var sum, free float64
	for p, f := range s.residual {
		if s.rise[p] == s.fall[p] {
			sum += f + s.rise[p]
			free++
		}
	}
	if free == 0 {
		return (s.extremes.Highest + s.extremes.Lowest) / 2
	}
	return sum / free
}
