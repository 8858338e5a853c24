package kernel

import "github.com/paraphrase/paraphrase/tree"

// A span is the items from start up to end.
type span struct{ start, end int }

// splitTrees divides trees into runs of about the given number of nodes. A tree
// index has one independent shard for each run: shards can be built in
// parallel, their tables fit the processor's cache, and a part of a row costs
// only the shards that it touches.
func splitTrees(trees []*tree.Tree, nodes int) []span {
	var spans []span
	start, room := 0, nodes
	for i, t := range trees {
		room -= t.Size()
		if room <= 0 || i == len(trees)-1 {
			spans = append(spans, span{start, i + 1})
			start, room = i+1, nodes
		}
	}
	return spans
}

// overlap returns the items in both spans, and whether there are any.
func (s span) overlap(other span) (span, bool) {
	both := span{max(s.start, other.start), min(s.end, other.end)}
	return both, both.start < both.end
}
