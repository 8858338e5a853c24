package part

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tfkld"
)

const latentKind = "TF-KLD"

func init() { register(latentKind, (*decoder).latent) }

// latent is a linear SVM on the texts' TF-KLD latent vectors, and on either all the
// features or none.
type latent struct {
	heldOut
	model   *tfkld.Model
	vectors *feature.PerText[[]float64]
}

var (
	_ Explainer        = (*latent)(nil)
	_ Validated        = (*latent)(nil)
	_ feature.Preparer = (*latent)(nil)
)

func newLatent(model *tfkld.Model, h heldOut) *latent {
	embed := func(_ context.Context, s text.Sentence) ([]float64, error) { return model.Space().Embed(s), nil }
	return &latent{h, model, feature.NewPerText(text.NewStep(text.Identity{Name: latentKind}, embed))}
}

func (*latent) Kind() string { return latentKind }

func (l *latent) Work() []feature.Work { return []feature.Work{l.vectors} }

func (l *latent) inputs(p *Pair) (a, b, extra []float64) {
	// Embedding cannot fail.
	a, _ = l.vectors.Of(p.a)
	b, _ = l.vectors.Of(p.b)
	return a, b, p.row[:l.model.Extras()]
}

func (l *latent) Score(p *Pair) float64 {
	if len(p.row) < l.model.Extras() {
		return math.NaN()
	}
	return l.model.ScoreVectors(l.inputs(p))
}

func (l *latent) Explain(p *Pair) Account {
	_, bias := l.model.Coefficients()
	terms, k := l.model.Contributions(l.inputs(p)), l.model.Space().K()
	a := Account{Base: bias, Features: terms[2*k:]}
	a.Add(1, opaque("latent sum", "the weight of the latent topics that the two texts have", floats.Sum(terms[:k])))
	a.Add(1, opaque("latent difference", "the weight of the latent topics in which the texts differ", floats.Sum(terms[k:2*k])))
	return a
}

func (l *latent) encode(e *encoder) {
	e.String(latentKind)
	e.fail(l.model.Save(e))
}

func (d *decoder) latent() *latent {
	model, err := tfkld.LoadModel(d.Decoder)
	if err != nil {
		d.Fail(err)
		return nil
	}
	d.Check(model.Extras() == 0 || model.Extras() == d.Features, "the TF-KLD part has the wrong number of features")
	return newLatent(model, heldOut{})
}

// LatentSettings control [LatentLearner].
type LatentSettings struct {
	Settings
	// K and C list the lengths of latent vector and the costs to choose among; see
	// tfkld.Settings for the defaults. With one of each, nothing is held out.
	K []int
	C []float64
	// Features gives the SVM the pair's features too.
	Features bool
}

// LatentLearner learns the classifier of Ji and Eisenstein (2013): a linear SVM on the
// sum and difference of the texts' latent vectors. Its classifiers hold the training
// texts' words and pairs of words.
func LatentLearner(s LatentSettings) Learner {
	settings := tfkld.Settings{K: s.K, C: s.C, Seed: s.Seed, Workers: s.Workers}
	return learn.LearnerFunc[*Pair](func(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
		if err := checkPairs(pairs); err != nil {
			return nil, err
		}
		samples := make([]tfkld.Sample, len(pairs))
		for i, p := range pairs {
			samples[i].Pair = p.Sentences()
			if s.Features {
				samples[i].Extra = p.row
			}
		}

		if len(s.K) == 1 && len(s.C) == 1 {
			model, err := tfkld.Learner(settings).Fit(ctx, samples, labels)
			if err != nil {
				return nil, err
			}
			return newLatent(model.(*tfkld.Model), heldOut{}), nil
		}
		reporting := settings
		reporting.Progress = s.stage("factorising")
		model, selection, err := tfkld.Train(ctx, samples, labels, reporting)
		if err != nil {
			return nil, err
		}
		return newLatent(model, heldOut{selection.Scores, selection.Labels}), nil
	})
}
