package kernel

import (
	"sync"

	"github.com/paraphrase/paraphrase/tree"
)

// The index of PTK and SPTK runs the recurrence of partialKernel between one query
// node x and many nodes y at once. Its terms are:
//
//	shard   a run of the indexed trees, with tables of its own
//	kind    what x and y must share for D(x,y) not to be 0, such as a label
//	group   the distinct subtrees y of one kind in a shard
//	member  one y of a group, or its number there
//	cell    the place of one child j of one member in a table: row i of d or P
//	        for the whole group is one slice, indexed by cell
//	link    one child j of one member, listed under the child's own group, so that
//	        only the d(i,j) that can differ from 0 are visited
//	step    computing row i, for child i of x
//	delta   D(x,y), by member
//
// ptk_shard.go builds the groups, ptk_query.go matches a query with them, and
// ptk_row.go computes.

// partialShardNodes keeps a shard's tables within a second-level cache.
const partialShardNodes = 1 << 16

var _ triangular = (*partialIndex)(nil)

// A partialIndex computes D once for each query node and each distinct subtree
// of its kind in a shard. The value for a tree is then a sum over its nodes.
type partialIndex struct {
	evalIndex[*tree.Tree]
	kernel      *partialKernel
	spans       []span
	shards      []*partialShard
	buildShards func()
	joinShards  func()
	kinds       map[kind]*kindEntry
	cache       similarityCache
}

// A kindEntry says where the nodes of one kind are.
type kindEntry struct {
	groups     []shardGroup // in order of shard
	vocabulary *vocabulary  // nil unless the kind is lexical
}

type shardGroup struct {
	*group
	shard      int
	wordsSoFar int // the size of the vocabulary up to and with this shard
}

func (k *partialKernel) Index(trees []*tree.Tree) Index[*tree.Tree] {
	x := &partialIndex{evalIndex: newEvalIndex(k, trees), kernel: k, spans: splitTrees(trees, partialShardNodes)}
	x.shards = make([]*partialShard, len(x.spans))
	x.buildShards = shareWork(len(x.spans), func(s int) {
		x.shards[s] = k.newShard(trees[x.spans[s].start:x.spans[s].end])
	})
	x.joinShards = sync.OnceFunc(x.join)
	return x
}

// join lists the shards' groups by kind, and gives each class of words one
// vocabulary for the whole index.
func (x *partialIndex) join() {
	x.kinds = map[kind]*kindEntry{}
	for s, shard := range x.shards {
		for _, g := range shard.groups {
			entry := x.kinds[g.kind]
			if entry == nil {
				entry = new(kindEntry)
				x.kinds[g.kind] = entry
			}
			entry.add(g, s)
		}
	}

	words := x.kernel.words
	if words != nil {
		x.cache.rows, x.cache.room = map[classedWord][]float32{}, words.cacheBytes
		for _, entry := range x.kinds {
			if entry.vocabulary != nil {
				entry.vocabulary.loadVectors(words)
			}
		}
	}
}

func (e *kindEntry) add(g *group, shard int) {
	added := shardGroup{group: g, shard: shard}
	if g.kind.lexical() {
		if e.vocabulary == nil {
			e.vocabulary = &vocabulary{kind: g.kind, numbers: map[string]int32{}}
		}
		g.words = make([]int32, g.size)
		for m, text := range g.texts {
			g.words[m] = e.vocabulary.add(text)
		}
		g.texts, added.wordsSoFar = nil, len(e.vocabulary.words)
	}
	e.groups = append(e.groups, added)
}

func (x *partialIndex) Row(dst []float64, query *tree.Tree, from int) {
	checkRange(from, len(dst), x.Len())
	if query == nil {
		clear(dst)
		return
	}
	x.buildShards()
	x.joinShards()
	wanted := span{from, from + len(dst)}
	lastShard := len(x.spans) - 1
	for lastShard >= 0 && x.spans[lastShard].start >= wanted.end {
		lastShard--
	}

	r := partialRows.get()
	r.kernel = x.kernel
	r.prepare(x, query, lastShard)
	for s, items := range x.spans {
		part, ok := items.overlap(wanted)
		if ok {
			r.walk(x.shards[s], s)
			sumNodes(dst[part.start-from:part.end-from], x.shards[s].nodes[part.start-items.start:], r.totals)
		}
	}
	partialRows.put(r)
}

func (x *partialIndex) lowerRow(dst []float64) { x.Row(dst, x.items[len(dst)-1], 0) }

// sumNodes sets dst[i] to the sum of totals over the subtrees in nodes[i].
func sumNodes(dst []float64, nodes [][]int32, totals []float64) {
	for i := range dst {
		var s0, s1, s2, s3 float64
		for ids := nodes[i]; len(ids) >= sumWidth; ids = ids[sumWidth:] {
			s0, s1, s2, s3 = s0+totals[ids[0]], s1+totals[ids[1]], s2+totals[ids[2]], s3+totals[ids[3]]
		}
		dst[i] = (s0 + s1) + (s2 + s3)
	}
}
