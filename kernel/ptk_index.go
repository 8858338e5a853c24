package kernel

import (
	"sync"

	"github.com/paraphrase/paraphrase/tree"
)

const partialShardNodes = 1 << 16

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
	if words := x.kernel.words; words != nil {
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
	if g.kind.lexical {
		if e.vocabulary == nil {
			e.vocabulary = &vocabulary{numbers: map[string]int32{}}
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
		if part, ok := items.overlap(wanted); ok {
			r.walk(x.shards[s], s)
			sumNodes(dst[part.start-from:part.end-from], x.shards[s].nodes[part.start-items.start:], r.totals)
		}
	}
	partialRows.put(r)
}

// sumNodes sets dst[i] to the sum of totals over the subtrees in nodes[i].
func sumNodes(dst []float64, nodes [][]int32, totals []float64) {
	for i := range dst {
		var s0, s1, s2, s3 float64
		for ids := nodes[i]; len(ids) >= 4; ids = ids[4:] {
			s0, s1, s2, s3 = s0+totals[ids[0]], s1+totals[ids[1]], s2+totals[ids[2]], s3+totals[ids[3]]
		}
		dst[i] = (s0 + s1) + (s2 + s3)
	}
}
