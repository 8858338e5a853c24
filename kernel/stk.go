package kernel

import (
	"cmp"
	"fmt"

	"github.com/paraphrase/paraphrase/tree"
)

// defaultDecay is the default lambda and mu of KeLP and SVM-Light-TK.
const defaultDecay = 0.4

func checkDecay(name string, value float64) error {
	if 0 < value && value <= 1 {
		return nil
	}
	return fmt.Errorf("kernel: %s is %v; it must be above 0 and at most 1", name, value)
}

// STKSettings configures [NewSTK] and [NewSubtree].
type STKSettings struct {
	// Lambda, in (0, 1], is the weight of each production in a fragment: the
	// lower, the less large fragments count. 0 means 0.4, as in SVM-Light-TK.
	Lambda float64
	// Leaves adds Lambda for every two leaves with one label, as KeLP does by default.
	Leaves bool
}

// NewSTK returns the subset tree kernel (Collins and Duffy, NIPS 2001), which
// counts the shared fragments in which each node has all its children or none.
// It is the sum, over internal nodes x of one tree and y of the other, of
//
//	D(x,y) = Lambda * product over i of (1 + D(x[i],y[i]))
//
// if x and y have one production (the same label and children's labels), and
// otherwise 0. Its time follows the tree sizes plus the number of such pairs.
// A value too large for a float64 is +Inf.
func NewSTK(settings STKSettings) (Kernel[*tree.Tree], error) {
	return newProductionKernel(settings, false)
}

// NewSubtree returns the subtree kernel (Vishwanathan and Smola, NIPS 2002),
// which counts the complete subtrees that two trees share, each weighted by
// Lambda to the power of its number of internal nodes. It costs what [NewSTK]
// does. It is not KeLP's kernel of that name, which also counts subtrees that
// differ lower down.
func NewSubtree(settings STKSettings) (Kernel[*tree.Tree], error) {
	return newProductionKernel(settings, true)
}

type productionKernel struct {
	lambda   float64
	leaves   bool
	complete bool    // fragments must reach the leaves
	cut      float64 // the weight of ending a fragment at an internal node: 1, or 0 if complete
}

func newProductionKernel(settings STKSettings, complete bool) (Kernel[*tree.Tree], error) {
	k := &productionKernel{lambda: cmp.Or(settings.Lambda, defaultDecay), leaves: settings.Leaves, complete: complete}
	if !complete {
		k.cut = 1
	}
	if err := checkDecay("Lambda", k.lambda); err != nil {
		return nil, err
	}
	return k, nil
}

func (k *productionKernel) counts(node *tree.Tree) bool { return k.leaves || node.NumChildren() > 0 }

// sameProduction also requires, for complete subtrees, that leaves face leaves.
func (k *productionKernel) sameProduction(x, y *tree.Tree) bool {
	if x.NumChildren() != y.NumChildren() || x.Label() != y.Label() {
		return false
	}
	for i := range x.NumChildren() {
		a, b := x.Child(i), y.Child(i)
		if a.Label() != b.Label() || k.complete && (a.NumChildren() == 0) != (b.NumChildren() == 0) {
			return false
		}
	}
	return true
}

// A productionEval is the scratch space of one evaluation.
type productionEval struct {
	*productionKernel
	nodes       []flatNode // of b
	productions []int      // for each node of b, the first with its production; -1 if it does not count
	nextAlike   []int      // the next node of b with the same production, or -1
	firsts      buckets    // the first node with each production
	latest      []float64  // D(x,y) by y, for the node x of a that was finished last
	stack       stack[float64]
	total       float64
}

var productionEvals pool[productionEval]

func (k *productionKernel) Eval(a, b *tree.Tree) float64 {
	a, b = inOrder(a, b)
	e := productionEvals.get()
	e.productionKernel, e.total = k, 0
	e.prepare(b)
	e.visit(a)
	total := e.total
	productionEvals.put(e)
	return total
}

func (e *productionEval) prepare(b *tree.Tree) {
	e.nodes = flatten(e.nodes, b)
	n := len(e.nodes)
	e.productions, e.nextAlike, e.latest = resize(e.productions, n), resize(e.nextAlike, n), resize(e.latest, n)
	e.firsts.reset(n)
	for y, node := range e.nodes {
		if !e.counts(node.Tree) {
			e.productions[y] = -1
		} else if first, hash := e.find(node.Tree); first >= 0 {
			e.productions[y], e.nextAlike[y], e.nextAlike[first] = first, e.nextAlike[first], y
		} else {
			e.productions[y], e.nextAlike[y] = y, -1
			e.firsts.add(hash, y)
		}
	}
}

// find returns the first node of b with the production of x, or -1.
func (e *productionEval) find(x *tree.Tree) (first int, hash uint64) {
	hash = hashString(x.Label())
	for i := range x.NumChildren() {
		hash = 31*hash + hashString(x.Child(i).Label())
	}
	first = e.firsts.first(hash)
	for first >= 0 && !e.sameProduction(x, e.nodes[first].Tree) {
		first = e.firsts.after(first)
	}
	return first, hash
}

// visit adds D for x and its descendants to the total. It returns the
// production of x, or -1 if b lacks it, and leaves D(x,·) in latest.
func (e *productionEval) visit(x *tree.Tree) int {
	if !e.counts(x) {
		return -1
	}
	first, _ := e.find(x)
	mark := e.stack.used
	var products []float64 // taken late, so that a chain of nodes holds none
	for i := range x.NumChildren() {
		production := e.visit(x.Child(i))
		if first < 0 || x.Child(i).NumChildren() == 0 {
			continue
		}
		if products == nil {
			products = e.ones(first)
		}
		for y, m := first, 0; y >= 0; y, m = e.nextAlike[y], m+1 {
			if child := e.nodes[y].firstChild + i; production >= 0 && e.productions[child] == production {
				products[m] *= e.cut + e.latest[child]
			} else {
				products[m] *= e.cut
			}
		}
	}
	for y, m := first, 0; y >= 0; y, m = e.nextAlike[y], m+1 {
		e.latest[y] = e.lambda
		if products != nil {
			e.latest[y] *= products[m]
		}
		e.total += e.latest[y]
	}
	e.stack.used = mark
	return first
}

// ones takes a 1 from the stack for each node with the production of first.
func (e *productionEval) ones(first int) []float64 {
	count := 0
	for y := first; y >= 0; y = e.nextAlike[y] {
		count++
	}
	return fill(e.stack.take(count), 1)
}
