package recipe

import (
	"context"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

const rbfKind = "Gaussian kernel"

// An rbfPart is an SVM with a Gaussian kernel on the scaled features.
type rbfPart struct {
	scale learn.Standardizer
	gamma float64
	model *svm.Model[[]float64]
}

func (*rbfPart) kind() string { return rbfKind }

func (r *rbfPart) score(p *Pair) (float64, bool) {
	return r.model.Score(r.scale.Append(nil, p.row)), true
}

func (r *rbfPart) weigh(p *Pair, weight float64, a *account) {
	score, _ := r.score(p)
	a.add(rbfKind, score, weight)
}

func (r *rbfPart) encode(e *wire.Encoder) error {
	encodeScale(e, r.scale)
	e.Float(r.gamma)
	return r.model.Save(e, svm.RowCodec[[]float64]{})
}

func (d *partDecoder) rbf() part {
	scale, gamma := d.scale(), d.Float()
	model, err := svm.LoadModel(d.Decoder, kernel.RBF(gamma), svm.RowCodec[[]float64]{})
	d.Fail(err)
	return &rbfPart{scale, gamma, model}
}

// rbfSVM learns an rbfPart with C = 1.
func (t *training) rbfSVM(ctx context.Context, v view, gamma float64) (learner, error) {
	k, err := kernel.Precompute(ctx, kernel.RBF(gamma), v.rows, t.kernelSettings("feature kernel"))
	if err != nil {
		return nil, err
	}
	return t.kernelSVM(k, func(m *svm.Model[int]) (part, error) {
		model, err := svm.NewModel(kernel.RBF(gamma), learn.Subset(v.rows, m.Support()), m.Coefficients(), m.Bias())
		return &rbfPart{v.scale, gamma, model}, err
	}), nil
}
