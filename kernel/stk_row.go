package kernel

import (
	"github.com/paraphrase/paraphrase/kernel/internal/sequence"
	"github.com/paraphrase/paraphrase/tree"
)

// A productionRow is the scratch space of one row. It walks the query from the
// leaves up, once for each shard.
type productionRow struct {
	*productionKernel
	nodes  []flatNode // of the query
	uses   []int      // for each node that counts, its place in wanted
	wanted []wantedProduction
	places map[string]int // in wanted, by key
	key    []byte
	latest []float64 // D(x,·) by member, for the query node x that was finished last
	totals []float64 // by tree in the shard
	stack  stack[float64]
}

// A wantedProduction is one that the query has.
type wantedProduction struct {
	key string

	// In the current shard:
	*production           // nil if the shard lacks it
	sums        []float64 // by member: the sum of its D with every query node
}

var productionRows pool[productionRow]

func (x *productionIndex) Row(dst []float64, query *tree.Tree, from int) {
	checkRange(from, len(dst), x.Len())
	x.build()
	r := productionRows.get()
	r.prepare(x.kernel, query)
	for s, items := range x.spans {
		if part, ok := items.overlap(span{from, from + len(dst)}); ok {
			r.walk(x.shards[s], items.end-items.start)
			copy(dst[part.start-from:], r.totals[part.start-items.start:])
		}
	}
	productionRows.put(r)
}

func (r *productionRow) prepare(k *productionKernel, query *tree.Tree) {
	r.productionKernel, r.nodes = k, flatten(r.nodes, query)
	r.uses, r.wanted = resize(r.uses, len(r.nodes)), r.wanted[:0]
	if r.places == nil {
		r.places = map[string]int{}
	}
	for x, node := range r.nodes {
		if !r.counts(node.Tree) {
			continue
		}
		r.key = r.appendKey(r.key[:0], node.Tree)
		place, seen := r.places[string(r.key)]
		if !seen {
			key := string(r.key)
			place = len(r.wanted)
			r.places[key], r.wanted = place, append(r.wanted, wantedProduction{key: key})
		}
		r.uses[x] = place
	}
	clear(r.places)
}

// walk fills totals for a shard of the given number of trees.
func (r *productionRow) walk(shard map[string]*production, trees int) {
	r.stack.used = 0
	for i := range r.wanted {
		w := &r.wanted[i]
		if w.production = shard[w.key]; w.production != nil {
			w.sums = r.stack.take(roundUp(len(w.owners), lanes))
		}
	}
	r.visit(0)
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
// production of x and fills latest, or returns nil if D(x,·) is all 0.
//
// It keeps each member's product minus cut, so that a member none of whose
// children match stays at 0 and is never touched.
func (r *productionRow) visit(x int) *production {
	node := r.nodes[x]
	if !r.counts(node.Tree) {
		return nil
	}
	w := r.wanted[r.uses[x]]
	mark := r.stack.used
	var products []float64 // taken late, so that a chain of nodes holds none
	for i := range node.NumChildren() {
		child := r.visit(node.firstChild + i)
		if w.production == nil || node.Child(i).NumChildren() == 0 {
			continue
		}
		switch pairs := w.withChild(i, child); {
		case len(pairs) > 0:
			products = r.multiply(products, len(w.sums), pairs, child.first)
		case r.complete:
			w.production = nil
		}
	}
	if w.production != nil {
		r.latest = resize(r.latest, len(w.sums))
		if products == nil {
			sequence.Finish(r.latest, w.sums, r.stack.take(len(w.sums)), 0, r.lambda)
		} else {
			sequence.Finish(r.latest, w.sums, products, r.lambda, r.lambda*r.cut)
		}
	}
	r.stack.used = mark
	return w.production
}

// multiply folds in the child whose D is in latest. Products is nil for the first.
func (r *productionRow) multiply(products []float64, members int, pairs []uint64, firstChild uint64) []float64 {
	latest := r.latest
	switch {
	case products == nil:
		products = r.stack.take(members)
		for _, pair := range pairs {
			products[uint32(pair)] = latest[pair>>32-firstChild]
		}
	case r.complete: // any other member's product becomes 0
		mark := r.stack.used
		before := r.stack.save(products)
		clear(products)
		for _, pair := range pairs {
			products[uint32(pair)] = before[uint32(pair)] * latest[pair>>32-firstChild]
		}
		r.stack.used = mark
	default:
		for _, pair := range pairs {
			products[uint32(pair)] += (1 + products[uint32(pair)]) * latest[pair>>32-firstChild]
		}
	}
	return products
}
