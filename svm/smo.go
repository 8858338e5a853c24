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

// smo solves the dual problem in terms of β = y·α:
//
//	minimise ½βᵀKβ − yᵀβ  subject to  Σβ = 0,  0 ≤ y·β ≤ C.
//
// With residuals f = y − Kβ, it is solved when no item whose β can rise has a
// larger residual than one whose β can fall.
type smo struct {
	matrix *kernelMatrix
	ys     []bool
	costs  costs
	beta   []float64 // by item

	// The items that steps may choose, and their state, side by side.
	active             []int
	residual, diagonal []float64
	rise, fall         []float64 // masks for workingset.Descend
	extremes           workingset.Extremes

	shrinking
}

func newSMO(matrix *kernelMatrix, ys []bool, c costs, cacheBytes int64) *smo {
	n := len(ys)
	s := &smo{
		matrix: matrix, ys: ys, costs: c, beta: make([]float64, n),
		active: make([]int, n), residual: make([]float64, n), diagonal: make([]float64, n),
		rise: make([]float64, n), fall: make([]float64, n),
		shrinking: newShrinking(n, cacheBytes),
	}
	for i, y := range ys {
		s.wholeResidual[i] = sign(y)
	}
	s.activateAll()
	return s
}

func (s *smo) solve(ctx context.Context, settings Settings) (Report, error) {
	tolerance := cmp.Or(settings.Tolerance, 1e-3)
	limit := cmp.Or(settings.MaxIterations, max(10_000_000, 100*len(s.ys)))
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
		report.Objective -= beta * (sign(s.ys[i]) + s.residual[i]) / 2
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
	q := workingset.Partner(s.residual, s.fall, s.diagonal, rowI, s.residual[p], s.diagonal[p], minCurvature)
	if q < 0 {
		return false, errOverflow
	}
	j := s.active[q]
	rowJ, err := s.row(ctx, j)
	if err != nil {
		return false, err
	}
	_, ceiling := s.bounds(i)
	floor, _ := s.bounds(j)
	curvature := max(s.diagonal[p]+s.diagonal[q]-2*rowI[q], minCurvature)
	step := min((s.residual[p]-s.residual[q])/curvature, ceiling-s.beta[i], s.beta[j]-floor)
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
	s.mask(p)
	s.mask(q)
	s.extremes = workingset.Descend(s.residual, rowI, rowJ, s.rise, s.fall, step)
	return false, nil
}

func (s *smo) bounds(item int) (floor, ceiling float64) {
	if s.ys[item] {
		return 0, s.costs.positive
	}
	return -s.costs.negative, 0
}

// mask records which ways the active item at position p can move.
func (s *smo) mask(p int) {
	item := s.active[p]
	floor, ceiling := s.bounds(item)
	s.rise[p], s.fall[p] = 0, 0
	if s.beta[item] == ceiling {
		s.rise[p] = math.Inf(-1)
	}
	if s.beta[item] == floor {
		s.fall[p] = math.Inf(1)
	}
}

// survey finds the extreme residuals by taking a step of zero.
func (s *smo) survey() {
	s.extremes = workingset.Descend(s.residual, s.diagonal, s.diagonal, s.rise, s.fall, 0)
}

// bias is the mean residual of the items strictly inside the box. Without any,
// it is the middle of the interval that the others allow.
func (s *smo) bias() float64 {
	var sum, free float64
	for p, f := range s.residual {
		if s.rise[p] == 0 && s.fall[p] == 0 {
			sum += f
			free++
		}
	}
	if free == 0 {
		return (s.extremes.Highest + s.extremes.Lowest) / 2
	}
	return sum / free
}
