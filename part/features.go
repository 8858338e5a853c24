package part

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/svm"
)

// The kinds of classifier of rows. The first two are also kinds of part.
const (
	featuresKind = "features"
	forestKind   = "boosted trees"
	sumKind      = "weighted sum"
)

func init() {
	register(featuresKind, func(d *decoder) *Features { return &Features{d.rowClassifier(d.Features)} })
	register(forestKind, func(d *decoder) *Features { return &Features{d.forest(d.Features)} })
}

// Features applies a classifier of rows to a pair's features. A *boost.Forest, a
// *learn.Logistic and a *svm.Linear are explained and saved; any other is saved
// through [NewRowCodec].
type Features struct {
	Model learn.Classifier[[]float64]
}

var _ Explainer = (*Features)(nil)

// FeatureLearner learns a *[Features] with any learner of rows, such as boost.Learner.
func FeatureLearner(l learn.Learner[[]float64]) Learner {
	return learn.LearnerFunc[*Pair](func(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
		if err := checkPairs(pairs); err != nil {
			return nil, err
		}
		m, err := l.Fit(ctx, rowsOf(pairs), labels)
		if err != nil {
			return nil, err
		}
		return &Features{m}, nil
	})
}

// Kind names the model.
func (f *Features) Kind() string {
	if _, ok := f.Model.(*boost.Forest); ok {
		return forestKind
	}
	if _, ok := asSum(f.Model); ok {
		return linearKind
	}
	return fmt.Sprintf("%T", f.Model)
}

// Score returns the model's score of the pair's features.
func (f *Features) Score(p *Pair) float64 { return f.Model.Score(p.row) }

// Explain gives each feature its share, if the model is of a kind that can say.
func (f *Features) Explain(p *Pair) Account {
	if forest, ok := f.Model.(*boost.Forest); ok {
		expected, shares := forest.Attribute(p.row)
		return Account{Base: expected, Features: shares}
	}
	sum, ok := asSum(f.Model)
	if !ok || len(sum.Weights) != len(p.row) {
		return opaque(f.Kind(), "the score of this classifier of the features", f.Score(p))
	}
	terms := make([]float64, len(p.row))
	for i, x := range p.row {
		terms[i] = sum.Weights[i] * x
	}
	return Account{Base: sum.Bias, Features: terms}
}

// asSum returns the weights of a linear model.
func asSum(c learn.Classifier[[]float64]) (*learn.Logistic, bool) {
	switch c := c.(type) {
	case *learn.Logistic:
		return c, true
	case *svm.Linear[[]float64]:
		return &learn.Logistic{Weights: c.Weights(), Bias: c.Bias()}, true
	}
	return nil, false
}

func (f *Features) encode(e *encoder) {
	e.String(featuresKind)
	e.rowClassifier(f.Model)
}

func (e *encoder) rowClassifier(c learn.Classifier[[]float64]) {
	if forest, ok := c.(*boost.Forest); ok {
		e.String(forestKind)
		e.forest(forest)
	} else if sum, ok := asSum(c); ok {
		e.String(sumKind)
		e.Floats(sum.Weights)
		e.Float(sum.Bias)
	} else if !encodeOwn(e, c, Codec.forRows) {
		e.fail(fmt.Errorf("part: no Codec was given for the classifier of type %T", c))
	}
}

func (d *decoder) rowClassifier(width int) learn.Classifier[[]float64] {
	kind := d.String()
	switch kind {
	case forestKind:
		return d.forest(width)
	case sumKind:
		sum := &learn.Logistic{Weights: d.Floats(), Bias: d.Float()}
		d.Check(len(sum.Weights) == width, "a sum does not have one weight for each input")
		return sum
	}
	return decodeOwn(d, kind, Codec.forRows)
}

func (e *encoder) forest(f *boost.Forest) {
	data, err := f.AppendBinary(nil)
	e.fail(err)
	_, err = e.Write(data)
	e.fail(err)
}

func (d *decoder) forest(width int) *boost.Forest {
	f, size, err := boost.Decode(d.Rest(), width)
	d.Fail(err)
	d.Skip(size)
	return f
}
