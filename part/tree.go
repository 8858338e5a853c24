package part

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
)

const treeKind = "tree kernel"

func init() { register(treeKind, (*decoder).tree) }

// treeSVM is an SVM whose kernel is SMK on marked shallow trees plus a linear kernel
// on the features. The linear share of the support vectors is summed into one vector
// of weights, and the trees are scored through their index.
type treeSVM struct {
	kernel TreeKernel
	trees  *svm.Model[[2]*tree.Tree] // with no bias
	linear *Linear
}

var _ Explainer = (*treeSVM)(nil)

func (*treeSVM) Kind() string { return treeKind }

func (t *treeSVM) Score(p *Pair) float64 { return t.linear.Score(p) + t.treeScore(p) }

// treeScore is the trees' share of the score. With a Lambda near 1, the kernel of a very
// long text with itself overflows. Its normalised kernel with every support tree is then
// as good as 0, and since the coefficients sum to 0, so is the share.
func (t *treeSVM) treeScore(p *Pair) float64 {
	score := t.trees.Score(p.Trees())
	if math.IsNaN(score) {
		return 0
	}
	return score
}

func (t *treeSVM) Explain(p *Pair) Account {
	a := t.linear.Explain(p)
	a.Add(1, opaque(treeKind, "how far the pair's syntax is like that of the training paraphrases", t.treeScore(p)))
	return a
}

func (t *treeSVM) encode(e *encoder) {
	e.String(treeKind)
	e.treeKernel(t.kernel)
	e.fail(t.trees.Save(e, pairCodec{}))
	e.linear(t.linear)
}

func (d *decoder) tree() *treeSVM {
	k, sptk := d.treeKernel()
	if d.Err() != nil {
		return nil
	}
	trees, err := svm.LoadModel(d.Decoder, k.smk(sptk), pairCodec{})
	d.Fail(err)
	return &treeSVM{k, trees, d.linear()}
}

// A FeatureUse says whether, and how, a kernel takes in the features.
type FeatureUse int

// The uses of the features.
const (
	// NoFeatures leaves them out.
	NoFeatures FeatureUse = iota
	// RawFeatures adds their dot product, as Filice and Moschitti's SMK+LK does.
	RawFeatures
	// StandardFeatures adds the mean product of the standardised features.
	StandardFeatures
)

// TreeSettings control [TreeLearner].
type TreeSettings struct {
	Settings
	// C is the SVM's cost, 1 by default.
	C        float64
	Kernel   TreeKernel
	Features FeatureUse
}

// TreeLearner learns an SVM with the softmax kernel (SMK) of Filice and Moschitti
// (2016) over [Pair.Trees]. Its fits to one set share their kernel values. Its
// classifiers hold training sentences as trees.
func TreeLearner(s TreeSettings) Learner {
	s.Kernel = s.Kernel.complete()
	return sharer(func(ctx context.Context, pairs []*Pair) (fitter, error) {
		sptk, err := s.Kernel.sptk(pairs[0].a.Vectors())
		if err != nil {
			return nil, err
		}
		v, err := newView(pairs, s.Features != StandardFeatures)
		if err != nil {
			return nil, err
		}
		trees, items := make([][2]*tree.Tree, len(pairs)), make([]int, len(pairs))
		for i, p := range pairs {
			trees[i], items[i] = p.Trees(), i
		}

		smk, weight := s.Kernel.smk(sptk), s.Features.weight(v.width())
		k := kernel.Project(smk, func(i int) [2]*tree.Tree { return trees[i] })
		if weight > 0 {
			k = kernel.Sum(k, kernel.Scale(kernel.Project(kernel.Linear(), func(i int) []float64 { return v.rows[i] }), weight))
		}
		if k, err = kernel.Precompute(ctx, k, items, s.kernel("kernel matrix")); err != nil {
			return nil, err
		}

		return kernelFitter(k, s.svm(s.C), func(m *svm.Model[int]) (Classifier, error) {
			linear := &Linear{v.scale, learn.Logistic{Weights: make([]float64, v.width()), Bias: m.Bias()}}
			support, coefficients := m.Support(), m.Coefficients()
			for i, item := range support {
				floats.AddScaled(linear.Model.Weights, weight*coefficients[i], v.rows[item])
			}
			model, err := svm.NewModel(smk, learn.Subset(trees, support), coefficients, 0)
			return &treeSVM{s.Kernel, model, linear}, err
		}), nil
	})
}

// weight is the factor of the linear kernel on so many features.
func (u FeatureUse) weight(width int) float64 {
	switch {
	case u == NoFeatures || width == 0:
		return 0
	case u == StandardFeatures:
		return 1 / float64(width)
	}
	return 1
}
