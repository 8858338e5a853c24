package svm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
)

// Row is a vector of features, dense or sparse.
type Row interface{ []float64 | sparse.Vector }

// Loss is what a linear model pays for an item whose margin y·score is below 1.
type Loss int

// The losses.
const (
	SquaredHinge Loss = iota // (1 − margin)², as in LIBLINEAR's solver 1
	Hinge                    // 1 − margin, as in its solver 3 and in Train
)

// LinearSettings controls [TrainLinear].
type LinearSettings struct {
	// C, PositiveWeight, NegativeWeight and Balanced are as in [Settings].
	C                              float64
	PositiveWeight, NegativeWeight float64
	Balanced                       bool
	// Loss defaults to SquaredHinge, which converges sooner.
	Loss Loss
	// BiasScale is the value of the constant feature whose weight gives the
	// bias. That weight is penalised like any other, so a larger scale frees
	// the bias, and 0 removes it. The default is 1.
	BiasScale *float64
	// Tolerance is the largest projected gradient that may remain, and the
	// largest difference between two. The default is 0.01, a tenth of
	// LIBLINEAR's, so that the seed hardly matters.
	Tolerance float64
	// MaxIterations bounds the passes over the rows, 1000 by default.
	MaxIterations int
	// Seed chooses the order in which rows are visited.
	Seed uint64
	// Progress, if not nil, is told an estimate of the share of work done.
	Progress func(done, total int)
}

// Linear is a linear classifier: Score(x) = weights·x + bias.
type Linear[R Row] struct {
	weights sparse.Vector // of a sparse model
	dense   []float64     // of a dense model; or a copy for quick access, unless too long
	bias    float64
	report  Report
}

// TrainLinear minimises ½‖w‖² + C·Σ loss(y·w·x) over the rows, with y = ±1.
//
// It uses dual coordinate descent with shrinking (Hsieh, Chang, Lin, Keerthi
// and Sundararajan 2008). A pass takes time proportional to the stored entries,
// however large their indexes. Features on very different scales need many
// passes; see learn.Standardize. Reaching MaxIterations is not an error; see
// [Linear.Report].
func TrainLinear[R Row](ctx context.Context, rows []R, ys []bool, s LinearSettings) (*Linear[R], error) {
	if s.BiasScale == nil {
		s.BiasScale = new(1.0)
	}
	if s.Loss != SquaredHinge && s.Loss != Hinge {
		return nil, fmt.Errorf("svm: Loss %d is neither SquaredHinge nor Hinge", s.Loss)
	}
	if !(*s.BiasScale >= 0 && finite(*s.BiasScale)) {
		return nil, fmt.Errorf("svm: BiasScale is %v; it must be finite and not negative", *s.BiasScale)
	}
	err := cmp.Or(checkSetting("Tolerance", s.Tolerance), checkSetting("MaxIterations", s.MaxIterations), learn.CheckLabels(len(rows), ys), ctx.Err())
	if err != nil {
		return nil, err
	}
	c, err := classCosts(ys, s.C, s.PositiveWeight, s.NegativeWeight, s.Balanced)
	if err != nil {
		return nil, err
	}
	data, err := newDesign(rows)
	if err != nil {
		return nil, err
	}
	solver := newDescent(data, ys, c, s)
	report, err := solver.solve(ctx, s)
	if err != nil {
		return nil, err
	}
	m := &Linear[R]{dense: solver.weights, bias: solver.bias, report: report}
	if data.sparse != nil {
		m.setSparse(data.originalColumns(solver.weights))
	}
	return m, nil
}

// LinearLearner returns a learner that calls [TrainLinear], without Progress
// since fits may overlap. Its classifiers have type *[Linear][R].
func LinearLearner[R Row](s LinearSettings) learn.Learner[R] {
	s.Progress = nil
	return learn.LearnerFunc[R](func(ctx context.Context, rows []R, ys []bool) (learn.Classifier[R], error) {
		m, err := TrainLinear(ctx, rows, ys, s)
		if err != nil {
			return nil, err
		}
		return m, nil
	})
}

// NewLinear assembles a model from a copy of weights and a bias.
func NewLinear[R Row](weights R, bias float64) (*Linear[R], error) {
	m := &Linear[R]{bias: bias}
	switch w := any(weights).(type) {
	case []float64:
		m.dense = slices.Clone(w)
	case sparse.Vector:
		if err := w.Validate(); err != nil {
			return nil, fmt.Errorf("svm: the weights: %w", err)
		}
		m.setSparse(cloneVector(w))
	}
	if err := checkParameters("weight", m.dense, bias); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Linear[R]) setSparse(weights sparse.Vector) {
	m.weights, m.dense = weights, nil
	if compact(lastIndex(weights), len(weights.Values)) {
		m.dense = make([]float64, weights.Dim())
		weights.AddTo(m.dense, 1)
	}
}

// Score is positive when x belongs to the positive class. It is NaN for a dense
// row of the wrong length and for an invalid sparse one. A sparse feature that
// training never saw has weight 0.
func (m *Linear[R]) Score(x R) float64 {
	switch row := any(x).(type) {
	case []float64:
		if len(row) == len(m.dense) {
			return floats.Dot(m.dense, row) + m.bias
		}
	case sparse.Vector:
		if row.Validate() == nil {
			return m.dotSparse(row) + m.bias
		}
	}
	return math.NaN()
}

func (m *Linear[R]) dotSparse(row sparse.Vector) float64 {
	if m.dense != nil {
		return row.DotDense(m.dense)
	}
	var sum float64
	for k, i := range row.Indexes {
		sum += row.Values[k] * m.weights.At(int(i))
	}
	return sum
}

// Weights returns a copy of the weights, in the form of a row.
func (m *Linear[R]) Weights() R {
	var weights R
	switch w := any(&weights).(type) {
	case *[]float64:
		*w = slices.Clone(m.dense)
	case *sparse.Vector:
		*w = cloneVector(m.weights)
	}
	return weights
}

// Bias returns the constant term of the score.
func (m *Linear[R]) Bias() float64 { return m.bias }

// Report says how training went.
func (m *Linear[R]) Report() Report { return m.report }

func cloneVector(v sparse.Vector) sparse.Vector {
	return sparse.Vector{Indexes: slices.Clone(v.Indexes), Values: slices.Clone(v.Values)}
}
