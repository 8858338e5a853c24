// Package boost trains and evaluates gradient-boosted regression trees with a
// logistic loss, soft targets and monotone constraints.
//
// [Learner] suits plain labelled rows; [Train] also takes weights, graded targets and
// the log odds of another model to improve on. [Forest.Attribute] says how much of a
// score is due to each feature.
package boost

import (
	"math"

	"github.com/paraphrase/paraphrase/learn"
)

// A Forest gives log odds as a sum over trees. It is immutable and safe for
// concurrent use.
type Forest struct {
	width int
	nodes []node
	roots []int32
}

var _ learn.Classifier[[]float64] = (*Forest)(nil)

// A node sends x to left if x[feature] <= threshold, and otherwise to left+1.
type node struct {
	threshold float32
	value     float32 // a leaf's output, or the mean output below a split
	feature   int32
	left      int32 // 0 for a leaf
}

// Quantum divides every node's value, so that their sums are exact in any order.
const Quantum = 0x1p-16

func round(x float64) float64 { return math.Round(x/Quantum) * Quantum }

func (n *node) next(x []float64) int32 {
	var right int32
	if float32(x[n.feature]) > n.threshold {
		right = 1
	}
	return n.left + right
}

// Width returns the number of features in a row.
func (f *Forest) Width() int { return f.width }

// Score returns the sum of the trees' outputs, or NaN if x has the wrong length or a
// value that is not finite.
func (f *Forest) Score(x []float64) float64 {
	if !isRow(x, f.width) {
		return math.NaN()
	}
	var sum float64
	roots := f.roots
	for ; len(roots) >= abreast && len(x) > 0; roots = roots[abreast:] {
		sum += f.outputs([abreast]int32(roots), x)
	}
	for _, root := range roots {
		sum += f.output(root, x)
	}
	return sum
}

// abreast trees are descended together. Each step down a tree waits for two loads, which
// then overlap with those of the others.
const abreast = 8

func (f *Forest) outputs(at [abreast]int32, x []float64) (sum float64) {
	for descending := true; descending; {
		var lefts int32
		for k := range at {
			n := &f.nodes[at[k]]
			next := n.next(x)
			if n.left == 0 {
				next = at[k]
			}
			at[k], lefts = next, lefts|n.left
		}
		descending = lefts != 0
	}
	for _, leaf := range at {
		sum += float64(f.nodes[leaf].value)
	}
	return sum
}

func (f *Forest) output(root int32, x []float64) float64 {
	n := &f.nodes[root]
	for n.left != 0 {
		n = &f.nodes[n.next(x)]
	}
	return float64(n.value)
}

func isRow(x []float64, width int) bool {
	for _, value := range x {
		if !(math.Abs(value) <= math.MaxFloat64) {
			return false
		}
	}
	return len(x) == width
}

// Attribute splits the score of x into the score expected of any row and a share for
// each feature: the changes in the expected output at the splits on it (Saabas's
// method). They sum to Score(x) exactly. For a bad row it gives NaN and no shares.
func (f *Forest) Attribute(x []float64) (expected float64, shares []float64) {
	if !isRow(x, f.width) {
		return math.NaN(), nil
	}
	shares = make([]float64, f.width)
	for _, root := range f.roots {
		n := &f.nodes[root]
		expected += float64(n.value)
		for n.left != 0 {
			child := &f.nodes[n.next(x)]
			shares[n.feature] += float64(child.value) - float64(n.value)
			n = child
		}
	}
	return expected, shares
}
