package kernel

import (
	"cmp"
	"slices"

	"github.com/paraphrase/paraphrase/kernel/internal/sequence"
	"github.com/paraphrase/paraphrase/tree"
)

// The names in this file are explained at the top of ptk_index.go.

const (
	lanes = sequence.Lanes
	// sumWidth is the number of totals that sumNodes adds at a time.
	sumWidth = 4
)

// A partialShard holds the distinct subtrees of some trees, grouped by kind.
// Subtrees are numbered from 1, group after group.
type partialShard struct {
	groups   []*group
	subtrees int       // one more than the highest number
	nodes    [][]int32 // for each tree its nodes' subtrees, padded with 0 to a multiple of sumWidth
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

	// For a lexical kind, each member's word: with its count until the index has
	// a vocabulary, and then by number.
	texts []countedWord
	words []int32
}

// A link says that member parent of one group has member child of another as the
// child that belongs to a cell.
type link struct {
	cell, parent, child int32
}

// A shardBuilder finds the distinct subtrees of a shard.
type shardBuilder struct {
	kernel     *partialKernel
	groups     []*group
	members    [][]int32 // by group, as indexes of subtrees
	subtrees   []subtree
	byKind     buckets // of groups
	byContents buckets // of subtrees
}

type subtree struct {
	countedWord
	children []int32
	group    int32
	member   int32 // set once the group is laid out
}

func (k *partialKernel) newShard(trees []*tree.Tree) *partialShard {
	total := 0
	for _, t := range trees {
		total += roundUp(t.Size(), sumWidth)
	}
	b := shardBuilder{kernel: k, subtrees: make([]subtree, 0, total/2)}
	b.byKind.reset(total)
	b.byContents.reset(total)

	// Find each node's subtree, children first.
	shard := &partialShard{subtrees: 1, nodes: make([][]int32, len(trees))}
	all := make([]int32, total)
	var nodes []flatNode
	for i, t := range trees {
		nodes = flatten(nodes, t)
		ids := all[:len(nodes)]
		shard.nodes[i], all = ids, all[roundUp(len(ids), sumWidth):]
		for n, node := range slices.Backward(nodes) {
			ids[n] = b.intern(node.Tree, parentLabel(nodes, n), ids[node.firstChild:][:node.NumChildren()])
		}
	}

	// Number the subtrees, and link them to their children.
	shard.groups = b.groups
	for i, g := range b.groups {
		g.first = shard.subtrees
		b.layOut(g, b.members[i])
		shard.subtrees += g.size
		shard.widest = max(shard.widest, g.size, g.cells)
	}
	byChildGroup := make([][]link, len(b.groups))
	for i, g := range b.groups {
		b.link(g, b.members[i], byChildGroup)
	}

	// Refer to the subtrees by those numbers.
	for i, ids := range shard.nodes {
		for n, id := range ids {
			s := &b.subtrees[id]
			ids[n] = int32(b.groups[s.group].first) + s.member
		}
		shard.nodes[i] = ids[:roundUp(len(ids), sumWidth)]
	}
	return shard
}

// intern returns the index of a node's subtree, given those of its children.
func (b *shardBuilder) intern(node *tree.Tree, parent string, children []int32) int32 {
	nodeKind, word := b.kernel.classify(node, parent)
	g := b.groupOf(nodeKind)
	hash := uint64(g)
	if word != "" {
		hash += hashString(word)
	}
	for _, child := range children {
		hash = mix(hash) + uint64(child)
	}
	hash = mix(hash)

	for id := b.byContents.first(hash); id >= 0; id = b.byContents.after(id) {
		s := &b.subtrees[id]
		if s.group == g && s.word == word && slices.Equal(s.children, children) {
			s.count++
			return int32(id)
		}
	}
	id := len(b.subtrees)
	b.byContents.add(hash, id)
	b.subtrees = append(b.subtrees, subtree{countedWord: countedWord{word, 1}, group: g, children: children})
	b.members[g] = append(b.members[g], int32(id))
	return int32(id)
}

// groupOf returns the index of a kind's group, which it adds if need be.
func (b *shardBuilder) groupOf(k kind) int32 {
	hash := k.hash()
	g := b.byKind.first(hash)
	for g >= 0 && b.groups[g].kind != k {
		g = b.byKind.after(g)
	}
	if g < 0 {
		g = len(b.groups)
		b.byKind.add(hash, g)
		b.groups, b.members = append(b.groups, &group{kind: k}), append(b.members, nil)
	}
	return int32(g)
}

// layOut sorts a group's members and numbers them.
func (b *shardBuilder) layOut(g *group, members []int32) {
	slices.SortFunc(members, func(x, y int32) int {
		return cmp.Or(len(b.subtrees[y].children)-len(b.subtrees[x].children), int(x-y))
	})
	for _, id := range members {
		s := &b.subtrees[id]
		length := len(s.children)
		switch {
		case length == 0:
			g.size = max(g.size, g.inner) // Leaves start after the padding.
		case g.size%lanes == 0: // The first of a block is its longest.
			g.lengths = append(g.lengths, int32(length))
			g.cells += lanes * length
			g.inner += lanes
		}
		s.member = int32(g.size)
		g.size++
	}
	g.size = max(g.size, g.inner)

	if g.kind.lexical() {
		// Padding repeats a word of the group, and so adds none to the vocabulary.
		g.texts = slices.Repeat([]countedWord{{word: b.subtrees[members[0]].word}}, g.size)
		for _, id := range members {
			g.texts[b.subtrees[id].member] = b.subtrees[id].countedWord
		}
	}
}

// link lists the children of a group's members by their own groups. It leaves
// byChildGroup, which is scratch space, empty as it found it.
func (b *shardBuilder) link(g *group, members []int32, byChildGroup [][]link) {
	if g.inner == 0 {
		return
	}
	var childGroups []int32
	block := int32(0) // the first cell of the member's block
	for m, id := range members[:min(len(members), g.inner)] {
		if m > 0 && m%lanes == 0 {
			block += lanes * g.lengths[m/lanes-1]
		}
		for j, childID := range b.subtrees[id].children {
			child := &b.subtrees[childID]
			links := &byChildGroup[child.group]
			if len(*links) == 0 {
				childGroups = append(childGroups, child.group)
			}
			*links = append(*links, link{cell: block + int32(j*lanes+m%lanes), parent: int32(m), child: child.member})
		}
	}

	g.links = make(map[*group][]link, len(childGroups))
	for _, c := range childGroups {
		g.links[b.groups[c]] = slices.Clone(byChildGroup[c])
		byChildGroup[c] = byChildGroup[c][:0]
	}
}
