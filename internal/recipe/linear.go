package recipe

import (
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

const (
	linearKind = "linear"
	// clip bounds a standardised feature, in deviations.
	clip = 5
)

// A linearPart is a weighted sum of scaled features.
type linearPart struct {
	scale   learn.Standardizer
	weights []float64
	bias    float64
}

func (*linearPart) kind() string { return linearKind }

func (l *linearPart) score(p *Pair) (float64, bool) {
	score := l.bias
	for i, x := range l.scale.Append(nil, p.row) {
		score += l.weights[i] * x
	}
	return score, true
}

func (l *linearPart) weigh(p *Pair, weight float64, a *account) {
	a.base += weight * l.bias
	for i, x := range l.scale.Append(nil, p.row) {
		a.features[i] += weight * l.weights[i] * x
	}
}

func (l *linearPart) encode(e *wire.Encoder) error {
	encodeScale(e, l.scale)
	e.Floats(l.weights)
	e.Float(l.bias)
	return nil
}

func (d *partDecoder) linear() *linearPart {
	return &linearPart{d.scale(), d.perFeature(), d.Float()}
}

func encodeScale(e *wire.Encoder, s learn.Standardizer) {
	e.Floats(s.Mean)
	e.Floats(s.Scale)
	e.Float(s.Clip)
}

func (d *partDecoder) scale() learn.Standardizer {
	return learn.Standardizer{Mean: d.perFeature(), Scale: d.perFeature(), Clip: d.Float()}
}

func (d *partDecoder) perFeature() []float64 {
	values := d.Floats()
	d.Check(len(values) == d.width, "a part does not have one value for each feature")
	return values
}

// A view is the features of all the training pairs on one scale. Scaling uses no
// label, so folds share it.
type view struct {
	scale learn.Standardizer
	rows  [][]float64
}

func (t *training) view(scale learn.Standardizer) view {
	v := view{scale, make([][]float64, len(t.pairs))}
	for i, p := range t.pairs {
		v.rows[i] = scale.Append(nil, p.row)
	}
	return v
}

// unscaled leaves the features as they are, as Filice and Moschitti do.
func (t *training) unscaled() view {
	width := len(t.model.features)
	return t.view(learn.Standardizer{Mean: make([]float64, width), Scale: slices.Repeat([]float64{1}, width)})
}

func (t *training) standardized() (view, error) {
	scale, err := learn.Standardize(t.unscaled().rows, clip)
	if err != nil {
		return view{}, err
	}
	return t.view(scale), nil
}

// linearSVM learns a linearPart with the hinge loss and C = 1.
func (t *training) linearSVM(v view) learner {
	return t.learner(func(ctx context.Context, items []int, labels []bool) (part, error) {
		m, err := svm.TrainLinear(ctx, learn.Subset(v.rows, items), labels, svm.LinearSettings{Loss: svm.Hinge, Seed: t.Seed})
		if err != nil {
			return nil, err
		}
		return &linearPart{v.scale, m.Weights(), m.Bias()}, nil
	})
}
