package kernel

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/paraphrase/paraphrase/kernel/internal/sequence"
	"github.com/paraphrase/paraphrase/tree"
)

const lanes = sequence.Lanes

// A partialShard holds the distinct subtrees of some trees, grouped by kind.
// Subtrees are numbered from 1, group after group.
type partialShard struct {
	groups   []*group
	subtrees int       // one more than the highest number
	nodes    [][]int32 // for each tree its nodes' subtrees, padded with 0 to a multiple of 4
	widest   int       // the most members or cells in a group
}

// A group is the distinct subtrees of one kind: its members. Internal nodes come
// first, by falling number of children and padded to whole blocks of lanes, so
// that sequence.Step advances lists of like length together. Leaves follow.
type group struct {
	kind    kind
	first   int     // member m is subtree first+m
	inner   int     // the number of members before the leaves
	size    int     // the number of members
	lengths []int32 // the most children in each block
	cells   int     // the size of a table: lanes times the sum of lengths
	links   map[*group][]link

	// For a lexical kind, each member's word: as text until the index has a
	// vocabulary, and then by number.
	texts []string
	words []int32
}

// A link says that a member of one group has a member of another as a child.
type link struct {
	cell, parent, child int32
}

// A shardBuilder finds the distinct subtrees of a shard.
type shardBuilder struct {
	kernel   *partialKernel
	byKind   map[kind]int
	groups   []*group
	members  [][]int32 // by group, as indexes of subtrees
	subtrees []subtree
	known    map[string]int32 // by kind, word and children
	key      []byte
}

type subtree struct {
	group    int
	word     string
	children []int32
	member   int32 // set once the group is laid out
}

func (k *partialKernel) newShard(trees []*tree.Tree) *partialShard {
	b := shardBuilder{kernel: k, byKind: map[kind]int{}, known: map[string]int32{}}
	shard := &partialShard{subtrees: 1, nodes: make([][]int32, len(trees))}
	total := 0
	for _, t := range trees {
		total += roundUp(t.Size(), 4)
	}
	all := make([]int32, total)
	var nodes []flatNode
	for i, t := range trees {
		nodes = flatten(nodes, t)
		ids := all[:len(nodes)]
		shard.nodes[i], all = ids, all[roundUp(len(ids), 4):]
		for n, node := range slices.Backward(nodes) {
			ids[n] = b.intern(node.Tree, parentLabel(nodes, n), ids[node.firstChild:][:node.NumChildren()])
		}
	}
	shard.groups = b.groups
	for i, g := range b.groups {
		g.first = shard.subtrees
		b.layOut(g, b.members[i])
		shard.subtrees += g.size
		shard.widest = max(shard.widest, g.size, g.cells)
	}
	for i, g := range b.groups {
		b.link(g, b.members[i])
	}
	for i, ids := range shard.nodes {
		for n, id := range ids {
			s := &b.subtrees[id]
			ids[n] = int32(b.groups[s.group].first) + s.member
		}
		shard.nodes[i] = ids[:roundUp(len(ids), 4)]
	}
	return shard
}

// intern returns the index of a node's subtree, given those of its children.
func (b *shardBuilder) intern(node *tree.Tree, parent string, children []int32) int32 {
	nodeKind, word := b.kernel.classify(node, parent)
	g, seen := b.byKind[nodeKind]
	if !seen {
		g = len(b.groups)
		b.byKind[nodeKind] = g
		b.groups, b.members = append(b.groups, &group{kind: nodeKind}), append(b.members, nil)
	}
	b.key = binary.AppendUvarint(binary.AppendUvarint(b.key[:0], uint64(g)), uint64(len(children)))
	for _, child := range children {
		b.key = binary.LittleEndian.AppendUint32(b.key, uint32(child))
	}
	b.key = append(b.key, word...)
	id, seen := b.known[string(b.key)]
	if !seen {
		id = int32(len(b.subtrees))
		b.known[string(b.key)] = id
		b.subtrees = append(b.subtrees, subtree{group: g, word: word, children: children})
		b.members[g] = append(b.members[g], id)
	}
	return id
}

// layOut sorts a group's members and numbers them.
func (b *shardBuilder) layOut(g *group, members []int32) {
	slices.SortFunc(members, func(x, y int32) int {
		return cmp.Or(len(b.subtrees[y].children)-len(b.subtrees[x].children), int(x-y))
	})
	for _, id := range members {
		s := &b.subtrees[id]
		switch length := len(s.children); {
		case length == 0:
			g.size = max(g.size, g.inner)
		case g.size%lanes == 0:
			g.lengths = append(g.lengths, int32(length))
			g.cells += lanes * length
			g.inner += lanes
		}
		s.member = int32(g.size)
		g.size++
	}
	g.size = max(g.size, g.inner)
	if g.kind.lexical {
		// Padding repeats a word of the group, and so adds none to the vocabulary.
		g.texts = slices.Repeat([]string{b.subtrees[members[0]].word}, g.size)
		for _, id := range members {
			g.texts[b.subtrees[id].member] = b.subtrees[id].word
		}
	}
}

// link lists the children of a group's members by their own groups.
func (b *shardBuilder) link(g *group, members []int32) {
	if g.inner == 0 {
		return
	}
	g.links = map[*group][]link{}
	block := int32(0) // the first cell of the member's block
	for m, id := range members[:min(len(members), g.inner)] {
		if m > 0 && m%lanes == 0 {
			block += lanes * g.lengths[m/lanes-1]
		}
		for j, childID := range b.subtrees[id].children {
			child := &b.subtrees[childID]
			to := b.groups[child.group]
			g.links[to] = append(g.links[to], link{block + int32(j*lanes+m%lanes), int32(m), child.member})
		}
	}
}
