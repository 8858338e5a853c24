package kernel

import (
	"encoding/binary"

	"github.com/paraphrase/paraphrase/tree"
)

const productionShardNodes = 1 << 15

// A productionIndex lists the items' nodes by production, so that a row visits
// only the pairs of nodes whose D is not 0.
type productionIndex struct {
	evalIndex[*tree.Tree]
	kernel *productionKernel
	spans  []span
	shards []map[string]*production
	build  func()
}

// A production lists the nodes of one shard that have it: its members.
type production struct {
	owners   []int32   // each member's tree, counting from the shard's start
	children [][]int32 // children[i][m] is the number of child i of member m
	first    int32     // member m has the number first+m, unique in the shard
}

func (k *productionKernel) Index(trees []*tree.Tree) Index[*tree.Tree] {
	x := &productionIndex{evalIndex: newEvalIndex(k, trees), kernel: k, spans: splitTrees(trees, productionShardNodes)}
	x.shards = make([]map[string]*production, len(x.spans))
	x.build = shareWork(len(x.spans), func(s int) {
		x.shards[s] = k.newShard(trees[x.spans[s].start:x.spans[s].end])
	})
	return x
}

// appendKey appends bytes that are equal for two nodes if sameProduction holds.
func (k *productionKernel) appendKey(key []byte, node *tree.Tree) []byte {
	key = append(binary.AppendUvarint(key, uint64(len(node.Label()))), node.Label()...)
	for i := range node.NumChildren() {
		child := node.Child(i)
		header := 2 * uint64(len(child.Label()))
		if k.complete && child.NumChildren() == 0 {
			header++
		}
		key = append(binary.AppendUvarint(key, header), child.Label()...)
	}
	return key
}

func (k *productionKernel) newShard(trees []*tree.Tree) map[string]*production {
	type member struct {
		production *production // nil for a node that does not count
		place      int32
		parent     int32 // in members, or -1
		childIndex int32
	}
	var (
		shard   = map[string]*production{}
		members []member
		nodes   []flatNode
		key     []byte
	)
	for owner, t := range trees {
		nodes = flatten(nodes, t)
		root := len(members)
		for i, node := range nodes {
			m := member{parent: -1}
			if k.counts(node.Tree) {
				key = k.appendKey(key[:0], node.Tree)
				if m.production = shard[string(key)]; m.production == nil {
					m.production = &production{children: make([][]int32, node.NumChildren())}
					shard[string(key)] = m.production
				}
				m.place = int32(len(m.production.owners))
				m.production.owners = append(m.production.owners, int32(owner))
			}
			if node.parent >= 0 && node.NumChildren() > 0 {
				m.parent, m.childIndex = int32(root+node.parent), int32(i-nodes[node.parent].firstChild)
			}
			members = append(members, m)
		}
	}
	next := int32(1) // 0 stands for any leaf
	for _, m := range members {
		if p := m.production; p != nil && m.place == 0 {
			p.first, next = next, next+int32(len(p.owners))
		}
		if m.parent >= 0 {
			parent := members[m.parent]
			children := &parent.production.children[m.childIndex]
			if *children == nil {
				*children = make([]int32, len(parent.production.owners))
			}
			(*children)[parent.place] = m.production.first + m.place
		}
	}
	return shard
}

// A productionRow is the scratch space of one row.
type productionRow struct {
	*productionKernel
	nodes   []flatNode // of the query
	keys    []byte     // node x has keys[keyEnds[x]:keyEnds[x+1]]
	keyEnds []int
	shard   map[string]*production
	latest  []float64 // cut + D(x,·) by member for the last x finished, then cut alone
	totals  []float64 // by tree in the shard
	stack   stack[float64]
}

var productionRows pool[productionRow]

func (x *productionIndex) Row(dst []float64, query *tree.Tree, from int) {
	checkRange(from, len(dst), x.Len())
	x.build()
	r := productionRows.get()
	r.productionKernel, r.nodes = x.kernel, flatten(r.nodes, query)
	r.keys, r.keyEnds = r.keys[:0], append(r.keyEnds[:0], 0)
	for _, node := range r.nodes {
		r.keys = r.appendKey(r.keys, node.Tree)
		r.keyEnds = append(r.keyEnds, len(r.keys))
	}
	for s, items := range x.spans {
		if wanted, ok := items.overlap(span{from, from + len(dst)}); ok {
			r.shard, r.totals = x.shards[s], resize(r.totals, items.end-items.start)
			clear(r.totals)
			r.visit(0)
			copy(dst[wanted.start-from:], r.totals[wanted.start-items.start:])
		}
	}
	productionRows.put(r)
}

// visit adds D for query node x and its descendants to the totals. It returns
// the production of x, or nil if the shard lacks it, and fills latest.
func (r *productionRow) visit(x int) *production {
	node := r.nodes[x]
	if !r.counts(node.Tree) {
		return nil
	}
	p := r.shard[string(r.keys[r.keyEnds[x]:r.keyEnds[x+1]])]
	mark := r.stack.used
	var products []float64
	for i := range node.NumChildren() {
		child := r.visit(node.firstChild + i)
		switch {
		case p == nil || node.Child(i).NumChildren() == 0:
		case child != nil && p.children[i] != nil:
			if products == nil {
				products = fill(r.stack.take(len(p.owners)), r.lambda)
			}
			multiplyByChild(products, p.children[i], child.first, r.latest)
		case r.complete:
			p = nil
		}
	}
	if p != nil {
		r.finish(p, products)
	}
	r.stack.used = mark
	return p
}

// multiplyByChild uses the last factor for a child that has another production.
func multiplyByChild(products []float64, children []int32, first int32, factors []float64) {
	other := uint32(len(factors) - 1)
	for m, child := range children[:len(products)] {
		products[m] *= factors[min(uint32(child-first), other)]
	}
}

// finish records the values of D for the members of p: products, or lambda if nil.
func (r *productionRow) finish(p *production, products []float64) {
	r.latest = resize(r.latest, len(p.owners)+1)
	r.latest[len(p.owners)] = r.cut
	latest, totals, cut, lambda := r.latest[:len(p.owners)], r.totals, r.cut, r.lambda
	if products == nil {
		for m, owner := range p.owners {
			latest[m] = cut + lambda
			totals[owner] += lambda
		}
		return
	}
	products = products[:len(p.owners)]
	for m, owner := range p.owners {
		latest[m] = cut + products[m]
		totals[owner] += products[m]
	}
}
