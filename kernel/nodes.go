package kernel

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"strings"

	"github.com/paraphrase/paraphrase/tree"
)

// A flatNode is a node in a list that is in breadth-first order.
type flatNode struct {
	*tree.Tree
	parent     int // -1 for the root
	firstChild int // the others follow it
}

// flatten lists the nodes of t, reusing the memory of nodes. A nil tree has none.
func flatten(nodes []flatNode, t *tree.Tree) []flatNode {
	if t == nil {
		return nodes[:0]
	}
	nodes = append(nodes[:0], flatNode{Tree: t, parent: -1})
	for i := 0; i < len(nodes); i++ {
		node := nodes[i].Tree
		nodes[i].firstChild = len(nodes)
		for c := range node.NumChildren() {
			nodes = append(nodes, flatNode{})
			child := &nodes[len(nodes)-1] // Copying a whole literal would stall the processor.
			child.Tree, child.parent = node.Child(c), i
		}
	}
	return nodes
}

// parentLabel returns the label of the parent of nodes[i], or "" for the root.
func parentLabel(nodes []flatNode, i int) string {
	if i == 0 {
		return ""
	}
	return nodes[nodes[i].parent].Label()
}

// largestChild returns the child of a large tree that has more than half its
// nodes, or -1. A walk that visits that child before it takes any scratch space
// holds space for a logarithmic number of large ancestors, however deep the tree.
func largestChild(t *tree.Tree) int {
	const large = 64
	if t.Size() >= large {
		for i := range t.NumChildren() {
			if t.Child(i).Size() > t.Size()/2 {
				return i
			}
		}
	}
	return -1
}

// inOrder returns two trees in an order that depends only on their contents.
// Evaluating in that order makes a kernel symmetric to the last bit.
func inOrder(a, b *tree.Tree) (smaller, larger *tree.Tree) {
	if compareTrees(a, b) > 0 {
		return b, a
	}
	return a, b
}

func compareTrees(a, b *tree.Tree) int {
	if a == b {
		return 0
	}
	order := cmp.Or(cmp.Compare(a.Size(), b.Size()), cmp.Compare(a.NumChildren(), b.NumChildren()),
		strings.Compare(a.Label(), b.Label()))
	for i := 0; order == 0 && i < a.NumChildren(); i++ {
		order = compareTrees(a.Child(i), b.Child(i))
	}
	return order
}

var hashSeed = maphash.MakeSeed()

func hashString(s string) uint64 { return maphash.String(hashSeed, s) }

// mix spreads the bits of x, by Fibonacci hashing: 2⁶⁴ over the golden ratio.
func mix(x uint64) uint64 { return bits.RotateLeft64(x*0x9e3779b97f4a7c15, 32) }

// buckets is a hash table of chains of numbers, such as those of nodes. Unlike a
// map, it can be emptied and resized without allocating.
type buckets struct {
	heads []int32 // a node number plus 1, or 0
	next  []int32
}

func (b *buckets) reset(nodes int) {
	b.heads = resize(b.heads, 4<<bits.Len(uint(nodes)))
	clear(b.heads)
	b.next = resize(b.next, nodes)
}

func (b *buckets) add(hash uint64, node int) {
	head := &b.heads[hash&uint64(len(b.heads)-1)]
	b.next[node], *head = *head, int32(node+1)
}

// first returns the last node added that may have the hash, or -1.
func (b *buckets) first(hash uint64) int { return int(b.heads[hash&uint64(len(b.heads)-1)]) - 1 }

// after returns the next node in a chain, or -1.
func (b *buckets) after(node int) int { return int(b.next[node]) - 1 }
