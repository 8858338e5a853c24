// Package boost trains and evaluates gradient-boosted regression trees with a
// logistic loss, soft targets and monotone constraints.
package boost

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/wire"
)

// A Forest gives log odds as a sum over trees. It is immutable.
type Forest struct {
	nodes []node
	roots []int32
}

// A node sends x to left if x[feature] <= threshold, and otherwise to left+1.
type node struct {
	threshold float32
	value     float32 // a leaf's output, or the mean output below a split
	feature   int32
	left      int32 // 0 for a leaf
}

// Round returns the nearest multiple of 2^-16. Node values are such multiples, so
// their sums are exact in any order.
func Round(x float64) float64 { return math.Round(x*0x1p16) * 0x1p-16 }

func (n *node) next(x []float64) int32 {
	var right int32
	if float32(x[n.feature]) > n.threshold {
		right = 1
	}
	return n.left + right
}

// Score returns the sum of the trees' outputs.
func (f *Forest) Score(x []float64) float64 {
	var sum float64
	for _, root := range f.roots {
		n := &f.nodes[root]
		for n.left != 0 {
			n = &f.nodes[n.next(x)]
		}
		sum += float64(n.value)
	}
	return sum
}

// Attribute adds to each feature's share the changes in the expected output at
// the splits on it (Saabas's method), and returns the expected score. That and
// the additions sum to Score(x) exactly.
func (f *Forest) Attribute(shares, x []float64) (expected float64) {
	for _, root := range f.roots {
		n := &f.nodes[root]
		expected += float64(n.value)
		for n.left != 0 {
			child := &f.nodes[n.next(x)]
			shares[n.feature] += float64(child.value) - float64(n.value)
			n = child
		}
	}
	return expected
}

// Encode appends the forest to e.
func (f *Forest) Encode(e *wire.Encoder) {
	e.Int(len(f.nodes))
	thresholds := make([]float32, 0, len(f.nodes)/2)
	for i, n := range f.nodes {
		e.Int(int(n.value * 0x1p16))
		if n.left == 0 {
			e.Int(0)
			continue
		}
		e.Int(int(n.left) - i)
		e.Int(int(n.feature))
		thresholds = append(thresholds, n.threshold)
	}
	e.Float32s(thresholds)
	e.Int(len(f.roots))
	for _, root := range f.roots {
		e.Int(int(root))
	}
}

// Decode reads a forest over rows of the given width. The caller checks d for faults.
func Decode(d *wire.Decoder, width int) *Forest {
	const maxValue, maxDepth = 1 << 24, 64
	f := &Forest{nodes: make([]node, d.Count(2))}
	depths := make([]uint8, len(f.nodes))
	splits := 0
	for i := range f.nodes {
		value, step := d.Int(), d.Int()
		d.Check(-maxValue < value && value < maxValue, "a tree's output is out of range")
		f.nodes[i].value = float32(value) * 0x1p-16
		if step == 0 {
			continue
		}
		feature := d.Int()
		if !d.Check(step > 0 && step < len(f.nodes)-1-i && feature >= 0 && feature < width && depths[i] < maxDepth, "a tree is malformed") {
			return nil
		}
		f.nodes[i].left, f.nodes[i].feature = int32(i+step), int32(feature)
		for _, child := range [...]int{i + step, i + step + 1} {
			depths[child] = max(depths[child], depths[i]+1)
		}
		splits++
	}
	thresholds := d.Float32s()
	if !d.Check(len(thresholds) == splits, "the trees' thresholds do not match their splits") {
		return nil
	}
	for i := range f.nodes {
		if f.nodes[i].left != 0 {
			f.nodes[i].threshold, thresholds = thresholds[0], thresholds[1:]
		}
	}
	f.roots = make([]int32, d.Count(1))
	for i := range f.roots {
		root := d.Int()
		d.Check(root >= 0 && root < len(f.nodes), "a tree has no root")
		f.roots[i] = int32(root)
	}
	return f
}
