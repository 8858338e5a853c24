package recipe

import (
	"context"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
)

const (
	fragmentKind = "ancillary text"
	paperTau     = 3
)

// A fragmentPart is the ancillary text classifier, with SPTK as in the paper.
type fragmentPart struct {
	settings   treeSettings
	tau        int
	classifier *atf.Classifier
}

func (*fragmentPart) kind() string { return fragmentKind }

func (f *fragmentPart) score(p *Pair) (float64, bool) { return f.classifier.TryScore(p.sentences()) }

func (f *fragmentPart) weigh(p *Pair, weight float64, a *account) {
	a.add(fragmentKind, f.classifier.Score(p.sentences()), weight)
}

func (f *fragmentPart) encode(e *wire.Encoder) error {
	f.settings.encode(e)
	e.Int(f.tau)
	return f.classifier.Model().Save(e, shallowCodec)
}

func (d *partDecoder) fragment() part {
	settings, sptk := d.sptk()
	tau := d.Int()
	if d.Err() != nil {
		return nil
	}
	model, err := svm.LoadModel(d.Decoder, sptk, shallowCodec)
	d.Fail(err)
	return &fragmentPart{settings, tau, atf.NewClassifier(model, atf.Settings{Tau: &tau})}
}

// fragmentSVM learns a fragmentPart with C = 1.
func (t *training) fragmentSVM() learner {
	return t.learner(func(ctx context.Context, items []int, labels []bool) (part, error) {
		sptk, err := paperSettings.sptk(t.Vectors)
		if err != nil {
			return nil, err
		}
		pairs := make([]text.Pair, len(items))
		for i, p := range learn.Subset(t.pairs, items) {
			pairs[i] = p.sentences()
		}
		settings := atf.TrainSettings{Fragments: atf.Settings{Tau: new(paperTau)}, SVM: t.svmSettings()}
		classifier, err := atf.Train(ctx, sptk, pairs, labels, settings)
		return &fragmentPart{paperSettings, paperTau, classifier}, err
	})
}
