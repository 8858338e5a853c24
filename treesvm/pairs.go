package treesvm

import (
	"errors"
	"maps"
	"strconv"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/tree"
)

// A side is one half of a pair.
type side int

const (
	leftSide side = iota
	rightSide
)

var errNotPair = errors.New("a pair is needed, and the example is not one")

// of returns one side of a pair. An example whose numbered trees or vectors are
// even in number is a pair of their halves, as SVM-Light-TK's re-ranking takes it.
func (s side) of(e *corpus.Example) (*corpus.Example, error) {
	if e.Left != nil && e.Right != nil {
		return [...]*corpus.Example{e.Left, e.Right}[s], nil
	}
	half := &corpus.Example{Trees: halfOf(e.Trees, "", s), Vectors: halfOf(e.Vectors, "v", s), Line: e.Line}
	if len(half.Trees)+len(half.Vectors) == 0 {
		return nil, errNotPair
	}
	return half, nil
}

// halfOf returns the first or second half of numbered parts, numbered from 0. It
// returns nil if they have no halves.
func halfOf[V any](parts map[string]V, prefix string, s side) map[string]V {
	if len(parts)%2 == 1 {
		return nil
	}
	half := map[string]V{}
	n := len(parts) / 2
	for i := range n {
		part, ok := parts[prefix+strconv.Itoa(int(s)*n+i)]
		if !ok {
			return nil
		}
		half[prefix+strconv.Itoa(i)] = part
	}
	return half
}

// MarkShared returns a pair in which the two trees of each name have the marks of
// [tree.MarkShared]. It is an error if the sides have no such trees.
func MarkShared(pair corpus.Example) (corpus.Example, error) {
	left, err := leftSide.of(&pair)
	if err != nil {
		return pair, atLine(pair, err)
	}
	right, err := rightSide.of(&pair)
	if err != nil {
		return pair, atLine(pair, err)
	}

	a, b, marked := withOwnTrees(left), withOwnTrees(right), false
	for name, t := range left.Trees {
		if other, ok := right.Trees[name]; ok {
			a.Trees[name], b.Trees[name] = tree.MarkShared(t, other, tree.MarkSettings{})
			marked = true
		}
	}
	switch {
	case !marked:
		return pair, atLine(pair, errors.New("the sides of the pair have no trees with one name"))
	case pair.Left != nil:
		pair.Left, pair.Right = a, b
		return pair, nil
	}
	pair = *withOwnTrees(&pair)
	for i := range len(a.Trees) {
		pair.Trees[strconv.Itoa(i)], pair.Trees[strconv.Itoa(len(a.Trees)+i)] = a.Trees[strconv.Itoa(i)], b.Trees[strconv.Itoa(i)]
	}
	return pair, nil
}

// withOwnTrees returns a copy of e whose map of trees can be changed.
func withOwnTrees(e *corpus.Example) *corpus.Example {
	own := *e
	own.Trees = make(map[string]*tree.Tree, len(e.Trees))
	maps.Copy(own.Trees, e.Trees)
	return &own
}

// atLine makes an error about an example name its line, if it does not already.
func atLine(e corpus.Example, err error) error {
	if _, named := errors.AsType[*corpus.RowError](err); err == nil || named {
		return err
	}
	return &corpus.RowError{Line: e.Line, Err: err}
}
