// Package tree holds immutable, ordered, labelled trees: the input of the tree
// kernels in package kernel.
//
// Build a tree with [New], read one from Penn brackets with [Parse], or derive
// one from an analysed sentence with [Shallow], [GRCT], [LCT] and their kin.
// [MarkShared] marks what two trees have in common, [Distance] counts the edits
// between them, and [WriteSVG] draws one.
//
// Labels are opaque: any string is a label, and any label survives
// [Tree.String] followed by [Parse].
package tree

import (
	"hash/maphash"
	"math"
)

// A Tree is a label and a list of children; a tree with no children is a leaf.
// Trees never change, so they may share subtrees and are safe for concurrent use.
//
// A nil *Tree is the empty tree, such as an empty slot of an SVM-Light-TK file.
// It has no nodes, so every tree kernel gives 0 for it.
type Tree struct {
	label       string
	children    []*Tree
	descendants int

	labelHash, productionHash uint32
}

var hashSeed = maphash.MakeSeed()

// hashMultiplier is the 32-bit prime of the FNV hash.
const hashMultiplier = 16777619

// New returns a tree with the given label and children. It copies the list but
// shares the children themselves, and panics if one is nil.
func New(label string, children ...*Tree) *Tree {
	t := allocate(len(children))
	t.label = label
	t.labelHash = uint32(maphash.String(hashSeed, label))
	t.productionHash = t.labelHash
	for i, child := range children {
		if child == nil {
			panic("tree: New given a nil child")
		}
		t.children[i] = child
		t.descendants += min(child.Size(), math.MaxInt-1-t.descendants)
		t.productionHash = t.productionHash*hashMultiplier + child.labelHash
	}
	return t
}

// allocate returns a node with room for n children, in one allocation for the
// short lists that most nodes have.
func allocate(n int) *Tree {
	switch n {
	case 0:
		return new(Tree)
	case 1, 2:
		node := new(struct {
			tree Tree
			room [2]*Tree
		})
		node.tree.children = node.room[:n]
		return &node.tree
	}
	return &Tree{children: make([]*Tree, n)}
}

// Label returns the label of the root.
func (t *Tree) Label() string {
	if t == nil {
		return ""
	}
	return t.label
}

// NumChildren returns the number of children of the root: 0 for a leaf.
func (t *Tree) NumChildren() int {
	if t == nil {
		return 0
	}
	return len(t.children)
}

// Child returns child i of the root, counting from 0.
func (t *Tree) Child(i int) *Tree { return t.children[i] }

// Size returns the number of nodes, leaves included, in constant time.
func (t *Tree) Size() int {
	if t == nil {
		return 0
	}
	return t.descendants + 1
}

// ProductionHash returns a hash of the root's production, which is its label
// followed by its children's labels, in constant time. A kernel can find nodes
// that may match with it. It differs from one process to the next.
func (t *Tree) ProductionHash() uint32 {
	if t == nil {
		return 0
	}
	return t.productionHash
}
