package kernel

import (
	"github.com/paraphrase/paraphrase/kernel/internal/sequence"
	"github.com/paraphrase/paraphrase/tree"
)

// The formula and the names in this file are explained at the top of stk_index.go.

// A productionRow is the scratch space of one row. It walks the query from the
// leaves up, once for each shard.
type productionRow struct {
	*productionKernel
	nodes  []flatNode // of the query
	uses   []int      // for each node that counts, its place in wanted
	wanted []wantedProduction
	places buckets   // of wanted
	delta  []float64 // by member y: D(x,y), for the query node x that was finished last
	totals []float64 // by tree in the shard
	stack  stack[float64]
}

// A wantedProduction is one that the query has.
type wantedProduction struct {
	node *tree.Tree // the first of the query that has it

	// In the current shard:
	*production           // nil if the shard lacks it
	sums        []float64 // by member y: the sum of D(x,y) over the query's nodes x
}

var productionRows pool[productionRow]

func (x *productionIndex) Row(dst []float64, query *tree.Tree, from int) {
	checkRange(from, len(dst), x.Len())
	if query == nil {
		clear(dst)
		return
	}
	x.build()

	r := productionRows.get()
	r.prepare(x.kernel, query)
	for s, items := range x.spans {
		part, ok := items.overlap(span{from, from + len(dst)})
		if ok {
			r.walk(x.shards[s], items.end-items.start)
			copy(dst[part.start-from:], r.totals[part.start-items.start:])
		}
	}
	productionRows.put(r)
}

// prepare lists the query's distinct productions.
func (r *productionRow) prepare(k *productionKernel, query *tree.Tree) {
	r.productionKernel, r.nodes = k, flatten(r.nodes, query)
	r.uses, r.wanted = resize(r.uses, len(r.nodes)), r.wanted[:0]
	r.places.reset(len(r.nodes))
	for x, node := range r.nodes {
		if !r.counts(node.Tree) {
			continue
		}
		hash := uint64(node.ProductionHash())
		place := r.places.first(hash)
		for place >= 0 && !r.sameProduction(node.Tree, r.wanted[place].node) {
			place = r.places.after(place)
		}
		if place < 0 {
			place = len(r.wanted)
			r.places.add(hash, place)
			r.wanted = append(r.wanted, wantedProduction{node: node.Tree})
		}
		r.uses[x] = place
	}
}

// walk fills totals for a shard of the given number of trees.
func (r *productionRow) walk(shard productionShard, trees int) {
	r.stack.used = 0
	for i := range r.wanted {
		w := &r.wanted[i]
		w.production = r.find(shard, w.node)
		if w.production != nil {
			w.sums = r.stack.take(roundUp(len(w.owners), lanes))
		}
	}

	r.visit(0)

	// A tree's kernel value is the sum over its nodes.
	totals := r.stack.take(trees)
	for _, w := range r.wanted {
		if w.production != nil {
			sums := w.sums[:len(w.owners)]
			for m, owner := range w.owners {
				totals[owner] += sums[m]
			}
		}
	}
	r.totals = totals
}

// visit adds D for query node x and its descendants to the sums. It returns the
// production of x and fills delta, or returns nil if D(x,·) is all 0.
//
// It keeps each member's product minus cut, so that a member none of whose
// children match stays at 0 and is never touched.
func (r *productionRow) visit(x int) *production {
	node := &r.nodes[x]
	if !r.counts(node.Tree) {
		return nil
	}
	p, sums := r.wanted[r.uses[x]].production, r.wanted[r.uses[x]].sums
	mark := r.stack.used

	var products []float64 // taken late, so that a chain of nodes holds none
	for i := range node.NumChildren() {
		child := r.visit(node.firstChild + i)
		if p == nil || node.Child(i).NumChildren() == 0 {
			continue
		}
		edges := p.withChild(i, child)
		switch {
		case len(edges) > 0:
			products = r.multiply(products, len(sums), edges, child.first)
		case r.complete: // Every member's product has a factor 0.
			p = nil
		}
	}

	if p != nil {
		r.delta = resize(r.delta, len(sums))
		if products == nil { // No child counts, and D is lambda for every member.
			sequence.Finish(r.delta, sums, r.stack.take(len(sums)), 0, r.lambda)
		} else {
			sequence.Finish(r.delta, sums, products, r.lambda, r.lambda*r.cut)
		}
	}
	r.stack.used = mark
	return p
}

// multiply folds in the child whose D is in delta, and whose production's members
// are numbered from firstChild. Products is nil for the first child that matches.
func (r *productionRow) multiply(products []float64, members int, edges []edge, firstChild uint32) []float64 {
	delta := r.delta
	switch {
	case products == nil: // (cut + D) − cut
		products = r.stack.take(members)
		for _, e := range edges {
			products[e.member()] = delta[e.child()-firstChild]
		}
	case r.complete: // p D, and 0 for any other member
		mark := r.stack.used
		before := r.stack.save(products)
		clear(products)
		for _, e := range edges {
			products[e.member()] = before[e.member()] * delta[e.child()-firstChild]
		}
		r.stack.used = mark
	default: // (1 + p)(1 + D) − 1
		for _, e := range edges {
			products[e.member()] += (1 + products[e.member()]) * delta[e.child()-firstChild]
		}
	}
	return products
}
