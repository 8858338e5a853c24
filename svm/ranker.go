package svm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
)

const (
	// A visit to a query ends once its violation has fallen to this share of
	// what it was, or after maxSweeps. Solving it more exactly is wasted, since
	// the other queries then move its scores.
	visitShare = 0.3
	maxSweeps  = 20
	// cancelEvery is the number of steps between looks at the context.
	cancelEvery = 1024
)

// ranker solves the dual problem of ranking, which has a variable α for each
// preference of an item a over an item b:
//
//	minimise ½βᵀKβ − Σα  subject to  0 ≤ α ≤ C,  where β = Σ α (e_a − e_b).
//
// With scores s = Kβ, the gradient in α is s_a − s_b − 1, and the curvature is
// K_aa + K_bb − 2K_ab. There is no equality constraint, so a step changes one α:
// this is dual coordinate descent (Hsieh et al. 2008).
//
// It departs from that paper by taking one query at a time. A step then updates
// only the m scores of its own query. The other scores catch up at the end of
// the visit, at the cost of one row for each item whose β has changed, however
// many steps changed it.
type ranker struct {
	matrix *kernelMatrix
	rows   rowCache
	blocks []block
	scores []float64 // by item
	moved  []float64 // by item: the change in β during the current visit
	steps  int
	random *rand.Rand
}

func newRanker(matrix *kernelMatrix, blocks []block) *ranker {
	n := len(matrix.diagonal)
	return &ranker{
		matrix: matrix, blocks: blocks,
		rows:   rowCache{width: n, capacity: int(rowsThatFit(matrix.cacheBytes/8, n)), slotOf: make([]int, n)},
		scores: make([]float64, n), moved: make([]float64, n),
		random: rand.New(rand.NewPCG(0, 0)),
	}
}

// solve passes over the queries, in a new order each time, until one pass finds
// nothing to do.
func (r *ranker) solve(ctx context.Context, s Settings) (Report, error) {
	tolerance := cmp.Or(s.Tolerance, defaultTolerance)
	for _, b := range r.blocks {
		shuffle(r.random, b.preferences)
	}
	limit := s.iterationLimit(countPreferences(r.blocks))
	progress := gauge{progress: s.Progress, tolerance: tolerance}

	var report Report
	for report.Stop == 0 {
		shuffle(r.random, r.blocks)
		stepsBefore, violation := r.steps, 0.0
		for _, b := range r.blocks {
			found, err := r.visit(ctx, b, tolerance, limit)
			if err != nil {
				return Report{}, err
			}
			violation = max(violation, found)
		}
		progress.update(violation)
		switch {
		case !finite(violation):
			return Report{}, errOverflow
		case violation <= tolerance:
			report.Stop = learn.Converged
		case r.steps == limit:
			report.Stop = learn.IterationLimit
		case r.steps == stepsBefore:
			report.Stop = learn.Stalled
		}
	}

	report.Iterations = r.steps
	for _, b := range r.blocks {
		for _, p := range b.preferences {
			report.Objective += p.alpha * ((r.scores[p.better]-r.scores[p.worse])/2 - 1)
		}
	}
	if !finite(report.Objective) {
		return Report{}, errOverflow
	}
	progress.advance(gaugeSteps)
	return report, nil
}

func shuffle[E any](random *rand.Rand, s []E) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// visit improves the variables of one query, and returns the largest violation
// that its first sweep met.
func (r *ranker) visit(ctx context.Context, b block, tolerance float64, limit int) (float64, error) {
	first, err := r.sweep(ctx, b, tolerance, limit)
	goal := max(tolerance, visitShare*first)
	for sweeps, violation := 1, first; err == nil && violation > goal && sweeps < maxSweeps; sweeps++ {
		violation, err = r.sweep(ctx, b, tolerance, limit)
	}
	if err != nil {
		return 0, err
	}

	for i := b.start; i < b.end; i++ {
		if r.moved[i] == 0 {
			continue
		}
		row, err := r.row(ctx, i)
		if err != nil {
			return 0, err
		}
		floats.AddScaled(r.scores[:b.start], r.moved[i], row[:b.start])
		floats.AddScaled(r.scores[b.end:], r.moved[i], row[b.end:])
		r.moved[i] = 0
	}
	return first, ctx.Err()
}

// sweep takes a step for each preference whose violation of the optimality
// conditions is above the tolerance. It returns the largest violation.
func (r *ranker) sweep(ctx context.Context, b block, tolerance float64, limit int) (largest float64, err error) {
	for k := range b.preferences {
		p := &b.preferences[k]
		gradient := r.scores[p.better] - r.scores[p.worse] - 1
		if gradient >= 0 && p.alpha == 0 || gradient <= 0 && p.alpha == b.c {
			continue
		}
		violation := math.Abs(gradient)
		largest = max(largest, violation)
		if violation > tolerance && r.steps < limit {
			if err := r.step(ctx, b, p, gradient); err != nil {
				return 0, err
			}
		}
	}
	return largest, nil
}

// step minimises the objective in one variable.
func (r *ranker) step(ctx context.Context, b block, p *preference, gradient float64) error {
	better, err := r.row(ctx, int(p.better))
	if err != nil {
		return err
	}
	worse, err := r.row(ctx, int(p.worse))
	if err != nil {
		return err
	}
	curvature := max(r.matrix.diagonal[p.better]+r.matrix.diagonal[p.worse]-2*better[p.worse], minCurvature)
	alpha := min(max(p.alpha-gradient/curvature, 0), b.c)
	change := alpha - p.alpha
	if change == 0 {
		return nil
	}

	p.alpha = alpha
	r.moved[p.better] += change
	r.moved[p.worse] -= change
	floats.AddScaled(r.scores[b.start:b.end], change, better[b.start:b.end])
	floats.AddScaled(r.scores[b.start:b.end], -change, worse[b.start:b.end])
	r.steps++
	if r.steps%cancelEvery == 0 {
		return ctx.Err()
	}
	return nil
}

// row returns the item's kernel values. It stays valid through the next call.
func (r *ranker) row(ctx context.Context, item int) ([]float64, error) {
	if row := r.rows.get(item); row != nil {
		return row, nil
	}
	row, _ := r.rows.claim(item)
	return row, r.matrix.fill(ctx, row, item)
}

// coefficients returns β. It is summed afresh, so that an item whose variables
// have all gone back to 0 is no support vector.
func (r *ranker) coefficients() []float64 {
	beta := make([]float64, len(r.scores))
	for _, b := range r.blocks {
		for _, p := range b.preferences {
			beta[p.better] += p.alpha
			beta[p.worse] -= p.alpha
		}
	}
	return beta
}
