package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/tree"
)

// A fragmentSearch finds the heaviest fragments of a forest by branch and bound.
//
// It grows a fragment one node at a time, always at the end of its pre-order, and
// so meets each fragment once (Asai et al., 2002). What can follow an occurrence
// then depends only on the node at which it ends, so occurrences that end at one
// node are kept as one. The bound is that of Kudo and Matsumoto (2004): no
// extension outweighs the positive or the negative occurrences alone.
type fragmentSearch struct {
	*forest
	FragmentSettings
	ctx      context.Context
	examined int
	best     []*candidate // by falling size of weight; at most Count
}

// A candidate is a fragment: an earlier one and one more node.
type candidate struct {
	previous *candidate
	depth    int   // of the new node, from 0
	example  int32 // a node of the forest that the new one matches
	siblings int   // before it in the fragment

	factor      float64 // the part of φ that all occurrences share
	occurrences []occurrence
	weight      float64
	bound       float64 // on the size of the weight of any extension
}

// An occurrence is all those that end at one node. Its mass is their share of
// φ, without the candidate's factor, times the weight of their tree.
type occurrence struct {
	node int32
	mass float64
}

// An extension is a way to grow a fragment.
type extension struct {
	depth  int
	symbol int32
}

// A brood collects the extensions of one fragment, in order of first appearance.
type brood struct {
	list   []*candidate
	byKind map[extension]*candidate
}

func searchFragments(ctx context.Context, f *forest, settings FragmentSettings) ([]Fragment, error) {
	s := fragmentSearch{forest: f, FragmentSettings: settings, ctx: ctx}
	if s.Count < 0 || s.MaxCandidates < 0 {
		return nil, fmt.Errorf("kernel: Count is %d and MaxCandidates %d; they must not be negative", s.Count, s.MaxCandidates)
	}
	s.Count, s.MaxCandidates = cmp.Or(s.Count, defaultFragmentCount), cmp.Or(s.MaxCandidates, defaultMaxCandidates)

	roots := brood{byKind: map[extension]*candidate{}}
	for i, node := range slices.Backward(s.nodes) {
		s.record(&roots, nil, extension{0, node.rootSymbol}, occurrence{int32(i), node.weight * node.terminal})
	}
	if err := s.explore(roots.list); err != nil {
		return nil, err
	}

	fragments := make([]Fragment, len(s.best))
	for i, c := range s.best {
		fragments[i] = Fragment{s.draw(c), c.weight}
	}
	return fragments, nil
}

// record adds an occurrence to an extension of a fragment. The query's occurrences
// must come first, since with a query only the extensions that it has are wanted.
func (s *fragmentSearch) record(b *brood, previous *candidate, e extension, o occurrence) {
	c := b.byKind[e]
	if c == nil {
		if s.hasQuery && o.node < s.queryStart {
			return
		}
		c = &candidate{previous: previous, depth: e.depth, example: o.node, factor: s.perNode * s.perLeaf}
		if previous != nil {
			c.factor = previous.factor * s.perNode
			if e.depth <= previous.depth {
				c.factor *= s.perLeaf
				c.siblings = previous.ancestor(e.depth).siblings + 1
			}
		}
		b.byKind[e], b.list = c, append(b.list, c)
	}
	c.occurrences = append(c.occurrences, o)
}

// ancestor returns the step that added the last node at a depth.
func (c *candidate) ancestor(depth int) *candidate {
	for c.depth != depth {
		c = c.previous
	}
	return c
}

// explore weighs some candidates, and then extends the promising ones.
func (s *fragmentSearch) explore(candidates []*candidate) error {
	s.examined += len(candidates)
	if s.examined > s.MaxCandidates {
		return fmt.Errorf("kernel: the search for fragments needs more than %d candidates (the limit MaxCandidates); ask for fewer, or train with lower decays", s.MaxCandidates)
	}
	for _, c := range candidates {
		s.weigh(c)
		if !isFinite(c.weight) || math.IsNaN(c.bound) {
			return errors.New("kernel: the weights of the fragments overflow")
		}
		s.offer(c)
	}

	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.bound, a.bound) })
	for _, c := range candidates {
		if c.bound > s.least() {
			if err := s.ctx.Err(); err != nil {
				return err
			}
			if err := s.explore(s.extend(c)); err != nil {
				return err
			}
		}
		c.occurrences = nil
	}
	return nil
}

// weigh merges a candidate's occurrences, and sets its weight and bound.
func (s *fragmentSearch) weigh(c *candidate) {
	slices.SortStableFunc(c.occurrences, func(a, b occurrence) int { return cmp.Compare(b.node, a.node) })
	merged := c.occurrences[:1]
	for _, o := range c.occurrences[1:] {
		last := &merged[len(merged)-1]
		if last.node == o.node {
			last.mass += o.mass
		} else {
			merged = append(merged, o)
		}
	}
	c.occurrences = merged

	var inSupport, inQuery, positiveBound, negativeBound, queryBound float64
	for _, o := range c.occurrences {
		growth := s.nodes[o.node].below
		for node, d := o.node, 0; d < c.depth; node, d = s.nodes[node].parent, d+1 {
			growth *= s.nodes[node].after
		}
		switch {
		case s.hasQuery && o.node >= s.queryStart:
			inQuery, queryBound = inQuery+o.mass, queryBound+o.mass*growth
		case o.mass > 0:
			inSupport, positiveBound = inSupport+o.mass, positiveBound+o.mass*growth
		case o.mass < 0:
			inSupport, negativeBound = inSupport+o.mass, negativeBound-o.mass*growth
		}
	}
	if s.Sign > 0 {
		negativeBound = 0
	} else if s.Sign < 0 {
		positiveBound = 0
	}
	c.weight, c.bound = c.factor*inSupport, c.factor*max(positiveBound, negativeBound)
	if s.hasQuery {
		c.weight *= c.factor * inQuery
		c.bound *= c.factor * queryBound
	}
}

// least returns the size of weight that a fragment must exceed to be kept.
func (s *fragmentSearch) least() float64 {
	if len(s.best) < s.Count {
		return 0
	}
	return math.Abs(s.best[s.Count-1].weight)
}

func (s *fragmentSearch) offer(c *candidate) {
	size := math.Abs(c.weight)
	if size <= s.least() || c.weight*float64(s.Sign) < 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(s.best, size, func(kept *candidate, size float64) int {
		return cmp.Or(cmp.Compare(size, math.Abs(kept.weight)), -1)
	})
	s.best = slices.Insert(s.best, at, c)
	s.best = s.best[:min(len(s.best), s.Count)]
}

// extend returns the fragments that are c and one more node: a first child of its
// last node, or a later sibling of that node or of one of its ancestors.
func (s *fragmentSearch) extend(c *candidate) []*candidate {
	full := make([]bool, c.depth+1) // by depth: no more siblings are allowed
	for step, depth := c, c.depth; s.width > 0 && depth > 0; depth-- {
		step = step.ancestor(depth)
		full[depth] = step.siblings+1 >= s.width
	}

	b := brood{byKind: map[extension]*candidate{}}
	offer := func(depth int, from, to int32, mass, perSkip float64) {
		for i := from; i < to; i = s.nodes[i].end {
			if next := &s.nodes[i]; s.joins(next) {
				s.record(&b, c, extension{depth, next.symbol}, occurrence{i, mass * next.terminal})
				mass *= perSkip
			}
		}
	}
	for _, o := range c.occurrences {
		node := &s.nodes[o.node]
		offer(c.depth+1, o.node+1, node.end, o.mass, 1)
		for depth := c.depth; depth > 0; depth-- {
			parent := &s.nodes[node.parent]
			if !full[depth] {
				offer(depth, node.end, parent.end, o.mass, s.perSkip)
			}
			node = parent
		}
	}
	return b.list
}

// draw returns a candidate as a tree.
func (s *fragmentSearch) draw(c *candidate) *tree.Tree {
	var steps []*candidate
	for ; c != nil; c = c.previous {
		steps = append(steps, c)
	}
	slices.Reverse(steps)

	var build func() *tree.Tree
	build = func() *tree.Tree {
		node, depth := s.nodes[steps[0].example].tree, steps[0].depth
		steps = steps[1:]
		var children []*tree.Tree
		if s.stk != nil {
			for i := range node.NumChildren() {
				children = append(children, tree.New(node.Child(i).Label()))
			}
		}
		for len(steps) > 0 && steps[0].depth > depth {
			if s.stk != nil {
				place := s.nodes[steps[0].example].place
				children[place] = build()
			} else {
				children = append(children, build())
			}
		}
		return tree.New(node.Label(), children...)
	}
	return build()
}
