package treesvm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/tree"
)

// A Fragment is one of a tree of the examples, shown without KeLP's kinds.
type Fragment struct {
	kernel.Fragment
	// Part names the tree, as in "grct" or "left 0".
	Part string
}

// Fragments returns the fragments with most weight, as [kernel.FragmentWeights]
// defines it. A positive weight speaks for the class. For a regression or a
// ranking the class is empty, and a positive weight raises the score.
//
// They come from the terms stk and ptk, which may be normalised, weighted, on one
// side of a pair, and added to others. If the kernel has no such term, the error
// wraps [kernel.ErrNoFragments].
func (m *Model) Fragments(ctx context.Context, class string, s kernel.FragmentSettings) ([]Fragment, error) {
	return m.gatherFragments(class, s, func(p weightedPart) ([]kernel.Fragment, float64, error) {
		found, err := p.weights.Top(ctx, s)
		return found, math.Sqrt(p.factor), err
	})
}

// Explain returns the fragments of an example that add most to its score for a
// class, or take most from it. See [Model.Fragments].
func (m *Model) Explain(ctx context.Context, e corpus.Example, class string, s kernel.FragmentSettings) ([]Fragment, error) {
	if m.kernel == nil {
		return nil, errZeroModel
	}
	it, err := m.item(e)
	if err != nil {
		return nil, err
	}
	return m.gatherFragments(class, s, func(p weightedPart) ([]kernel.Fragment, float64, error) {
		found, err := p.weights.Deciding(ctx, p.tree(it), s)
		return found, p.factor, err
	})
}

// gatherFragments merges what search finds in each part, times its factor.
func (m *Model) gatherFragments(class string, s kernel.FragmentSettings, search func(weightedPart) ([]kernel.Fragment, float64, error)) ([]Fragment, error) {
	if m.kernel == nil {
		return nil, errZeroModel
	}
	if at := slices.IndexFunc(m.machine.classes, func(c string) bool { return classKey(c) == classKey(class) }); at >= 0 {
		class = m.machine.classes[at]
	}
	once, _ := m.fragments.LoadOrStore(class, sync.OnceValues(func() ([]weightedPart, error) { return m.weighParts(class) }))
	parts, err := once.(func() ([]weightedPart, error))()
	if err != nil {
		return nil, fmt.Errorf("treesvm: %w", err)
	}

	var all []Fragment
	most := 0
	for _, p := range parts {
		found, factor, err := search(p)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			all = append(all, Fragment{kernel.Fragment{Tree: tree.WithoutKinds(f.Tree), Weight: factor * f.Weight}, p.name})
		}
		most = max(most, len(found), s.Count)
	}
	slices.SortStableFunc(all, func(a, b Fragment) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return all[:min(len(all), most)], nil
}

// A weightedPart is a tree kernel that is added to the rest of the kernel.
type weightedPart struct {
	name       string
	term       *expression
	normalized bool
	factor     float64
	sides      []int // the slots that lead to the item with its tree
	weights    *kernel.FragmentWeights
}

func (p weightedPart) tree(it *item) *tree.Tree {
	for _, slot := range p.sides {
		it = it.sides[slot]
	}
	return it.trees[p.term.slot]
}

func (m *Model) weighParts(class string) ([]weightedPart, error) {
	parts := addedParts(m.expression, weightedPart{factor: 1})
	if len(parts) == 0 {
		return nil, fmt.Errorf("%w, alone or in a sum, and the kernel is %s", kernel.ErrNoFragments, m.expression)
	}
	model, sign, err := m.machine.binary(class)
	if err != nil {
		return nil, err
	}
	support, coefficients := model.Support(), model.Coefficients()
	floats.Scale(sign, coefficients)

	for i, p := range parts {
		k, err := treeKernel(p.term, nil)
		if err != nil {
			return nil, err
		}
		if p.normalized {
			k = kernel.Normalize(k)
		}
		trees := make([]*tree.Tree, len(support))
		for j, it := range support {
			trees[j] = p.tree(it)
		}
		if parts[i].weights, err = kernel.NewFragmentWeights(k, trees, coefficients); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// addedParts returns the terms of e that have fragments, given the way to e.
func addedParts(e *expression, way weightedPart) (parts []weightedPart) {
	switch e.op {
	case "stk", "ptk":
		way.name, way.term = strings.TrimSpace(way.name+" "+e.part), e
		return []weightedPart{way}
	case opNorm:
		if e.operands[0].isTerm() {
			way.normalized = true
			return addedParts(e.operands[0], way)
		}
	case opLeft, opRight:
		way.name, way.sides = way.name+" "+e.op, append(slices.Clip(way.sides), e.slot)
		return addedParts(e.operands[0], way)
	case opSum:
		for _, operand := range e.operands {
			parts = append(parts, addedParts(operand, way)...)
		}
	case opProduct:
		var kernels []*expression
		for _, operand := range e.operands {
			if operand.op == opNumber {
				way.factor *= operand.number
			} else {
				kernels = append(kernels, operand)
			}
		}
		if len(kernels) == 1 {
			return addedParts(kernels[0], way)
		}
	}
	return parts
}
