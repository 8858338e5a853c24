package part

import (
	"context"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
)

const fragmentKind = "ancillary text"

func init() { register(fragmentKind, (*decoder).fragment) }

// A Fragment is the ancillary text classifier of Filice and Moschitti (2016). It scores
// a pair by the material that only one text has, and abstains if there is none.
type Fragment struct {
	kernel     TreeKernel
	classifier *atf.Classifier
}

var (
	_ Explainer              = (*Fragment)(nil)
	_ learn.Abstainer[*Pair] = (*Fragment)(nil)
)

// Classifier returns the classifier of sentences that f applies.
func (f *Fragment) Classifier() *atf.Classifier { return f.classifier }

// Kind returns "ancillary text".
func (*Fragment) Kind() string { return fragmentKind }

// TryScore is positive if the pair's fragment seems ancillary, and false if it has none.
func (f *Fragment) TryScore(p *Pair) (float64, bool) { return f.classifier.TryScore(p.Sentences()) }

// Score is [Fragment.TryScore] with 0 for a pair that has no fragment.
func (f *Fragment) Score(p *Pair) float64 { return f.classifier.Score(p.Sentences()) }

// Explain gives the whole score as one share.
func (f *Fragment) Explain(p *Pair) Account {
	return opaque(fragmentKind, "how far the material that only one text has seems to leave the meaning alone", f.Score(p))
}

func (f *Fragment) encode(e *encoder) {
	e.String(fragmentKind)
	e.treeKernel(f.kernel)
	e.Int(*f.classifier.Settings().Tau)
	e.fail(f.classifier.Model().Save(e, shallowCodec))
}

func (d *decoder) fragment() *Fragment {
	k, sptk := d.treeKernel()
	tau := d.Int()
	if d.Err() != nil {
		return nil
	}
	model, err := svm.LoadModel(d.Decoder, sptk, shallowCodec)
	d.Fail(err)
	return &Fragment{k, atf.NewClassifier(model, atf.Settings{Tau: &tau})}
}

// FragmentSettings control [FragmentLearner].
type FragmentSettings struct {
	Settings
	// C is the SVM's cost, 1 by default.
	C         float64
	Kernel    TreeKernel
	Fragments atf.Settings
}

// FragmentLearner learns a *[Fragment], which holds training fragments as trees. Its
// error wraps learn.ErrOneClass unless there are fragments of both kinds.
func FragmentLearner(s FragmentSettings) Learner {
	k := s.Kernel.complete()
	return learn.LearnerFunc[*Pair](func(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
		if err := checkPairs(pairs); err != nil {
			return nil, err
		}
		sptk, err := k.sptk(pairs[0].a.Vectors())
		if err != nil {
			return nil, err
		}
		sentences := make([]text.Pair, len(pairs))
		for i, p := range pairs {
			sentences[i] = p.Sentences()
		}
		classifier, err := atf.Train(ctx, sptk, sentences, labels, atf.TrainSettings{Fragments: s.Fragments, SVM: s.svm(s.C)})
		if err != nil {
			return nil, err
		}
		return &Fragment{k, classifier}, nil
	})
}
