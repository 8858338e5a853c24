package svm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
)

// descent solves the dual of the linear problem, one α at a time:
//
//	minimise ½‖Σ y·α·x‖² + ½Σ ridge·α² − Σα  subject to  0 ≤ α ≤ ceiling.
//
// The hinge loss has ridge 0 and ceiling C; its square has ridge 1/(2C) and no
// ceiling.
type descent struct {
	data           *design
	ridge, ceiling costs
	biasSquare     float64

	duals   []dual // shuffled, with the active ones first
	active  int
	weights []float64
	bias    float64
}

type dual struct {
	alpha, curvature float64
	row              int
	positive         bool
}

// span is the range of the projected gradients met in a pass.
type span struct{ low, high float64 }

var unbounded = span{math.Inf(-1), math.Inf(1)}

func newDescent(data *design, ys []bool, c costs, s LinearSettings) *descent {
	d := &descent{
		data: data, ceiling: c, biasSquare: *s.BiasScale * *s.BiasScale,
		duals: make([]dual, len(ys)), active: len(ys), weights: make([]float64, data.width),
	}
	if s.Loss == SquaredHinge {
		d.ridge, d.ceiling = costs{0.5 / c.positive, 0.5 / c.negative}, costs{math.Inf(1), math.Inf(1)}
	}
	for i, y := range ys {
		d.duals[i] = dual{curvature: data.squares[i] + d.biasSquare + d.ridge.of(y), row: i, positive: y}
	}
	return d
}

func (d *descent) solve(ctx context.Context, s LinearSettings) (Report, error) {
	tolerance, limit := cmp.Or(s.Tolerance, 0.01), cmp.Or(s.MaxIterations, 1000)
	progress := gauge{progress: s.Progress, tolerance: tolerance}
	random := rand.New(rand.NewPCG(s.Seed, 0))
	report, keep := Report{Stop: learn.IterationLimit}, unbounded
	for report.Iterations < limit {
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		for k := d.active - 1; k > 0; k-- {
			other := random.IntN(k + 1)
			d.duals[k], d.duals[other] = d.duals[other], d.duals[k]
		}
		met := d.pass(keep)
		report.Iterations++
		progress.update(met.high - met.low)
		keep = unbounded
		if met.high-met.low <= tolerance {
			if d.active == len(d.duals) {
				report.Stop = learn.Converged
				break
			}
			d.active = len(d.duals)
			continue
		}
		if met.low < 0 {
			keep.low = met.low
		}
		if met.high > 0 {
			keep.high = met.high
		}
	}
	report.Objective = d.objective()
	if !finite(report.Objective) {
		return Report{}, errOverflow
	}
	progress.advance(gaugeSteps)
	return report, nil
}

// pass minimises over each active α in turn. It sets aside those that sit at a
// bound and press against it with a gradient outside keep.
func (d *descent) pass(keep span) (met span) {
	const ahead = 3
	kept := 0
	for k := range d.duals[:d.active] {
		if k+2*ahead < d.active {
			d.data.prefetch(d.duals[k+ahead].row, d.duals[k+2*ahead].row)
		}
		v := &d.duals[k]
		y, ceiling := sign(v.positive), d.ceiling.of(v.positive)
		gradient := y*(d.data.dot(v.row, d.weights)+d.bias) - 1 + d.ridge.of(v.positive)*v.alpha
		switch {
		case v.alpha == 0 && gradient > keep.high, v.alpha == ceiling && gradient < keep.low:
			continue
		case v.alpha == 0 && gradient >= 0, v.alpha == ceiling && gradient <= 0:
		default:
			met = span{min(met.low, gradient), max(met.high, gradient)}
			alpha := min(max(v.alpha-gradient/v.curvature, 0), ceiling)
			d.data.add(v.row, d.weights, y*(alpha-v.alpha))
			d.bias += y * (alpha - v.alpha) * d.biasSquare
			v.alpha = alpha
		}
		d.duals[kept], *v = *v, d.duals[kept]
		kept++
	}
	d.active = kept
	return met
}

func (d *descent) objective() float64 {
	sum := floats.Dot(d.weights, d.weights) / 2
	if d.biasSquare > 0 {
		sum += d.bias * d.bias / d.biasSquare / 2
	}
	for _, v := range d.duals {
		sum += v.alpha * (d.ridge.of(v.positive)*v.alpha/2 - 1)
	}
	return sum
}
