package kernel

import (
	"slices"

	"github.com/paraphrase/paraphrase/tree"
)

// The index of STK and the subtree kernel computes
//
//	D(x,y) = lambda ∏ (cut + D(x[i],y[i]))
//
// between one query node x and all the nodes y with its production at once. Its
// terms are:
//
//	shard   a run of the indexed trees, with tables of its own
//	member  one node y of a shard with a given production, or its number there
//	edge    a member together with its child i
//	delta   D(x,y), by member

// productionShardNodes keeps a shard's tables within a second-level cache.
const productionShardNodes = 1 << 16

// A productionIndex lists the items' nodes by production, so that a row visits
// only the pairs of nodes whose D is not 0.
type productionIndex struct {
	evalIndex[*tree.Tree]
	kernel *productionKernel
	spans  []span
	shards []productionShard
	build  func()
}

// A productionShard finds productions by their hash.
type productionShard map[uint32]*production

// A production lists the nodes of one shard that have it: its members.
type production struct {
	example *tree.Tree  // one of them
	next    *production // another with the same hash, or nil
	owners  []int32     // each member's tree, counting from the shard's start
	first   uint32      // member m has the number first+m, unique in the shard

	// edges[i] has the members whose child i is not a leaf. It is sorted, so the
	// children with one production adjoin.
	edges [][]edge
}

// An edge holds the number of a child in the shard, and below it its parent's
// number among the members.
type edge uint64

func newEdge(child, member uint32) edge { return edge(child)<<32 | edge(member) }

func (e edge) child() uint32  { return uint32(e >> 32) }
func (e edge) member() uint32 { return uint32(e) }

// withChild returns the edges to a child i that has the production c.
func (p *production) withChild(i int, c *production) []edge {
	if c == nil {
		return nil
	}
	start, _ := slices.BinarySearch(p.edges[i], newEdge(c.first, 0))
	count, _ := slices.BinarySearch(p.edges[i][start:], newEdge(c.first+uint32(len(c.owners)), 0))
	return p.edges[i][start:][:count]
}

func (k *productionKernel) Index(trees []*tree.Tree) Index[*tree.Tree] {
	x := &productionIndex{evalIndex: newEvalIndex(k, trees), kernel: k, spans: splitTrees(trees, productionShardNodes)}
	x.shards = make([]productionShard, len(x.spans))
	x.build = shareWork(len(x.spans), func(s int) {
		x.shards[s] = k.newShard(trees[x.spans[s].start:x.spans[s].end])
	})
	return x
}

// find returns the production of a node, or nil if the shard lacks it.
func (k *productionKernel) find(shard productionShard, node *tree.Tree) *production {
	p := shard[node.ProductionHash()]
	for p != nil && !k.sameProduction(node, p.example) {
		p = p.next
	}
	return p
}

func (k *productionKernel) newShard(trees []*tree.Tree) productionShard {
	type placedNode struct {
		production *production // nil for a node that does not count
		member     uint32
		parent     int32 // in placed; -1 for a root or a leaf, which are on no edge
		childIndex int32
	}
	total := 0
	for _, t := range trees {
		total += t.Size()
	}
	shard, placed := productionShard{}, make([]placedNode, 0, total)

	// Make each node a member of its production.
	var nodes []flatNode
	for owner, t := range trees {
		nodes = flatten(nodes, t)
		root := len(placed)
		for i, node := range nodes {
			n := placedNode{parent: -1}
			if k.counts(node.Tree) {
				n.production = k.findOrAdd(shard, node.Tree)
				n.member = uint32(len(n.production.owners))
				n.production.owners = append(n.production.owners, int32(owner))
			}
			if node.parent >= 0 && node.NumChildren() > 0 {
				n.parent, n.childIndex = int32(root+node.parent), int32(i-nodes[node.parent].firstChild)
			}
			placed = append(placed, n)
		}
	}

	// Number the members, production after production, and list the edges.
	var productions []*production
	var next uint32
	for _, n := range placed {
		p := n.production
		if p != nil && n.member == 0 {
			p.first = next
			next += uint32(len(p.owners))
			productions = append(productions, p)
		}
		if n.parent >= 0 {
			parent := placed[n.parent]
			edges := &parent.production.edges[n.childIndex]
			*edges = append(*edges, newEdge(p.first+n.member, parent.member))
		}
	}
	for _, p := range productions {
		for _, edges := range p.edges {
			slices.Sort(edges)
		}
	}
	return shard
}

func (k *productionKernel) findOrAdd(shard productionShard, node *tree.Tree) *production {
	p := k.find(shard, node)
	if p == nil {
		hash := node.ProductionHash()
		p = &production{example: node, next: shard[hash], edges: make([][]edge, node.NumChildren())}
		shard[hash] = p
	}
	return p
}
