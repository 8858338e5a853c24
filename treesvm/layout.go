package treesvm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

// An item is what a kernel reads of an example, in the order of a layout.
type item struct {
	trees   []*tree.Tree
	vectors []vector
	sides   []*item
}

// A vector is sparse or dense, as its part says.
type vector struct {
	sparse sparse.Vector
	dense  []float64
}

// A layout lists the parts of an example that a kernel reads.
type layout struct {
	trees   []treePart
	vectors []*vectorPart
	sides   []sidePart
}

type treePart struct {
	name string
	// textOnly drops the kinds of KeLP's nodes, as its PTK does. The other kernels
	// compare kinds, and drop only those that KeLP would assume anyway.
	textOnly bool
}

type sidePart struct {
	side
	*layout
}

// A vectorForm is a way of giving a vector. The numbers are part of the file format.
type vectorForm int

const (
	unknownForm vectorForm = iota // until the first example
	denseForm
	numberedForm
	namedForm
)

func (f vectorForm) String() string {
	return [...]string{"unknown", "dense", "sparse with numbered components", "sparse with named components"}[f]
}

type vectorPart struct {
	name    string
	form    vectorForm
	dim     int              // a dense vector's length, the highest number, or the number of names
	numbers map[string]int32 // of the names that training met
}

// add makes room for the parts that an expression reads, and sets its slots.
func (l *layout) add(e *expression) {
	sides := wrappers[e.op]
	switch {
	case len(sides) > 0:
		inner := new(layout)
		inner.add(e.operands[0])
		e.slot = len(l.sides)
		for _, s := range sides {
			l.sides = append(l.sides, sidePart{s, inner})
		}
	case !e.isTerm():
		for _, operand := range e.operands {
			l.add(operand)
		}
	case terms[e.op].onTrees:
		part := treePart{name: e.part, textOnly: e.op == "ptk"}
		if !slices.Contains(l.trees, part) {
			l.trees = append(l.trees, part)
		}
		e.slot = slices.Index(l.trees, part)
	default:
		e.slot = slices.IndexFunc(l.vectors, func(p *vectorPart) bool { return p.name == e.part })
		if e.slot < 0 {
			e.slot, l.vectors = len(l.vectors), append(l.vectors, &vectorPart{name: e.part})
		}
	}
}

// allVectors returns the vector parts of the layout and its sides, each once.
func (l *layout) allVectors() []*vectorPart {
	parts := slices.Clone(l.vectors)
	for i, s := range l.sides {
		if i == 0 || s.layout != l.sides[i-1].layout {
			parts = append(parts, s.allVectors()...)
		}
	}
	return parts
}

// An extractor turns examples into items. The zero value is for prediction, and
// changes no layout.
type extractor struct {
	// training lets vector parts learn their form and their names.
	training bool
	// shared, if not nil, stores equal labels and small subtrees once.
	shared *sharedTrees
}

func (x extractor) item(l *layout, e corpus.Example) (*item, error) {
	it, err := x.extract(l, &e)
	if err == nil && it.isEmpty() {
		err = errors.New("the example has no tree, since every slot that the kernel reads is empty")
	}
	return it, atLine(e, err)
}

func (it *item) isEmpty() bool {
	return len(it.vectors) == 0 &&
		!slices.ContainsFunc(it.trees, func(t *tree.Tree) bool { return t != nil }) &&
		!slices.ContainsFunc(it.sides, func(s *item) bool { return !s.isEmpty() })
}

func (x extractor) extract(l *layout, e *corpus.Example) (*item, error) {
	it := new(item)
	for _, part := range l.trees {
		t, ok := e.Trees[part.name]
		switch {
		case !ok && e.Left != nil && len(e.Trees) == 0:
			return nil, fmt.Errorf("the kernel needs the tree %q, and the example is a pair", part.name)
		case !ok:
			return nil, missingPart("tree", part.name, slices.Sorted(maps.Keys(e.Trees)))
		case x.shared != nil:
			it.trees = append(it.trees, x.shared.relabel(t, part.label))
		default:
			it.trees = append(it.trees, t.Relabel(part.label))
		}
	}
	for _, part := range l.vectors {
		v, err := x.vector(part, e)
		if err != nil {
			return nil, err
		}
		it.vectors = append(it.vectors, v)
	}
	for _, part := range l.sides {
		half, err := part.of(e)
		if err != nil {
			return nil, err
		}
		inner, err := x.extract(part.layout, half)
		if err != nil {
			return nil, fmt.Errorf("the %s side: %w", [...]string{opLeft, opRight}[part.side], err)
		}
		it.sides = append(it.sides, inner)
	}
	return it, nil
}

// label returns a label as the kernel should compare it.
func (p treePart) label(label string) string {
	kind, text := tree.SplitKind(label)
	assumed, _ := tree.SplitKind(text)
	if p.textOnly || kind == assumed && (kind == "LEX" || kind == "NOTYPE") && !strings.Contains(text, "##") {
		return text
	}
	return label
}

func (x extractor) vector(p *vectorPart, e *corpus.Example) (vector, error) {
	dense, isDense := e.Dense[p.name]
	numbered, isNumbered := e.Vectors[p.name]
	named, isNamed := e.Sparse[p.name]
	var v vector
	var form vectorForm
	switch {
	case isDense:
		v.dense, form = slices.Clone(dense), denseForm
	case isNumbered:
		v.sparse, form = sparse.Vector{Indexes: slices.Clone(numbered.Indexes), Values: slices.Clone(numbered.Values)}, numberedForm
	case isNamed:
		form = namedForm
	case p.form == numberedForm && len(e.Trees) > 0 && len(vectorNames(e)) == 0:
		return v, nil // SVM-Light's way to write a vector of zeros.
	default:
		return v, missingPart("vector", p.name, vectorNames(e))
	}

	if p.form == unknownForm {
		p.form, p.dim, p.numbers = form, len(dense), map[string]int32{}
	}
	switch {
	case form != p.form:
		return v, fmt.Errorf("the vector %q is %v, and the kernel's is %v", p.name, form, p.form)
	case isDense && len(dense) != p.dim:
		return v, fmt.Errorf("the vector %q has %d components, and the kernel's has %d", p.name, len(dense), p.dim)
	case slices.ContainsFunc(dense, func(x float64) bool { return !finite(x) }):
		return v, fmt.Errorf("the vector %q has a component that is not finite", p.name)
	case form == namedForm:
		v.sparse = x.number(p, named)
	}
	if err := v.sparse.Validate(); err != nil {
		return v, fmt.Errorf("the vector %q: %w", p.name, err)
	}
	if x.training && !isDense {
		p.dim = max(p.dim, v.sparse.Dim()-1, len(p.numbers))
	}
	return v, nil
}

// number replaces names by numbers. A name that training never met gets one that
// no training vector has: it matches nothing, but still counts in lengths.
func (x extractor) number(p *vectorPart, named map[string]float64) sparse.Vector {
	entries := make(map[int32]float64, len(named))
	next := int32(len(p.numbers))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		number, known := p.numbers[name]
		if !known {
			number = next
			next++
		}
		if !known && x.training {
			p.numbers[strings.Clone(name)] = number
		}
		entries[number] = named[name]
	}
	return sparse.FromMap(entries)
}

// bytes estimates the memory of an item, if it shared nothing.
func (it *item) bytes() int64 {
	const itemBytes, nodeBytes, denseBytes, sparseBytes = 128, 64, 8, 12
	size := int64(itemBytes)
	for _, t := range it.trees {
		size += nodeBytes * int64(t.Size())
	}
	for _, v := range it.vectors {
		size += denseBytes*int64(len(v.dense)) + sparseBytes*int64(len(v.sparse.Values))
	}
	for _, s := range it.sides {
		size += s.bytes()
	}
	return size
}

// sharedTrees stores each label once, and each subtree whose nodes have at most two
// children. That takes a large training set to a fraction of its size, and frees
// the lines that the labels were cut from.
type sharedTrees struct {
	labels map[string]string
	nodes  map[nodeKey]*tree.Tree
}

type nodeKey struct {
	label    string
	children [2]*tree.Tree
}

func newSharedTrees() *sharedTrees {
	return &sharedTrees{labels: map[string]string{}, nodes: map[nodeKey]*tree.Tree{}}
}

func (s *sharedTrees) relabel(t *tree.Tree, replace func(string) string) *tree.Tree {
	if t == nil {
		return nil
	}
	key := nodeKey{label: replace(t.Label())}
	children := key.children[:0]
	for i := range t.NumChildren() {
		children = append(children, s.relabel(t.Child(i), replace))
	}
	small := len(children) <= len(key.children)
	if small && s.nodes[key] != nil {
		return s.nodes[key]
	}

	label, known := s.labels[key.label]
	if !known {
		label = strings.Clone(key.label)
		s.labels[label] = label
	}
	node := tree.New(label, children...)
	if small {
		key.label = label
		s.nodes[key] = node
	}
	return node
}
