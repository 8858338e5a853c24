// Package tree holds immutable, ordered, labelled trees: the input of the tree
// kernels in package kernel.
//
// Build a tree with [New], read one from Penn brackets with [Parse], or derive
// one from an analysed sentence. Labels are opaque: any string is a label, and
// any label survives [Tree.String] followed by [Parse].
package tree

import "math"

// A Tree is a label and a list of children; a tree with no children is a leaf.
// Trees never change, so they may share subtrees and are safe for concurrent use.
type Tree struct {
	label       string
	children    []*Tree
	descendants int
}

// New returns a tree with the given label and children. It copies the list but
// shares the children themselves, and panics if one is nil.
func New(label string, children ...*Tree) *Tree {
	t := allocate(len(children))
	t.label = label
	for i, child := range children {
		if child == nil {
			panic("tree: New given a nil child")
		}
		t.children[i] = child
		t.descendants += min(child.Size(), math.MaxInt-1-t.descendants)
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
func (t *Tree) Label() string { return t.label }

// NumChildren returns the number of children of the root: 0 for a leaf.
func (t *Tree) NumChildren() int { return len(t.children) }

// Child returns child i of the root, counting from 0.
func (t *Tree) Child(i int) *Tree { return t.children[i] }

// Size returns the number of nodes, leaves included, in constant time.
func (t *Tree) Size() int { return t.descendants + 1 }
