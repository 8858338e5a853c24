package kernel_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/tree"
)

// These tests write out every fragment of two small trees and count those in
// common, sharing no recurrence with the kernels.

// A fragment is a connected part of a tree, with the weight of one occurrence.
type fragment struct {
	shape  string
	labels []string // in prefix order
	weight float64
}

func allNodes(t *tree.Tree) []*tree.Tree {
	nodes := []*tree.Tree{t}
	for i := range t.NumChildren() {
		nodes = append(nodes, allNodes(t.Child(i))...)
	}
	return nodes
}

// join returns a node over every choice of one fragment for each child.
func join(label string, weight float64, choices [][]fragment) []fragment {
	results := []fragment{{"(", []string{label}, weight}}
	for _, options := range choices {
		var longer []fragment
		for _, f := range results {
			for _, child := range options {
				longer = append(longer, fragment{f.shape + child.shape, slices.Concat(f.labels, child.labels), f.weight * child.weight})
			}
		}
		results = longer
	}
	for i := range results {
		results[i].shape += ")"
	}
	return results
}

// productionFragments lists those at an internal node that keep all of each
// node's children or none.
func productionFragments(node *tree.Tree, lambda float64, complete bool) []fragment {
	choices := make([][]fragment, node.NumChildren())
	for i := range choices {
		child := node.Child(i)
		if child.NumChildren() == 0 || !complete {
			choices[i] = join(child.Label(), 1, nil)
		}
		if child.NumChildren() > 0 {
			choices[i] = append(choices[i], productionFragments(child, lambda, complete)...)
		}
	}
	return join(node.Label(), math.Sqrt(lambda), choices)
}

// partialFragments lists those at a node that keep any of each node's children.
// Each tree's side carries the square root of a shared weight.
func partialFragments(node *tree.Tree, s kernel.PTKSettings) []fragment {
	fragments := join(node.Label(), math.Sqrt(s.Mu)*s.Lambda, nil)
	for kept := uint(1); kept < 1<<node.NumChildren(); kept++ {
		var choices [][]fragment
		for i := range node.NumChildren() {
			if kept>>i&1 == 1 {
				choices = append(choices, partialFragments(node.Child(i), s))
			}
		}
		if s.MaxLength == 0 || len(choices) <= s.MaxLength {
			skipped := bits.Len(kept) - bits.TrailingZeros(kept) - len(choices)
			fragments = append(fragments, join(node.Label(), math.Sqrt(s.Mu)*math.Pow(s.Lambda, float64(skipped)), choices)...)
		}
	}
	return fragments
}

func identical(a, b string) float64 {
	if a == b {
		return 1
	}
	return 0
}

func compareWithEnumeration(t *testing.T, k treeKernel, at func(node *tree.Tree) []fragment, similarity func(a, b string) float64) {
	r := newRandom(1)
	trees := repeat(24, func() *tree.Tree { return randomTree(r, 1+r.IntN(9), []string{"a", "a", "a", "b", "c"}) })
	fragments := make([][]fragment, len(trees))
	for i, root := range trees {
		for _, node := range allNodes(root) {
			fragments[i] = append(fragments[i], at(node)...)
		}
	}
	index := kernel.NewIndex(k, trees)
	for i, a := range trees {
		for j, fromRow := range rowOf(index, a) {
			var want float64
			for _, f := range fragments[i] {
				for _, g := range fragments[j] {
					if f.shape == g.shape {
						weight := f.weight * g.weight
						for n, label := range f.labels {
							weight *= similarity(label, g.labels[n])
						}
						want += weight
					}
				}
			}
			if got := k.Eval(a, trees[j]); !near(got, want, 1e-11) || !near(fromRow, want, 1e-11) {
				t.Fatalf("%v and %v: Eval %v, row %v, enumeration %v", a, trees[j], got, fromRow, want)
			}
		}
	}
}

func TestProductionKernelsCountFragments(t *testing.T) {
	for _, settings := range []kernel.STKSettings{{Lambda: 1}, {Lambda: 0.3}, {Lambda: 0.7, Leaves: true}} {
		for complete, k := range map[bool]treeKernel{false: must(kernel.NewSTK(settings)), true: must(kernel.NewSubtree(settings))} {
			compareWithEnumeration(t, k, func(node *tree.Tree) []fragment {
				if node.NumChildren() == 0 && !settings.Leaves {
					return nil
				}
				return productionFragments(node, settings.Lambda, complete)
			}, identical)
		}
	}
}

func TestPartialKernelsCountFragments(t *testing.T) {
	everyNode := func(node *tree.Tree, _ string) (string, string, bool) { return node.Label(), "", true }
	similarity := func(a, b string) float64 { return 1 - 0.375*math.Abs(float64(a[0])-float64(b[0])) }
	aboveHalf := func(a, b string) float64 { return similarity(a, b) * math.Floor(similarity(a, b)+0.5) }
	onBothPaths(t, func(t *testing.T) {
		for _, s := range []kernel.PTKSettings{
			{Lambda: 1, Mu: 1}, {Lambda: 0.4, Mu: 0.7}, {Lambda: 0.8, Mu: 0.9, MaxLength: 1},
			{Lambda: 0.8, Mu: 0.9, MaxLength: 2}, {Lambda: 0.6, Mu: 1, MaxLength: 3},
		} {
			at := func(node *tree.Tree) []fragment { return partialFragments(node, s) }
			compareWithEnumeration(t, must(kernel.NewPTK(s)), at, identical)
			compareWithEnumeration(t, must(kernel.NewSPTK(kernel.SPTKSettings{
				Lambda: s.Lambda, Mu: s.Mu, MaxLength: s.MaxLength, Lexical: everyNode, Similarity: similarity, Threshold: new(0.5),
			})), at, aboveHalf)
		}
	})
}
