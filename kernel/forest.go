package kernel

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/tree"
)

// A forest is the trees in which fragments are sought, in a form that serves both
// kernels. A fragment is a connected set of its nodes. In PTK those are the
// fragment's own nodes. In STK they are the nodes that keep their children.
type forest struct {
	stk *productionKernel // one of the two is nil
	ptk *partialKernel

	nodes      []forestNode // each tree in pre-order
	hasQuery   bool
	queryStart int32 // the query's nodes come last
	symbols    map[symbol]int32
	shapes     productionShard // STK's productions
	onLeaf     []bool          // by symbol: the first node with it is a leaf

	// The factors of φ: for each node of a fragment, for each of its leaves, and for
	// each child that an occurrence skips. At most width children are kept, if not 0.
	perNode, perLeaf, perSkip float64
	width                     int
}

type forestNode struct {
	tree        *tree.Tree
	parent, end int32 // end is the node after its subtree
	place       int32 // among all its parent's children

	// Two nodes can stand for each other if their symbols are equal: as the root of a
	// fragment, and below it.
	rootSymbol, symbol int32

	weight   float64 // its tree's
	terminal float64 // √Terminal for a leaf in PTK, and else 1

	// Bounds on the factor by which any way of extending a fragment multiplies the
	// φ of an occurrence that ends here: by nodes below this one, and by its later
	// siblings and theirs.
	below, after float64
}

// A symbol is a label in PTK. In STK it is a production and, below the root of a
// fragment, a place among the parent's children.
type symbol struct {
	label      string
	production *production
	place      int32
}

func newForest(k Kernel[*tree.Tree]) (*forest, error) {
	f := &forest{symbols: map[symbol]int32{}, shapes: productionShard{}}
	switch k := k.(type) {
	case *productionKernel:
		if !k.complete {
			f.stk, f.perNode, f.perLeaf, f.perSkip = k, math.Sqrt(k.lambda), 1, 1
			return f, nil
		}
	case *partialKernel:
		if k.words == nil {
			f.ptk, f.perNode, f.perLeaf, f.perSkip, f.width = k, math.Sqrt(k.mu), k.lambda, k.lambda, k.maxLength
			return f, nil
		}
	}
	return nil, fmt.Errorf("kernel: %w", ErrNoFragments)
}

// add appends a tree. It refuses one for which the kernel is no inner product of φ.
func (f *forest) add(t *tree.Tree, weight float64) error {
	if !isFinite(weight) {
		return errors.New("kernel: a coefficient is not finite, or the kernel overflows on a tree")
	}
	start := len(f.nodes)
	if t != nil && weight != 0 {
		f.addNode(t, -1, 0, weight)
	}
	if f.ptk == nil || f.ptk.leaf == f.ptk.bare {
		return nil
	}
	// A leaf and an internal node with one label are worth Terminal, not its root.
	for _, node := range f.nodes[start:] {
		if node.symbol != unknownSymbol && f.onLeaf[node.symbol] != (node.tree.NumChildren() == 0) {
			return fmt.Errorf("kernel: the label %.40q is on both a leaf and an internal node, so fragments have weights only if Terminal is 1", node.tree.Label())
		}
	}
	return nil
}

// withQuery returns a copy of the forest with one more tree. The copy shares the
// tables of symbols, and does not add to them.
func (f *forest) withQuery(t *tree.Tree, weight float64) (*forest, error) {
	g := *f
	g.nodes = slices.Grow(slices.Clip(f.nodes), t.Size())
	g.hasQuery, g.queryStart = true, int32(len(f.nodes))
	return &g, g.add(t, weight)
}

func (f *forest) addNode(t *tree.Tree, parent, place int32, weight float64) {
	at, isLeaf := int32(len(f.nodes)), t.NumChildren() == 0
	node := forestNode{tree: t, parent: parent, place: place, weight: weight, terminal: 1, after: 1}
	switch {
	case f.ptk != nil:
		node.symbol = f.number(symbol{label: t.Label()}, isLeaf)
		node.rootSymbol = node.symbol
		if isLeaf {
			node.terminal = math.Sqrt(f.ptk.leaf / f.ptk.bare)
		}
	case f.stk.counts(t):
		p := f.stk.find(f.shapes, t)
		if p == nil && !f.hasQuery {
			p = f.stk.findOrAdd(f.shapes, t)
		}
		node.rootSymbol = f.number(symbol{production: p, place: -1}, isLeaf)
		node.symbol = f.number(symbol{production: p, place: place}, isLeaf)
	default:
		return
	}
	f.nodes = append(f.nodes, node)

	for i := range t.NumChildren() {
		f.addNode(t.Child(i), at, int32(i), weight)
	}
	f.nodes[at].end = int32(len(f.nodes))
	f.bound(at)
}

// unknownSymbol stands for any that only the query has.
const unknownSymbol = -1

func (f *forest) number(s symbol, onLeaf bool) int32 {
	number, seen := f.symbols[s]
	switch {
	case seen:
		return number
	case f.hasQuery:
		return unknownSymbol
	}
	number = int32(len(f.symbols))
	f.symbols[s], f.onLeaf = number, append(f.onLeaf, onLeaf)
	return number
}

// joins reports whether a node can be part of its parent's fragments. In STK a
// leaf counts only alone.
func (f *forest) joins(node *forestNode) bool { return f.ptk != nil || node.tree.NumChildren() > 0 }

// bound sets below for a node, and after for its children.
//
// Whatever a fragment adds next, it has one symbol. So the bound is the most, over
// symbols, of a sum over the children with that symbol of the most that can follow
// from each. Going from the last child to the first, each sum decays by perSkip
// for every child that the step to it would skip.
func (f *forest) bound(at int32) {
	var children []int32
	for c := at + 1; c < f.nodes[at].end; c = f.nodes[c].end {
		if f.joins(&f.nodes[c]) {
			children = append(children, c)
		}
	}
	type sums struct {
		decayed, plain float64
		latest         int // the child that decayed is reckoned from
	}
	bySymbol := map[int32]sums{}
	var mostDecayed, mostPlain float64
	for i := len(children) - 1; i >= 0; i-- {
		child := &f.nodes[children[i]]
		child.after = max(1, mostDecayed*f.perLeaf) // A sibling adds a leaf.

		value := f.perNode * child.terminal * child.below * child.after
		s := bySymbol[child.symbol]
		if s.decayed > 0 {
			s.decayed *= math.Pow(f.perSkip, float64(s.latest-i))
		}
		s = sums{decayed: s.decayed + value, plain: s.plain + value, latest: i}
		bySymbol[child.symbol] = s
		mostDecayed, mostPlain = max(mostDecayed*f.perSkip, s.decayed), max(mostPlain, s.plain)
	}
	f.nodes[at].below = max(1, mostPlain) // A first child takes over its parent's part as a leaf.
}
