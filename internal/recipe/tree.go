package recipe

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

const treeKind = "tree kernel"

// treeSettings are those of a normalised SPTK whose words are compared within their
// part of speech, and of the softmax over it. A model keeps its own, so that it does
// not depend on package kernel's defaults.
type treeSettings struct{ lambda, mu, terminal, threshold, sharpness float64 }

// paperSettings are KeLP's defaults, which Filice and Moschitti (2016) use.
var paperSettings = treeSettings{lambda: 0.4, mu: 0.4, terminal: 1, threshold: 0.01, sharpness: 100}

func (s treeSettings) sptk(vectors *wordvec.Vectors) (kernel.Kernel[*tree.Tree], error) {
	k, err := kernel.NewSPTK(kernel.SPTKSettings{
		Lambda: s.lambda, Mu: s.mu, Terminal: s.terminal, Threshold: &s.threshold, Lexical: kernel.LeafPOS, Vectors: vectors,
	})
	if err != nil {
		return nil, err
	}
	return kernel.Normalize(k), nil
}

func (s treeSettings) smk(sptk kernel.Kernel[*tree.Tree]) kernel.Kernel[[2]*tree.Tree] {
	return kernel.SMK(sptk, kernel.SMKSettings{Sharpness: s.sharpness})
}

func (s treeSettings) encode(e *wire.Encoder) {
	for _, v := range []float64{s.lambda, s.mu, s.terminal, s.threshold, s.sharpness} {
		e.Float(v)
	}
}

func (d *partDecoder) sptk() (treeSettings, kernel.Kernel[*tree.Tree]) {
	s := treeSettings{d.Float(), d.Float(), d.Float(), d.Float(), d.Float()}
	k, err := s.sptk(d.vectors)
	d.Fail(err)
	return s, k
}

// shallowCodec saves shallow trees. Their size was limited when they were made.
var shallowCodec = tree.Codec{MaxNodes: math.MaxInt32, MaxDepth: 4}

type pairCodec struct{}

func (pairCodec) Marshal(pair [2]*tree.Tree) ([]byte, error) {
	var e wire.Encoder
	for _, t := range pair {
		data, err := shallowCodec.Marshal(t)
		if err != nil {
			return nil, err
		}
		e.Bytes(data)
	}
	return e.Payload(), nil
}

func (pairCodec) Unmarshal(data []byte) (pair [2]*tree.Tree, err error) {
	d := wire.NewDecoder(data)
	for i := range pair {
		pair[i], err = shallowCodec.Unmarshal(d.Bytes())
		d.Fail(err)
	}
	return pair, d.Finish()
}

// A treePart is an SVM whose kernel is SMK on marked shallow trees plus a linear
// kernel on the features. The linear share of the support vectors is summed into
// one vector of weights, and the trees are scored through their index.
type treePart struct {
	settings treeSettings
	trees    *svm.Model[[2]*tree.Tree] // With no bias.
	linear   *linearPart
}

func (*treePart) kind() string { return treeKind }

func (t *treePart) score(p *Pair) (float64, bool) {
	score, _ := t.linear.score(p)
	return score + t.trees.Score(p.trees()), true
}

func (t *treePart) weigh(p *Pair, weight float64, a *account) {
	t.linear.weigh(p, weight, a)
	a.add(treeKind, t.trees.Score(p.trees()), weight)
}

func (t *treePart) encode(e *wire.Encoder) error {
	t.settings.encode(e)
	if err := t.trees.Save(e, pairCodec{}); err != nil {
		return err
	}
	return t.linear.encode(e)
}

func (d *partDecoder) tree() part {
	settings, sptk := d.sptk()
	if d.Err() != nil {
		return nil
	}
	trees, err := svm.LoadModel(d.Decoder, settings.smk(sptk), pairCodec{})
	d.Fail(err)
	return &treePart{settings, trees, d.linear()}
}

// treeSVM learns a treePart with C = 1, the linear kernel on v counting
// linearWeight times. Every fit shares one store of kernel values.
func (t *training) treeSVM(ctx context.Context, v view, linearWeight float64) (learner, error) {
	sptk, err := paperSettings.sptk(t.Vectors)
	if err != nil {
		return nil, err
	}
	trees := make([][2]*tree.Tree, len(t.pairs))
	for i, p := range t.pairs {
		trees[i] = p.trees()
	}
	smk := paperSettings.smk(sptk)
	k := kernel.Project(smk, func(i int) [2]*tree.Tree { return trees[i] })
	if len(t.model.features) > 0 {
		k = kernel.Sum(k, kernel.Scale(kernel.Project(kernel.Linear(), func(i int) []float64 { return v.rows[i] }), linearWeight))
	}
	if k, err = kernel.Precompute(ctx, k, t.items, t.kernelSettings("kernel matrix")); err != nil {
		return nil, err
	}
	return t.kernelSVM(k, func(m *svm.Model[int]) (part, error) {
		linear := &linearPart{v.scale, make([]float64, len(t.model.features)), m.Bias()}
		support, coefficients := m.Support(), m.Coefficients()
		for i, item := range support {
			floats.AddScaled(linear.weights, linearWeight*coefficients[i], v.rows[item])
		}
		model, err := svm.NewModel(smk, learn.Subset(trees, support), coefficients, 0)
		return &treePart{paperSettings, model, linear}, err
	}), nil
}
