package treesvm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

var (
	lexicalRules = map[string]kernel.Lexical{"leaf": kernel.Leaf, "leafpos": kernel.LeafPOS, "tagged": kernel.Tagged}
	compositions = map[string]kernel.Composition{
		"none": kernel.NoComposition, "sum": kernel.Additive, "product": kernel.Multiplicative, "dilation": kernel.Dilation,
	}
)

var errNoVectors = errors.New("sptk needs Vectors, such as those of package text/wordvec/embedded")

// buildKernel returns the kernel of a resolved expression on the items of a layout.
func buildKernel(e *expression, l *layout, vectors *wordvec.Vectors) (kernel.Kernel[*item], error) {
	slot := e.slot
	if terms[e.op].onTrees {
		k, err := treeKernel(e, vectors)
		if err != nil {
			return nil, err
		}
		return kernel.Project(k, func(it *item) *tree.Tree { return it.trees[slot] }), nil
	}
	if e.isTerm() {
		return vectorKernel(e, l.vectors[slot])
	}

	if len(wrappers[e.op]) > 0 {
		l = l.sides[slot].layout
	}
	var parts []kernel.Kernel[*item]
	weight := 1.0
	for _, operand := range e.operands {
		if e.op == opProduct && operand.op == opNumber {
			weight *= operand.number
			continue
		}
		k, err := buildKernel(operand, l, vectors)
		if err != nil {
			return nil, err
		}
		parts = append(parts, k)
	}

	bothSides := func(it *item) [2]*item { return [2]*item(it.sides[slot:]) }
	switch e.op {
	case opNumber:
		return kernel.Scale(kernel.Product[*item](), e.number), nil
	case opSum:
		return kernel.Sum(parts...), nil
	case opProduct:
		return kernel.Scale(kernel.Product(parts...), weight), nil
	case opNorm:
		return kernel.Normalize(parts[0]), nil
	case opSMK:
		return kernel.Project(kernel.SMK(parts[0], kernel.SMKSettings{}), bothSides), nil
	case opPreference:
		return kernel.Project(kernel.Preference(parts[0]), bothSides), nil
	}
	return kernel.Project(parts[0], func(it *item) *item { return it.sides[slot] }), nil
}

// An optionReader converts the options of a term, and keeps the first error. An
// option that the term lacks reads as a zero value.
type optionReader struct {
	*expression
	err error
}

func option[V any](r *optionReader, name, want string, parse func(string) (V, bool)) V {
	written, present := r.options[name]
	value, ok := parse(written)
	if present && !ok && r.err == nil {
		r.err = fmt.Errorf("%w: %s has %s=%.20s; it must be %s", ErrBadKernel, r.op, name, written, want)
	}
	return value
}

func (r *optionReader) number(name, want string, low, high float64) float64 {
	return option(r, name, want, func(s string) (float64, bool) {
		x, err := strconv.ParseFloat(s, 64)
		return x, err == nil && low <= x && x <= high
	})
}

func (r *optionReader) decay(name string) float64 {
	return r.number(name, "above 0 and at most 1", math.SmallestNonzeroFloat64, 1)
}

func (r *optionReader) positive(name string) float64 {
	return r.number(name, "a number above 0", math.SmallestNonzeroFloat64, math.MaxFloat64)
}

func (r *optionReader) integer(name string, least int) int {
	return option(r, name, fmt.Sprintf("a whole number, %d or more", least), func(s string) (int, bool) {
		n, err := strconv.Atoi(s)
		return n, err == nil && n >= least
	})
}

func lookUp[V any](values map[string]V) func(string) (V, bool) {
	return func(s string) (V, bool) {
		value, ok := values[s]
		return value, ok
	}
}

// treeOptions returns the options of a tree kernel. Those of SPTK include PTK's.
func treeOptions(e *expression) (s kernel.SPTKSettings, leaves bool, err error) {
	r := &optionReader{expression: e}
	s = kernel.SPTKSettings{
		Lambda:      r.decay("lambda"),
		Mu:          r.decay("mu"),
		Terminal:    r.positive("terminal"),
		MaxLength:   r.integer("maxlen", 0),
		Threshold:   new(r.number("threshold", "from 0 to 1", 0, 1)),
		Lexical:     option(r, "lexical", "leaf, leafpos or tagged", lookUp(lexicalRules)),
		Composition: option(r, "compose", "sum, product, dilation or none", lookUp(compositions)),
		FoldCase:    true,
	}
	leaves = option(r, "leaves", "true or false", lookUp(map[string]bool{"true": true, "false": false}))
	return s, leaves, r.err
}

func treeKernel(e *expression, vectors *wordvec.Vectors) (kernel.Kernel[*tree.Tree], error) {
	s, leaves, err := treeOptions(e)
	switch {
	case err != nil:
		return nil, err
	case e.op == "st":
		return kernel.NewSubtree(kernel.STKSettings{Lambda: s.Lambda, Leaves: leaves})
	case e.op == "stk":
		return kernel.NewSTK(kernel.STKSettings{Lambda: s.Lambda, Leaves: leaves})
	case e.op == "ptk":
		return kernel.NewPTK(kernel.PTKSettings{Lambda: s.Lambda, Mu: s.Mu, Terminal: s.Terminal, MaxLength: s.MaxLength})
	case vectors == nil:
		return nil, errNoVectors
	}
	s.Vectors = vectors
	return kernel.NewSPTK(s)
}

func vectorOptions(e *expression) (degree int, gamma, offset float64, err error) {
	r := &optionReader{expression: e}
	degree, gamma = r.integer("degree", 1), r.positive("gamma")
	offset = r.number("offset", "a number", -math.MaxFloat64, math.MaxFloat64)
	return degree, gamma, offset, r.err
}

// vectorKernel also settles the gamma of rbf, if the expression leaves it open.
func vectorKernel(e *expression, part *vectorPart) (kernel.Kernel[*item], error) {
	if e.op == "rbf" && e.options["gamma"] == "" {
		e.options["gamma"] = formatNumber(1 / float64(max(part.dim, 1)))
	}
	degree, gamma, offset, err := vectorOptions(e)
	if err != nil {
		return nil, err
	}

	onDense, onSparse := kernel.Linear(), kernel.SparseLinear()
	switch e.op {
	case "poly":
		onDense, onSparse = kernel.Polynomial(degree, gamma, offset), kernel.SparsePolynomial(degree, gamma, offset)
	case "rbf":
		onDense, onSparse = kernel.RBF(gamma), kernel.SparseRBF(gamma)
	}
	slot := e.slot
	if part.form == denseForm {
		return kernel.Project(onDense, func(it *item) []float64 { return it.vectors[slot].dense }), nil
	}
	return kernel.Project(onSparse, func(it *item) sparse.Vector { return it.vectors[slot].sparse }), nil
}

// checkOptions finds a bad option before any example is read.
func checkOptions(e *expression) error {
	_, _, treeErr := treeOptions(e)
	_, _, _, vectorErr := vectorOptions(e)
	err := cmp.Or(treeErr, vectorErr)
	for _, operand := range e.operands {
		err = cmp.Or(err, checkOptions(operand))
	}
	return err
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
