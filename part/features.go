package part

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
)

const featuresKind = "features"

func init() {
	register(featuresKind, func(d *decoder) *Features { return &Features{d.rowClassifier(d.Features)} })
	// Version 1 of the model file has trees under their own kind.
	register(forestKind, func(d *decoder) *Features { return &Features{d.forest(d.Features)} })
}

// Features applies a classifier of rows to a pair's features. A *boost.Forest, a
// *learn.Logistic, a *svm.Linear and a *[Corrected] are explained and saved; any other is saved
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
	if base, shares := attribute(f.Model, p.row); shares != nil {
		return Account{Base: base, Features: shares}
	}
	return opaque(f.Kind(), "the score of this classifier of the features", f.Score(p))
}

func (f *Features) encode(e *encoder) {
	e.String(featuresKind)
	e.rowClassifier(f.Model)
}
