package kernel

import (
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/tree"
)

// The names in this file are explained at the top of ptk_index.go.

// queryWordBytes bounds the similarities that one query computes in advance. Any
// further words are compared again for each shard, one at a time.
const queryWordBytes = 16 << 20

// A partialQuery is a query tree matched up with an index.
type partialQuery struct {
	nodes []flatNode
	facts []queryNode

	model    *wordModel
	rows     map[classedWord]*similarityRow   // those not found in the cache
	pending  map[*vocabulary][]*similarityRow // the same rows, by class
	toCache  []classedWord
	room     int64 // what is left of queryWordBytes
	leafSums map[*vocabulary][]float64
	singles  stack[float32]
	doubles  stack[float64]
}

type queryNode struct {
	groups       []shardGroup // those of its kind in the shards still to come
	class        *vocabulary  // nil unless the node is a word of a class in those shards
	word         string
	similarities []float32 // by word number; nil if there was no room
	leafSums     []float64 // in the first leaf of a class, the similarities of all its leaves added up

	// In the current shard:
	group    *group
	links    []link // from the parent's group to this node's
	lastLink int    // the last child that has links
}

// prepare looks up the query's nodes, and compares its words with those of the
// shards up to lastShard.
func (q *partialQuery) prepare(x *partialIndex, query *tree.Tree, lastShard int) {
	q.nodes = flatten(q.nodes, query)
	q.facts = resize(q.facts, len(q.nodes))
	clear(q.facts)
	q.model, q.toCache, q.singles.used, q.doubles.used = x.kernel.words, q.toCache[:0], 0, 0
	q.room = queryWordBytes
	if q.rows == nil {
		q.rows, q.pending = map[classedWord]*similarityRow{}, map[*vocabulary][]*similarityRow{}
		q.leafSums = map[*vocabulary][]float64{}
	}

	// Find each node's groups, and ask for the similarities of its word.
	for i, node := range q.nodes {
		nodeKind, word := x.kernel.classify(node.Tree, parentLabel(q.nodes, i))
		entry := x.kinds[nodeKind]
		if entry == nil {
			continue
		}
		groups := entry.groups
		for len(groups) > 0 && groups[len(groups)-1].shard > lastShard {
			groups = groups[:len(groups)-1]
		}
		q.facts[i].groups = groups
		if nodeKind.lexical() && len(groups) > 0 {
			q.facts[i].class, q.facts[i].word = entry.vocabulary, word
			q.facts[i].similarities = q.request(&x.cache, classedWord{entry.vocabulary, word}, groups[len(groups)-1].wordsSoFar)
		}
	}

	// Compute those that the cache lacks, in one pass over each class's vectors.
	for class, rows := range q.pending {
		class.fill(rows, q.model)
	}
	for _, key := range q.toCache {
		x.cache.put(key, q.rows[key].values)
	}
	clear(q.pending)
	clear(q.rows)
	q.sumLeaves()
}

// sumLeaves adds up the similarities of the leaves of each class. A leaf's D is
// proportional to its similarity, so the totals need only that sum.
func (q *partialQuery) sumLeaves() {
	for i := range q.facts {
		if node := &q.facts[i]; node.class != nil && q.nodes[i].NumChildren() == 0 {
			count := node.groups[len(node.groups)-1].wordsSoFar
			if q.leafSums[node.class] == nil {
				node.leafSums = q.doubles.take(roundUp(count, wordPanel))
				q.leafSums[node.class] = node.leafSums
			}
			simd.AddCosines(q.leafSums[node.class], q.similarities(node, count))
		}
	}
	clear(q.leafSums)
}

// request returns a word's similarities to at least the first count words of its
// class, or nil if there is no room. Unless they were cached, they are filled in
// at the end of prepare.
func (q *partialQuery) request(cache *similarityCache, key classedWord, count int) []float32 {
	if row := q.rows[key]; row != nil {
		return row.values
	}
	cached, wanted := cache.get(key)
	if cached != nil {
		return cached
	}
	q.room -= key.bytes()
	if q.room < 0 {
		return nil
	}

	row := &similarityRow{word: key.word, unit: q.model.unit(q.singles.take(q.model.dim), key.class.kind, key.word)}
	if wanted && (row.unit != nil || q.model.custom != nil) && !key.class.occursOnce(key.word) {
		row.values = make([]float32, roundUp(len(key.class.words), wordPanel))
		q.toCache = append(q.toCache, key)
	} else {
		row.values = q.singles.take(roundUp(count, wordPanel))
	}
	q.rows[key], q.pending[key.class] = row, append(q.pending[key.class], row)
	return row.values
}

// similarities returns those of a lexical node to at least the first count words
// of its class. They are valid until the next call.
func (q *partialQuery) similarities(node *queryNode, count int) []float32 {
	if node.similarities != nil {
		return node.similarities
	}
	mark := q.singles.used
	row := similarityRow{node.word, q.model.unit(q.singles.take(q.model.dim), node.class.kind, node.word), q.singles.take(roundUp(count, wordPanel))}
	q.singles.used = mark
	node.class.fill([]*similarityRow{&row}, q.model)
	return row.values
}

// enter finds each node's group and links in a shard. Shards must come in order.
func (q *partialQuery) enter(shard int) {
	for i := range q.facts {
		node := &q.facts[i]
		for len(node.groups) > 0 && node.groups[0].shard < shard {
			node.groups = node.groups[1:]
		}
		node.group, node.links = nil, nil
		if len(node.groups) == 0 || node.groups[0].shard != shard {
			continue
		}
		node.group = node.groups[0].group
		if i == 0 {
			continue
		}
		if parent := &q.facts[q.nodes[i].parent]; parent.group != nil {
			node.links = parent.group.links[node.group]
			if node.links != nil {
				parent.lastLink = i
			}
		}
	}
}
