package part

import (
	"cmp"
	"context"
	"math"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

const gaussianKind = "Gaussian kernel"

func init() { register(gaussianKind, (*decoder).gaussian) }

// gaussian is an SVM with the kernel exp(−gamma·‖x−y‖²) on the scaled features.
type gaussian struct {
	scale learn.Standardizer
	gamma float64
	model *svm.Model[[]float64]
}

var _ Explainer = (*gaussian)(nil)

func (*gaussian) Kind() string { return gaussianKind }

func (g *gaussian) Score(p *Pair) float64 {
	if len(p.row) != len(g.scale.Mean) {
		return math.NaN()
	}
	return g.model.Score(g.scale.Append(nil, p.row))
}

func (g *gaussian) Explain(p *Pair) Account {
	return opaque(gaussianKind, "how far the pair's features are like those of the training paraphrases", g.Score(p))
}

func (g *gaussian) encode(e *encoder) {
	e.String(gaussianKind)
	e.scale(g.scale)
	e.Float(g.gamma)
	e.fail(g.model.Save(e, svm.RowCodec[[]float64]{}))
}

func (d *decoder) gaussian() *gaussian {
	scale, gamma := d.scale(d.Features), d.Float()
	model, err := svm.LoadModel(d.Decoder, kernel.RBF(gamma), svm.RowCodec[[]float64]{})
	d.Fail(err)
	return &gaussian{scale, gamma, model}
}

// GaussianSettings control [GaussianLearner].
type GaussianSettings struct {
	Settings
	// C is the SVM's cost, 1 by default.
	C float64
	// Gamma is the kernel's. The default is 1/(2·features), which gives two typical
	// pairs a kernel value of 1/e.
	Gamma float64
}

// GaussianLearner learns an SVM with a Gaussian kernel on the standardised features.
// Its fits to one set share their kernel values.
func GaussianLearner(s GaussianSettings) Learner {
	return sharer(func(ctx context.Context, pairs []*Pair) (fitter, error) {
		v, err := newView(pairs, false)
		if err != nil {
			return nil, err
		}
		gamma := cmp.Or(s.Gamma, 1/float64(max(v.width(), 1))/2)
		k, err := kernel.Precompute(ctx, kernel.RBF(gamma), v.rows, s.kernel("feature kernel"))
		if err != nil {
			return nil, err
		}
		return kernelFitter(k, s.svm(s.C), func(m *svm.Model[int]) (Classifier, error) {
			model, err := svm.NewModel(kernel.RBF(gamma), learn.Subset(v.rows, m.Support()), m.Coefficients(), m.Bias())
			return &gaussian{v.scale, gamma, model}, err
		}), nil
	})
}
