package kernel

import (
	"cmp"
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

// FragmentSettings configures [TopFragments] and [DecidingFragments].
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

// TopFragments says what a model has learned (Pighin and Moschitti, 2009). The
// model is Σ coefficients[i] K(support[i], x), as an svm.Model is, and k is from
// [NewSTK] or [NewPTK], with or without [Normalize].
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
// The result is the fragments with the largest weights, whatever their sign, from
// the largest down. Unlike the paper's greedy search, this one is exact: it leaves
// out a branch only when a bound shows that nothing in it can be among them.
func TopFragments(ctx context.Context, k Kernel[*tree.Tree], support []*tree.Tree, coefficients []float64, s FragmentSettings) ([]Fragment, error) {
	return findFragments(ctx, k, support, coefficients, nil, s)
}

// DecidingFragments is [TopFragments] for one prediction. A fragment's weight is
// here what it adds to the score of x: its component of w times that of φ(x). Over
// all the fragments of x, those add up to the score without its bias.
func DecidingFragments(ctx context.Context, k Kernel[*tree.Tree], support []*tree.Tree, coefficients []float64, x *tree.Tree, s FragmentSettings) ([]Fragment, error) {
	if x == nil {
		support, coefficients = nil, nil // The empty tree has no fragments.
	}
	return findFragments(ctx, k, support, coefficients, x, s)
}

func findFragments(ctx context.Context, k Kernel[*tree.Tree], support []*tree.Tree, coefficients []float64, query *tree.Tree, s FragmentSettings) ([]Fragment, error) {
	switch {
	case isNil(k):
		return nil, errNoKernel
	case len(support) != len(coefficients):
		return nil, fmt.Errorf("kernel: %d trees but %d coefficients", len(support), len(coefficients))
	case s.Count < 0 || s.MaxCandidates < 0:
		return nil, fmt.Errorf("kernel: Count is %d and MaxCandidates %d; they must not be negative", s.Count, s.MaxCandidates)
	}
	s.Count, s.MaxCandidates = cmp.Or(s.Count, defaultFragmentCount), cmp.Or(s.MaxCandidates, defaultMaxCandidates)

	// Normalising scales each tree's φ.
	length := func(*tree.Tree) float64 { return 1 }
	if n, ok := k.(normalized[*tree.Tree]); ok {
		k, length = n.base, func(t *tree.Tree) float64 { return n.base.Eval(t, t) }
	}
	f, err := newForest(k)
	if err != nil {
		return nil, err
	}
	for i, t := range support {
		if coefficients[i] != 0 {
			f.add(t, coefficients[i]*normalize(1, length(t), 1))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	f.queryStart = int32(len(f.nodes))
	f.add(query, normalize(1, length(query), 1))
	if err := f.check(); err != nil {
		return nil, err
	}

	search := fragmentSearch{forest: f, FragmentSettings: s, ctx: ctx, hasQuery: query != nil}
	return search.run()
}
