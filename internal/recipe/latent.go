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

// trainLatent fits a latentPart to the items and their first width features.
func (t *training) trainLatent(ctx context.Context, items []int, labels []bool, width int, s tfkld.Settings) (part, tfkld.Selection, error) {
	samples := make([]tfkld.Sample, len(items))
	for i, p := range learn.Subset(t.pairs, items) {
		samples[i] = tfkld.Sample{Pair: p.sentences(), Extra: p.row[:width]}
	}
	s.Seed, s.Workers = t.Seed, t.Workers
	model, selection, err := tfkld.Train(ctx, samples, labels, s)
	return &latentPart{model}, selection, err
}
