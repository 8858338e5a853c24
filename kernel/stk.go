package kernel

import (
	"cmp"
	"fmt"

	"github.com/paraphrase/paraphrase/tree"
)

// defaultDecay is the default lambda and mu of KeLP and SVM-Light-TK.
const defaultDecay = 0.4

func checkDecay(name string, value float64) error {
	if 0 < value && value <= 1 {
		return nil
	}
	return fmt.Errorf("kernel: %s is %v; it must be above 0 and at most 1", name, value)
}

// STKSettings configures [NewSTK] and [NewSubtree].
type STKSettings struct {
	// Lambda, in (0, 1], is the weight of each production in a fragment: the
	// lower, the less large fragments count. 0 means 0.4, as in SVM-Light-TK.
	Lambda float64
	// Leaves adds Lambda for every two leaves with one label, as KeLP does by default.
	Leaves bool
}

// NewSTK returns the subset tree kernel (Collins and Duffy, NIPS 2001), which
// counts the shared fragments in which each node has all its children or none.
// It is the sum, over internal nodes x of one tree and y of the other, of
//
//	D(x,y) = Lambda * product over i of (1 + D(x[i],y[i]))
//
// if x and y have one production (the same label and children's labels), and
// otherwise 0. Its time follows the tree sizes plus the number of such pairs.
// A value too large for a float64 is +Inf.
func NewSTK(settings STKSettings) (Kernel[*tree.Tree], error) {
	return newProductionKernel(settings, false)
}

// NewSubtree returns the subtree kernel (Vishwanathan and Smola, NIPS 2002),
// which counts the complete subtrees that two trees share, each weighted by
// Lambda to the power of its number of internal nodes. It costs what [NewSTK]
// does. It is not KeLP's kernel of that name, which also counts subtrees that
// differ lower down.
func NewSubtree(settings STKSettings) (Kernel[*tree.Tree], error) {
	return newProductionKernel(settings, true)
}

var _ Indexer[*tree.Tree] = (*productionKernel)(nil)

// A productionKernel is STK or, if complete, the subtree kernel. For both,
// D(x,y) = lambda ∏ (cut + D(x[i],y[i])) over the children that are not leaves.
type productionKernel struct {
	lambda   float64
	leaves   bool
	complete bool    // fragments must reach the leaves
	cut      float64 // the weight of ending a fragment at an internal node: 1, or 0 if complete
}

func newProductionKernel(settings STKSettings, complete bool) (Kernel[*tree.Tree], error) {
	k := &productionKernel{lambda: cmp.Or(settings.Lambda, defaultDecay), leaves: settings.Leaves, complete: complete}
	if !complete {
		k.cut = 1
	}
	if err := checkDecay("Lambda", k.lambda); err != nil {
		return nil, err
	}
	return k, nil
}

// counts reports whether a node can have a D other than 0.
func (k *productionKernel) counts(node *tree.Tree) bool {
	return node.NumChildren() > 0 || k.leaves && node != nil
}

// sameProduction also requires, for complete subtrees, that leaves face leaves.
func (k *productionKernel) sameProduction(x, y *tree.Tree) bool {
	if x.ProductionHash() != y.ProductionHash() || x.NumChildren() != y.NumChildren() || x.Label() != y.Label() {
		return false
	}
	for i := range x.NumChildren() {
		a, b := x.Child(i), y.Child(i)
		if a.Label() != b.Label() || k.complete && (a.NumChildren() == 0) != (b.NumChildren() == 0) {
			return false
		}
	}
	return true
}
