package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// LogisticSettings controls [TrainLogistic].
type LogisticSettings struct {
	// C weighs the loss against the penalty, as in LIBLINEAR and
	// scikit-learn: smaller is smoother. The default is 1.
	C float64
	// Balanced multiplies C for positive rows by the number of negatives over
	// the number of positives. Probabilities then assume equal classes.
	Balanced bool
	// Tolerance ends training when the gradient's length has shrunk by this
	// factor. The default is 1e-6.
	Tolerance float64
	// MaxIterations bounds the Newton steps, 100 by default.
	MaxIterations int
	// Progress, if not nil, is told the steps taken and their bound.
	Progress func(done, total int)
}

// LogisticLearner returns a learner that calls [TrainLogistic], without Progress
// since fits may overlap. Its classifiers have type *[Logistic].
func LogisticLearner(s LogisticSettings) Learner[[]float64] { return s }

// Fit makes s the learner that [LogisticLearner] returns.
func (s LogisticSettings) Fit(ctx context.Context, rows [][]float64, ys []bool) (Classifier[[]float64], error) {
	s.Progress = nil
	m, err := TrainLogistic(ctx, rows, ys, s)
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Logistic is a logistic regression model. Weights and Bias are all that
// scoring needs, so it can be stored in any format and rebuilt as a literal.
type Logistic struct {
	Weights []float64
	Bias    float64

	Iterations int  // Newton steps taken in training
	Stop       Stop // why training ended
}

// Score returns the log odds Weights·x + Bias, or NaN if x has the wrong length.
func (m *Logistic) Score(x []float64) float64 {
	if len(x) != len(m.Weights) {
		return math.NaN()
	}
	return floats.Dot(m.Weights, x) + m.Bias
}

// Probability returns the probability that x is positive.
func (m *Logistic) Probability(x []float64) float64 { return sigmoid(m.Score(x)) }

// TrainLogistic minimises ½‖w‖² + C·Σ log(1 + exp(−y·(w·x + b))), with y = ±1
// and the bias b unpenalised.
//
// It takes Newton steps, solved by preconditioned conjugate gradients, with a
// line search (Hsia, Chiang and Lin 2018). Each inner step is one pass over
// the rows. See [Standardize] for putting features on one scale first.
func TrainLogistic(ctx context.Context, rows [][]float64, ys []bool, s LogisticSettings) (*Logistic, error) {
	if err := CheckLabels(len(rows), ys); err != nil {
		return nil, err
	}
	return trainLogistic(ctx, rows, ys, nil, s)
}

// TrainCorrection is [TrainLogistic] for a model that corrects another. The log odds of row i
// are offsets[i] + w·x, where the offset is the other model's. There is no bias, so the
// penalty pulls towards no correction at all, and the rows may be of one class. For a
// penalised bias, give the rows a constant column.
func TrainCorrection(ctx context.Context, rows [][]float64, ys []bool, offsets []float64, s LogisticSettings) (*Logistic, error) {
	if len(rows) != len(ys) || s.Balanced {
		return nil, fmt.Errorf("learn: a correction takes a label for each row (there are %d and %d), and is not Balanced", len(ys), len(rows))
	}
	if err := checkScores(offsets, ys); err != nil {
		return nil, err
	}
	return trainLogistic(ctx, rows, ys, offsets, s)
}

// trainLogistic fits a bias only if offsets is nil.
func trainLogistic(ctx context.Context, rows [][]float64, ys []bool, offsets []float64, s LogisticSettings) (*Logistic, error) {
	c, tolerance, limit := cmp.Or(s.C, 1), cmp.Or(s.Tolerance, 1e-6), cmp.Or(s.MaxIterations, 100)
	if !(c > 0 && finite(c) && tolerance > 0 && limit > 0) {
		return nil, fmt.Errorf("learn: C (%v), Tolerance (%v) and MaxIterations (%d) must be positive and finite", c, tolerance, limit)
	}
	if err := cmp.Or(checkRows(rows), ctx.Err()); err != nil {
		return nil, err
	}
	p := newLogisticProblem(rows, ys, c, s.Balanced)
	if offsets != nil {
		p.biasInput = 0
		copy(p.scores, offsets)
	}
	m := &Logistic{}
	initial := p.differentiate()
	if !finite(initial) || !finite(floats.Sum(p.diagonal)) {
		return nil, errors.New("learn: the features or C are too large for logistic regression; standardise the features")
	}
	for norm := initial; m.Stop == 0; {
		switch {
		case norm <= tolerance*initial:
			m.Stop = Converged
		case m.Iterations == limit:
			m.Stop = IterationLimit
		default:
			direction, err := p.newtonDirection(ctx, min(0.1, math.Sqrt(norm/initial)))
			if err != nil {
				return nil, err
			}
			if !p.descend(direction) {
				m.Stop = Stalled
			}
			norm = p.differentiate()
			if m.Iterations++; s.Progress != nil {
				s.Progress(m.Iterations, limit)
			}
		}
	}
	if s.Progress != nil && m.Iterations < limit {
		s.Progress(limit, limit)
	}
	m.Weights, m.Bias = p.weights[:p.dim:p.dim], p.weights[p.dim]
	return m, nil
}

// logisticProblem is the state of training. Vectors over features have one
// more entry, at position dim, for the bias.
type logisticProblem struct {
	rows                        [][]float64
	dim                         int
	biasInput                   float64   // 1, or 0 to keep the bias at 0
	signs, costs                []float64 // by row
	scores, curvatures          []float64 // by row, at the current weights
	weights, gradient, diagonal []float64 // diagonal is the Hessian's
}

func newLogisticProblem(rows [][]float64, ys []bool, c float64, balanced bool) *logisticProblem {
	n, dim := len(rows), len(rows[0])
	p := &logisticProblem{
		rows: rows, dim: dim, biasInput: 1,
		signs: make([]float64, n), costs: make([]float64, n),
		scores: make([]float64, n), curvatures: make([]float64, n),
		weights: make([]float64, dim+1), gradient: make([]float64, dim+1), diagonal: make([]float64, dim+1),
	}
	positives := countTrue(ys)
	for i, y := range ys {
		p.signs[i], p.costs[i] = -1, c
		if y {
			p.signs[i] = 1
		}
		if y && balanced {
			p.costs[i] *= fraction(n-positives, positives)
		}
	}
	return p
}

func (p *logisticProblem) dot(v, row []float64) float64 { return floats.Dot(v[:p.dim], row) + v[p.dim] }

func (p *logisticProblem) add(v []float64, scale float64, row []float64) {
	floats.AddScaled(v[:p.dim], scale, row)
	v[p.dim] += scale * p.biasInput
}

// differentiate updates the derivatives and returns the gradient's length.
func (p *logisticProblem) differentiate() float64 {
	copy(p.gradient, p.weights)
	for j := range p.diagonal {
		p.diagonal[j] = 1
	}
	p.gradient[p.dim] = 0
	for i, row := range p.rows {
		wrong := sigmoid(-p.signs[i] * p.scores[i])
		curvature := p.costs[i] * wrong * (1 - wrong)
		p.curvatures[i] = curvature
		p.add(p.gradient, -p.costs[i]*p.signs[i]*wrong, row)
		for j, x := range row {
			p.diagonal[j] += curvature * x * x
		}
		p.diagonal[p.dim] += curvature
	}
	return floats.Norm(p.gradient, 2)
}

// newtonDirection solves Hessian·direction = −gradient to the given relative
// residual.
func (p *logisticProblem) newtonDirection(ctx context.Context, accuracy float64) ([]float64, error) {
	size := p.dim + 1
	direction, product := make([]float64, size), make([]float64, size)
	residual := floats.ScaleTo(make([]float64, size), -1, p.gradient)
	scaled := floats.DivTo(make([]float64, size), residual, p.diagonal)
	search := append([]float64(nil), scaled...)
	energy := floats.Dot(residual, scaled)
	goal := accuracy * accuracy * energy
	for step := 0; step < 2*size+10 && energy > goal; step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copy(product, search)
		product[p.dim] = 0
		for i, row := range p.rows {
			p.add(product, p.curvatures[i]*p.dot(search, row), row)
		}
		curvature := floats.Dot(search, product)
		if !(curvature > 0) {
			break
		}
		floats.AddScaled(direction, energy/curvature, search)
		floats.AddScaled(residual, -energy/curvature, product)
		previous := energy
		energy = floats.Dot(residual, floats.DivTo(scaled, residual, p.diagonal))
		floats.AddScaledTo(search, scaled, energy/previous, search)
	}
	return direction, nil
}

// descend moves along direction, and reports whether any step lowered the loss.
func (p *logisticProblem) descend(direction []float64) bool {
	shifts := make([]float64, len(p.rows))
	for i, row := range p.rows {
		shifts[i] = p.dot(direction, row)
	}
	w, d := p.weights[:p.dim], direction[:p.dim]
	descent := floats.Dot(p.gradient, direction)
	for step := 1.0; step >= minStep; step /= 2 {
		change := step*floats.Dot(w, d) + step*step*floats.Dot(d, d)/2
		for i, score := range p.scores {
			change += p.costs[i] * (softplus(-p.signs[i]*(score+step*shifts[i])) - softplus(-p.signs[i]*score))
		}
		if change < armijo*step*descent {
			floats.AddScaled(p.weights, step, direction)
			floats.AddScaled(p.scores, step, shifts)
			return true
		}
	}
	return false
}
