package tree

import (
	"context"
	"math"
)

// Distance returns the edit distance between two ordered trees: the least number
// of nodes to insert, delete or relabel that turns a into b.
//
// It cuts one tree into paths, and compares each path's subtrees with those of
// the other tree. Leftmost and rightmost paths use the algorithm of Zhang and
// Shasha (1989), and paths through the largest children that of Klein (1998). As
// in RTED (Pawlik and Augsten, 2011) the cheapest kind is chosen for each
// subtree; unlike there, all the paths lie in the same tree.
//
// For trees of n and m nodes it takes about 2nm bytes. The time is near nm if
// the trees are shallow or branch the same way, and at worst nm² log n.
func Distance(a, b *Tree) int {
	d, _ := DistanceContext(context.Background(), a, b) // Only the context can fail.
	return d
}

// DistanceContext is [Distance] that stops, with the context's error, soon after
// ctx ends. Two trees that are both thousands of levels deep can take seconds.
func DistanceContext(ctx context.Context, a, b *Tree) (int, error) {
	if a == nil || b == nil {
		return a.Size() + b.Size(), nil
	}
	labels := make(map[string]int32, a.Size())
	f, g := number(a, labels), number(b, labels)
	paths, cost := choosePaths(f, g)
	swappedPaths, swappedCost := choosePaths(g, f)
	if swappedCost < cost {
		f, g, paths = g, f, swappedPaths
	}

	if a.Size()+b.Size() < math.MaxUint16 {
		return editDistance[uint16](ctx, f, g, paths)
	}
	return editDistance[uint32](ctx, f, g, paths)
}

// A pathKind says which child a path follows from each node.
type pathKind uint8

const (
	leftPath  pathKind = iota // the first
	rightPath                 // the last
	heavyPath                 // the largest
	pathKinds
)

// A numberedTree is a tree in post-order, indexed by leftPath, and its mirror
// image in post-order, indexed by rightPath. In both, a subtree is a run of
// nodes that ends at its root. A node's id is its place in the first.
type numberedTree [2][]numberedNode

type numberedNode struct {
	id, label, size int32
	mirrored        int32 // its place in the other order
	keyRoot         bool  // it is the root, or a sibling comes before it
}

// number gives equal labels equal numbers, and adds new ones to labels.
func number(t *Tree, labels map[string]int32) numberedTree {
	n := t.Size()
	left, right := make([]numberedNode, 0, n), make([]numberedNode, n)
	entered := 0
	var visit func(node *Tree, first, last bool)
	visit = func(node *Tree, first, last bool) {
		entered++
		mirrored := int32(n - entered) // Pre-order, backwards, is the mirror's post-order.
		for i, child := range node.children {
			visit(child, i == 0, i == len(node.children)-1)
		}
		label, known := labels[node.label]
		if !known {
			label = int32(len(labels))
			labels[node.label] = label
		}
		id, size := int32(len(left)), int32(node.Size())
		left = append(left, numberedNode{id: id, label: label, size: size, mirrored: mirrored, keyRoot: !first})
		right[mirrored] = numberedNode{id: id, label: label, size: size, mirrored: id, keyRoot: !last}
	}
	visit(t, false, false)
	return numberedTree{leftPath: left, rightPath: right}
}

// children yields the ids of a node's children, from the last to the first.
func (t numberedTree) children(id int32) func(yield func(int32) bool) {
	nodes := t[leftPath]
	return func(yield func(int32) bool) {
		for child := id - 1; child > id-nodes[id].size && yield(child); {
			child -= nodes[child].size
		}
	}
}

// follow returns the child that a path takes from a node, or -1 from a leaf.
func (t numberedTree) follow(id int32, kind pathKind) int32 {
	nodes, chosen := t[leftPath], int32(-1)
	for child := range t.children(id) {
		if chosen < 0 || kind == leftPath || kind == heavyPath && nodes[child].size > nodes[chosen].size {
			chosen = child
		}
	}
	return chosen
}

// choosePaths returns the best kind of path to start from each node of f, and
// the number of table cells that comparing f with g then fills.
//
// A path from v fills size(v) rows. A row has a cell for each forest of g that
// the kind needs: the prefixes of its key roots' subtrees, or for a heavy path
// all of them. The subtrees that hang off the path add their own least costs.
func choosePaths(f, g numberedTree) (paths []pathKind, cells float64) {
	var forests [pathKinds]float64
	for kind, nodes := range g {
		for _, node := range nodes {
			if node.keyRoot {
				forests[kind] += float64(node.size)
			}
		}
	}
	m := float64(len(g[leftPath]))
	forests[heavyPath] = m * m

	type costs struct {
		least   float64
		hanging [pathKinds]float64
	}
	all := make([]costs, len(f[leftPath]))
	paths = make([]pathKind, len(all))
	for _, node := range f[leftPath] {
		var children float64
		for child := range f.children(node.id) {
			children += all[child].least
		}
		c := &all[node.id]
		c.least = math.Inf(1)
		for kind := range pathKinds {
			next := f.follow(node.id, kind)
			if next >= 0 {
				c.hanging[kind] = all[next].hanging[kind] + children - all[next].least
			}
			cost := float64(node.size)*forests[kind] + c.hanging[kind]
			if cost < c.least {
				c.least, paths[node.id] = cost, kind
			}
		}
	}
	return paths, all[len(all)-1].least
}
