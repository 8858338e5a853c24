package kernel

import (
	"encoding/binary"
	"slices"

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
	owners []int32 // each member's tree, counting from the shard's start
	first  uint64  // member m has the number first+m, unique in the shard

	// children[i] pairs each member with its child i, unless that is a leaf, as
	// child's number<<32 | m. It is sorted, so each production's children adjoin.
	children [][]uint64
}

// withChild returns the entries of children[i] whose child has production c.
func (p *production) withChild(i int, c *production) []uint64 {
	if c == nil {
		return nil
	}
	start, _ := slices.BinarySearch(p.children[i], c.first<<32)
	count, _ := slices.BinarySearch(p.children[i][start:], (c.first+uint64(len(c.owners)))<<32)
	return p.children[i][start:][:count]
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
					m.production = &production{children: make([][]uint64, node.NumChildren())}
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
	var next uint64
	for _, m := range members {
		if p := m.production; p != nil && m.place == 0 {
			p.first, next = next, next+uint64(len(p.owners))
		}
		if m.parent >= 0 {
			parent := members[m.parent]
			children := &parent.production.children[m.childIndex]
			*children = append(*children, (m.production.first+uint64(m.place))<<32|uint64(parent.place))
		}
	}
	for _, p := range shard {
		for _, children := range p.children {
			slices.Sort(children)
		}
	}
	return shard
}
