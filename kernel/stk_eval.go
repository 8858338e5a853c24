package kernel

import "github.com/paraphrase/paraphrase/tree"

// A productionEval is the scratch space of one evaluation of STK or the subtree
// kernel.
//
// D(x,y) is a factor of at most one other value: that of the parents of x and y,
// if they have one production and x and y have the same place under them. So the
// pairs form trees of their own, and a recursion from the top of each computes
// every D once, with no table.
type productionEval struct {
	*productionKernel
	nodes  []productionNode // those that count, in pre-order: b's, then a's
	firsts buckets          // the first node of b with each production
	total  float64
}

type productionNode struct {
	tree *tree.Tree
	// A production is known by the first node of b that has it, or is -1.
	production, parentProduction int32
	place                        int32 // among its parent's children
	end                          int32 // the node after its subtree
	nextAlike                    int32 // the next node of b with its production, or -1
}

var productionEvals pool[productionEval]

func (k *productionKernel) Eval(a, b *tree.Tree) float64 {
	a, b = inOrder(a, b)
	if !k.counts(a) {
		return 0
	}
	e := productionEvals.get()
	e.productionKernel, e.total, e.nodes = k, 0, resize(e.nodes, a.Size()+b.Size())[:0]
	e.firsts.reset(b.Size())
	e.list(b, -1, 0, true)
	start := 0
	if a != b {
		start = len(e.nodes)
		e.list(a, -1, 0, false)
	}

	for i := start; i < len(e.nodes); i++ {
		x := &e.nodes[i]
		for j := x.production; j >= 0; j = e.nodes[j].nextAlike {
			y := &e.nodes[j]
			if x.parentProduction < 0 || x.parentProduction != y.parentProduction || x.place != y.place {
				e.delta(int32(i), j)
			}
		}
	}
	total := e.total
	productionEvals.put(e)
	return total
}

// list appends the nodes of t that count. Those of b also enter the table.
func (e *productionEval) list(t *tree.Tree, parentProduction, place int32, ofB bool) {
	at, hash := int32(len(e.nodes)), uint64(t.ProductionHash())
	first := e.firsts.first(hash)
	for first >= 0 && !e.sameProduction(t, e.nodes[first].tree) {
		first = e.firsts.after(first)
	}
	production, nextAlike := int32(first), int32(-1)
	switch {
	case ofB && first < 0:
		production = at
		e.firsts.add(hash, int(at))
	case ofB:
		nextAlike, e.nodes[first].nextAlike = e.nodes[first].nextAlike, at
	}
	// Filling the fields in place is a third faster than appending a literal.
	e.nodes = e.nodes[:at+1]
	node := &e.nodes[at]
	node.tree, node.production, node.parentProduction = t, production, parentProduction
	node.place, node.end, node.nextAlike = place, at+1, nextAlike

	if !e.leaves && t.Size() == t.NumChildren()+1 {
		return // All its children are leaves.
	}
	for i := range t.NumChildren() {
		if child := t.Child(i); e.counts(child) {
			e.list(child, production, int32(i), ofB)
		}
	}
	node.end = int32(len(e.nodes))
}

// delta returns D for two nodes with one production. It adds that to the total,
// with the D of the matching pairs below them.
func (e *productionEval) delta(i, j int32) float64 {
	nodes, value := e.nodes, e.lambda
	endX, endY := nodes[i].end, nodes[j].end
	for i, j = i+1, j+1; i < endX; i = nodes[i].end {
		x := &nodes[i]
		for j < endY && nodes[j].place < x.place {
			j = nodes[j].end
		}
		below := 0.0
		if j < endY && nodes[j].place == x.place && nodes[j].production == x.production {
			below = e.delta(i, j)
		}
		if !e.leaves || x.tree.NumChildren() > 0 { // A leaf is no factor of its parent.
			value *= e.cut + below
		}
	}
	e.total += value
	return value
}
