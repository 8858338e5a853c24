package part

import (
	"context"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

const linearKind = "linear"

func init() { register(linearKind, (*decoder).linear) }

// A Linear is a weighted sum of scaled features. Do not change one that is in use.
type Linear struct {
	Scale learn.Standardizer
	Model learn.Logistic
}

var _ Explainer = (*Linear)(nil)

// Kind returns "linear".
func (*Linear) Kind() string { return linearKind }

// Score returns the sum, or NaN if p has another number of features.
func (l *Linear) Score(p *Pair) float64 {
	if len(p.row) != len(l.Scale.Mean) {
		return math.NaN()
	}
	return l.Model.Score(l.Scale.Append(make([]float64, 0, len(p.row)), p.row))
}

// Explain gives each feature its term of the sum.
func (l *Linear) Explain(p *Pair) Account {
	terms := l.Scale.Append(make([]float64, 0, len(p.row)), p.row)
	for i, weight := range l.Model.Weights {
		terms[i] *= weight
	}
	return Account{Base: l.Model.Bias, Features: terms}
}

func (l *Linear) encode(e *encoder) {
	e.String(linearKind)
	e.linear(l)
}

func (e *encoder) linear(l *Linear) {
	e.scale(l.Scale)
	e.sum(&l.Model)
}

func (d *decoder) linear() *Linear {
	return &Linear{d.scale(d.Features), *d.sum(d.Features)}
}

func (e *encoder) scale(s learn.Standardizer) {
	e.Floats(s.Mean)
	e.Floats(s.Scale)
	e.Float(s.Clip)
}

func (d *decoder) scale(width int) learn.Standardizer {
	return learn.Standardizer{Mean: d.perInput(width), Scale: d.perInput(width), Clip: d.Float()}
}

// clip bounds a standardised feature, in deviations.
const clip = 5

// A view is the features of a set of pairs on one scale. Scaling uses no label, so
// folds share it.
type view struct {
	scale learn.Standardizer
	rows  [][]float64
}

func (v view) width() int { return len(v.scale.Mean) }

// newView standardises the features, unless they are wanted raw.
func newView(pairs []*Pair, raw bool) (view, error) {
	rows := rowsOf(pairs)
	width := len(rows[0])
	if raw {
		return view{learn.Standardizer{Mean: make([]float64, width), Scale: slices.Repeat([]float64{1}, width)}, rows}, nil
	}

	scale, err := learn.Standardize(rows, clip)
	if err != nil {
		return view{}, err
	}
	for i, row := range rows {
		rows[i] = scale.Append(make([]float64, 0, width), row)
	}
	return view{scale, rows}, nil
}

// LinearSettings control [LinearLearner].
type LinearSettings struct {
	Settings
	// C is the SVM's cost, 1 by default.
	C float64
	// Raw leaves the features as they are, as Filice and Moschitti (2016) do.
	// Otherwise they are standardised, and clipped at five deviations.
	Raw bool
}

// LinearLearner learns a *[Linear] by a linear SVM with the hinge loss.
func LinearLearner(s LinearSettings) Learner {
	return sharer(func(_ context.Context, pairs []*Pair) (fitter, error) {
		v, err := newView(pairs, s.Raw)
		return func(ctx context.Context, items []int, labels []bool) (fit, error) {
			m, err := svm.TrainLinear(ctx, learn.Subset(v.rows, items), labels, svm.LinearSettings{C: s.C, Loss: svm.Hinge, Seed: s.Seed})
			if err != nil {
				return fit{}, err
			}
			return ready(&Linear{v.scale, learn.Logistic{Weights: m.Weights(), Bias: m.Bias()}}), nil
		}, err
	})
}
