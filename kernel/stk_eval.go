package kernel

import (
	"hash/maphash"

	"github.com/paraphrase/paraphrase/tree"
)

// A productionEval is the scratch space of one evaluation of STK or the subtree
// kernel.
//
// D(x,y) is a factor of at most one other value: that of the parents of x and y,
// if they have one production and x and y have the same place under them. So the
// pairs form trees of their own, and a recursion from the top of each computes
// every D once, with no table.
type productionEval struct {
	*productionKernel
	a, b []productionNode

	// A production is known by the first node of b that has it. These give it for
	// each node, or -1 if one of the trees lacks it.
	ofA, ofB  []int32
	nextAlike []int32 // by node of b: the next with its production, or -1
	firsts    buckets // of the productions
	matched   []int32 // the nodes of a that have one
	total     float64

	// Walking a tree is half of an evaluation, and a loop over pairs meets each tree
	// many times. So, as SVM-Light-TK lists a tree's productions once, the lists of
	// recent small trees are kept, each in the slot that its address gives.
	recent [recentLists]*productionList
	spare  [2]productionList
}

const (
	recentLists   = 4096
	largestRecent = 256 // nodes
)

// A productionList is the nodes of a tree that count, breadth first.
type productionList struct {
	tree   *tree.Tree
	leaves bool // they count too
	nodes  []productionNode
	hashes hashFilter
}

type productionNode struct {
	tree            *tree.Tree
	hash            uint32 // of its production
	parent, place   int32  // place is among all the parent's children, and -1 for the root
	firstChild, end int32  // its children that count are the nodes from firstChild up to end
}

// A hashFilter has a bit for each of some hashes. Most others find theirs unset.
type hashFilter [16]uint64

func (f *hashFilter) add(hash uint32) { f[hash/64%16] |= 1 << (hash % 64) }

func (f *hashFilter) mayHave(hash uint32) bool { return f[hash/64%16]&(1<<(hash%64)) != 0 }

var productionEvals pool[productionEval]

func (k *productionKernel) Eval(a, b *tree.Tree) float64 {
	a, b = inOrder(a, b)
	if !k.counts(a) {
		return 0
	}
	e := productionEvals.get()
	e.productionKernel, e.total = k, 0
	e.match(e.lists(a, b))

	// Start from each matching pair whose parents will not reach it.
	for _, i := range e.matched {
		x := &e.a[i]
		for j := e.ofA[i]; j >= 0; j = e.nextAlike[j] {
			y := &e.b[j]
			if x.place != y.place || x.place < 0 || !e.matches(x.parent, y.parent) {
				e.delta(x, y)
			}
		}
	}
	total := e.total
	productionEvals.put(e)
	return total
}

// lists returns the lists of two trees, of which b is not the smaller. A self-value
// is seldom asked for twice, so its tree is not kept.
func (e *productionEval) lists(a, b *tree.Tree) (listA, listB *productionList) {
	listA, listB = &e.spare[0], &e.spare[1]
	switch {
	case a == b:
		listB = listA
	case b.Size() <= largestRecent:
		listA = e.slot(a)
		if other := e.slot(b); other != listA {
			listB = other
		}
	}
	listA.fill(a, e.leaves)
	listB.fill(b, e.leaves)
	return listA, listB
}

func (e *productionEval) slot(t *tree.Tree) *productionList {
	slot := &e.recent[maphash.Comparable(hashSeed, t)%recentLists]
	if *slot == nil {
		*slot = new(productionList)
	}
	return *slot
}

// fill makes l the list of t, unless it is that already.
func (l *productionList) fill(t *tree.Tree, leaves bool) {
	if l.tree == t && l.leaves == leaves {
		return
	}
	l.tree, l.leaves, l.hashes = t, leaves, hashFilter{}
	nodes, end := resize(l.nodes, t.Size()), int32(1)
	nodes[0].tree, nodes[0].place = t, -1
	for i := int32(0); i < end; i++ {
		x := &nodes[i]
		x.hash, x.firstChild = x.tree.ProductionHash(), end
		l.hashes.add(x.hash)
		if leaves || x.tree.Size() > x.tree.NumChildren()+1 { // Some child counts.
			for c := range x.tree.NumChildren() {
				child, next := x.tree.Child(c), &nodes[end]
				if leaves || child.NumChildren() > 0 {
					next.tree, next.parent, next.place = child, i, int32(c)
					end++
				}
			}
		}
		x.end = end
	}
	l.nodes = nodes[:end]
}

// match finds the productions that the two trees share.
func (e *productionEval) match(a, b *productionList) {
	e.a, e.b, e.matched = a.nodes, b.nodes, e.matched[:0]
	e.ofA, e.ofB, e.nextAlike = resize(e.ofA, len(e.a)), resize(e.ofB, len(e.b)), resize(e.nextAlike, len(e.b))
	e.firsts.reset(len(e.b))

	for j := range e.b {
		y := &e.b[j]
		e.ofB[j] = -1
		if !a.hashes.mayHave(y.hash) {
			continue
		}
		first := e.find(y)
		if first < 0 {
			e.ofB[j], e.nextAlike[j] = int32(j), -1
			e.firsts.add(uint64(y.hash), j)
		} else {
			e.ofB[j], e.nextAlike[j], e.nextAlike[first] = first, e.nextAlike[first], int32(j)
		}
	}

	for i := range e.a {
		x := &e.a[i]
		e.ofA[i] = -1
		if b.hashes.mayHave(x.hash) {
			e.ofA[i], e.matched = e.find(x), append(e.matched, int32(i))
		}
	}
}

// find returns the first node of b with the production of x, or -1.
func (e *productionEval) find(x *productionNode) int32 {
	first := e.firsts.first(uint64(x.hash))
	for first >= 0 && !e.sameProduction(x.tree, e.b[first].tree) {
		first = e.firsts.after(first)
	}
	return int32(first)
}

// matches reports whether node i of a and node j of b have one production.
func (e *productionEval) matches(i, j int32) bool { return e.ofA[i] >= 0 && e.ofA[i] == e.ofB[j] }

// delta returns D for two nodes with one production. It adds that to the total,
// with the D of the matching pairs below them.
func (e *productionEval) delta(x, y *productionNode) float64 {
	value, j := e.lambda, y.firstChild
	for i := x.firstChild; i < x.end; i++ {
		child := &e.a[i]
		for j < y.end && e.b[j].place < child.place {
			j++
		}
		below := 0.0
		if j < y.end && e.b[j].place == child.place && e.matches(i, j) {
			below = e.delta(child, &e.b[j])
		}
		if !e.leaves || child.tree.NumChildren() > 0 { // A leaf is no factor of its parent.
			value *= e.cut + below
		}
	}
	e.total += value
	return value
}
