package kernel

import (
	"context"
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase/tree"
)

// A Fragment is a piece of a tree that a tree kernel counts, with its weight.
type Fragment struct {
	// Tree is the fragment. Its leaves need not be leaves where it occurs.
	Tree   *tree.Tree
	Weight float64
}

// FragmentSettings configures the searches of [FragmentWeights].
type FragmentSettings struct {
	// Count is the most fragments to return. 0 means 10.
	Count int
	// Sign, if it is not 0, asks only for weights of that sign.
	Sign int
	// MaxCandidates limits the fragments that the search examines. 0 means five
	// million. With the default decays a search needs some tens of thousands.
	MaxCandidates int
}

const (
	defaultFragmentCount = 10
	defaultMaxCandidates = 5_000_000
)

// ErrNoFragments is wrapped by the error for a kernel whose values are not sums
// over fragments.
var ErrNoFragments = errors.New("only STK and PTK have fragments")

// FragmentWeights says what a model over STK or PTK has learned (Pighin and
// Moschitti, 2009). It is safe for concurrent use.
//
// Such a kernel is an inner product of vectors φ(x) with a component for each
// fragment f. That is the number of occurrences of f in x, times
//
//	STK: √(Lambda^productions), or √Lambda for a lone leaf under Leaves
//	PTK: √(Mu^nodes) Lambda^leaves
//
// In PTK an occurrence counts Lambda for each child that it skips, and √Terminal
// for each leaf of x. Normalize divides φ(x) by its length. The weight of f is its
// component of w = Σ coefficients[i] φ(support[i]), and the model's score is w·φ(x).
//
// Unlike the paper's greedy search, the searches here are exact: they leave out a
// branch only when a bound shows that nothing in it can be among the results.
type FragmentWeights struct {
	forest *forest
	scale  func(*tree.Tree) float64 // of φ
}

// NewFragmentWeights prepares the model Σ coefficients[i] K(support[i], x), whose
// parts an svm.Model gives. The kernel must be from [NewSTK] or [NewPTK], with or
// without [Normalize]. It takes time in proportion to the nodes of the trees.
func NewFragmentWeights(k Kernel[*tree.Tree], support []*tree.Tree, coefficients []float64) (*FragmentWeights, error) {
	switch {
	case isNil(k):
		return nil, errNoKernel
	case len(support) != len(coefficients):
		return nil, fmt.Errorf("kernel: %d trees but %d coefficients", len(support), len(coefficients))
	}
	w := &FragmentWeights{scale: func(*tree.Tree) float64 { return 1 }}
	if n, ok := k.(normalized[*tree.Tree]); ok {
		k, w.scale = n.base, func(t *tree.Tree) float64 { return normalize(1, n.base.Eval(t, t), 1) }
	}

	var err error
	if w.forest, err = newForest(k); err != nil {
		return nil, err
	}
	for i, t := range support {
		if err := w.forest.add(t, coefficients[i]*w.scale(t)); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// Top returns the fragments with the largest weights, whatever their sign, from
// the largest down.
func (w *FragmentWeights) Top(ctx context.Context, s FragmentSettings) ([]Fragment, error) {
	return searchFragments(ctx, w.forest, s)
}

// Deciding is Top for one prediction. A fragment's weight is here what it adds to
// the score of x: its component of w times that of φ(x). Over all the fragments of
// x, those add up to the score without its bias.
func (w *FragmentWeights) Deciding(ctx context.Context, x *tree.Tree, s FragmentSettings) ([]Fragment, error) {
	f, err := w.forest.withQuery(x, w.scale(x))
	if err != nil {
		return nil, err
	}
	return searchFragments(ctx, f, s)
}
