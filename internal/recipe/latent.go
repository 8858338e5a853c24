package recipe

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/tfkld"
)

const latentKind = "TF-KLD"

// A latentPart is a linear SVM on the texts' TF-KLD latent vectors, and on either
// all the features or none. A model has at most one.
type latentPart struct{ model *tfkld.Model }

func (*latentPart) kind() string { return latentKind }

func (l *latentPart) inputs(p *Pair) (a, b, extra []float64) {
	if a, b = p.a.latent, p.b.latent; a == nil { // The texts are those of training.
		a, b = l.model.Space().Embed(p.a.Sentence()), l.model.Space().Embed(p.b.Sentence())
	}
	return a, b, p.row[:l.model.Extras()]
}

func (l *latentPart) score(p *Pair) (float64, bool) { return l.model.ScoreVectors(l.inputs(p)), true }

func (l *latentPart) weigh(p *Pair, weight float64, a *account) {
	_, bias := l.model.Coefficients()
	shares, k := l.model.Contributions(l.inputs(p)), l.model.Space().K()
	a.base += weight * bias
	a.add("latent sum", floats.Sum(shares[:k]), weight)
	a.add("latent difference", floats.Sum(shares[k:2*k]), weight)
	floats.AddScaled(a.features[:l.model.Extras()], weight, shares[2*k:])
}

func (l *latentPart) encode(e *wire.Encoder) error { return l.model.Save(e) }

func (d *partDecoder) latent() part {
	model, err := tfkld.LoadModel(d.Decoder)
	if d.Fail(err); err == nil {
		d.Check(model.Extras() == 0 || model.Extras() == d.width, "the TF-KLD part has the wrong number of features")
	}
	return &latentPart{model}
}

// samples returns the items with their first width features.
func (t *training) samples(items []int, width int) []tfkld.Sample {
	samples := make([]tfkld.Sample, len(items))
	for i, p := range learn.Subset(t.pairs, items) {
		samples[i] = tfkld.Sample{Pair: p.sentences(), Extra: p.row[:width]}
	}
	return samples
}

// latentSVM learns a latentPart of k dimensions and cost c, without the features.
func (t *training) latentSVM(k int, c float64) learner {
	settings := tfkld.Settings{K: []int{k}, C: []float64{c}, Seed: t.Seed, Workers: t.Workers}
	return t.learner(func(ctx context.Context, items []int, labels []bool) (part, error) {
		model, err := settings.Fit(ctx, t.samples(items, 0), labels)
		if err != nil {
			return nil, err
		}
		return &latentPart{model.(*tfkld.Model)}, nil
	})
}
