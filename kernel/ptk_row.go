package kernel

import "github.com/paraphrase/paraphrase/kernel/internal/sequence"

// The recurrence is at partialKernel, and the names in this file are explained at
// the top of ptk_index.go.

// A partialRow is the scratch space of one row. It walks the query from the
// leaves up, once for each shard.
type partialRow struct {
	partialQuery
	kernel  *partialKernel
	totals  []float64 // by subtree y: the sum of D(x,y) over the query's nodes x
	delta   []float64 // by member y: D(x,y), for the query node x that was finished last
	matches []float64 // by cell: d(i,j); all zero between steps
	stack   stack[float64]
}

var partialRows pool[partialRow]

// walk fills totals for shard number s.
func (r *partialRow) walk(shard *partialShard, s int) {
	r.totals = resize(r.totals, shard.subtrees)
	r.delta = resize(r.delta, shard.widest)
	r.matches = resize(r.matches, shard.widest)
	clear(r.totals)

	r.enter(s)
	r.visit(0)
}

// A recurrence is the state of the sum S between one query node and every member
// of its group, after some of the query node's children.
type recurrence struct {
	group *group
	limit int // on the length of subsequences, or 0 for none
	steps int // the children so far that matched any

	// A child that matches none only multiplies P by lambda. That is put off, and
	// decay is the factor still owed: lambda to the number of such children since
	// the last step.
	decay float64

	sums   []float64 // by member: S so far; nil before the first step
	tables []float64 // by cell: P(i-1,j-1); see table
}

// table returns P for the subsequences of one length. With no limit, table 1 is
// the only one, and is for all lengths.
func (s *recurrence) table(length int) []float64 {
	return s.tables[(length-1)*s.group.cells:][:s.group.cells]
}

// visit adds D for query node x and its descendants to the totals, and leaves
// D(x,·) in delta.
func (r *partialRow) visit(x int) {
	node, facts := &r.nodes[x], &r.facts[x]
	mark := r.stack.used

	// A child with most of the nodes goes first, before x holds any tables.
	var largestDelta []float64
	largest := node.firstChild + largestChild(node.Tree)
	if largest > node.firstChild && r.facts[largest].links != nil {
		r.visit(largest)
		largestDelta = r.stack.save(r.delta[:r.facts[largest].group.size])
	}

	// Each child i gives row i of the recurrence.
	s := recurrence{group: facts.group}
	for child := node.firstChild; child < node.firstChild+node.NumChildren(); child++ {
		if child == largest && largestDelta != nil {
			copy(r.delta, largestDelta)
		} else {
			r.visit(child)
		}

		links := r.facts[child].links
		if links == nil {
			s.decay *= r.kernel.lambda
			continue
		}
		if s.sums == nil {
			s.limit = r.kernel.limit(node.NumChildren(), int(s.group.lengths[0]))
			s.sums = r.stack.take(s.group.inner)
		}
		if child == facts.lastLink {
			r.lastStep(&s, links)
		} else {
			r.step(&s, links)
		}
	}

	if facts.group != nil {
		r.finish(facts, s.sums, node.NumChildren() == 0)
	}
	r.stack.used = mark
}

// step computes the row of the recurrence for the child whose D is in delta.
func (r *partialRow) step(s *recurrence, links []link) {
	if s.steps == 0 {
		s.tables = r.stack.take(max(s.limit-1, 1) * s.group.cells)
	}
	matches, lengths := r.matches[:s.group.cells], s.group.lengths
	scatter(matches, links, r.delta)
	lambda := r.kernel.lambda
	keep := lambda * s.decay

	if s.limit == 0 {
		// A match starts a subsequence, and extends those of every length.
		sequence.Step(s.sums, matches, s.table(1), s.table(1), lengths,
			sequence.Weights{Start: 1, Extend: s.decay, Keep: keep, Lambda: lambda})
	} else {
		// Nothing extends the subsequences at the limit, so they need no table.
		if 1 < s.limit && s.limit <= s.steps+1 {
			addExtensions(s.sums, links, r.delta, s.table(s.limit-1), s.decay)
		}
		// Longer ones go first, while the shorter tables still hold row i-1.
		for length := min(s.limit-1, s.steps+1); length > 1; length-- {
			sequence.Step(s.sums, matches, s.table(length-1), s.table(length), lengths,
				sequence.Weights{Extend: s.decay, Keep: keep, Lambda: lambda, Again: true})
		}
		sequence.Step(s.sums, matches, s.table(1), s.table(1), lengths,
			sequence.Weights{Start: 1, Keep: keep, Lambda: lambda})
	}
	s.steps++
	s.decay = 1
}

// lastStep is step for the last child that matches any. No later row needs the
// tables, so it visits only the cells that match.
func (r *partialRow) lastStep(s *recurrence, links []link) {
	addMatches(s.sums, links, r.delta)

	tables := min(s.steps, 1)
	if s.limit > 0 {
		tables = min(s.steps, s.limit-1)
	}
	for length := 1; length <= tables; length++ {
		addExtensions(s.sums, links, r.delta, s.table(length), s.decay)
	}
}

// scatter sets d(i,j) wherever child j of a member is of the kind of child i.
func scatter(matches []float64, links []link, delta []float64) {
	for _, l := range links {
		matches[l.cell] = delta[l.child]
	}
}

// addMatches adds d(i,j) to S: the subsequences of length 1.
func addMatches(sums []float64, links []link, delta []float64) {
	for _, l := range links {
		sums[l.parent] += delta[l.child]
	}
}

// addExtensions adds d(i,j) P(i-1,j-1) to S: the longer subsequences that end there.
func addExtensions(sums []float64, links []link, delta, table []float64, decay float64) {
	for _, l := range links {
		sums[l.parent] += delta[l.child] * decay * table[l.cell]
	}
}

// finish turns the sums S, which are nil if no child matched, into D. That is
// mu (lambda² + S) for two internal nodes and otherwise the kernel's leaf value,
// times the similarity of the two.
func (r *partialRow) finish(node *queryNode, sums []float64, isLeaf bool) {
	k, g := r.kernel, node.group
	delta, totals := r.delta[:g.size], r.totals[g.first:][:g.size]
	if sums == nil {
		sums = r.matches // zeros
	}

	switch {
	case !g.kind.lexical():
		inner := g.inner
		if isLeaf {
			inner = 0
		}
		sequence.Finish(delta[:inner], totals, sums, k.mu, k.bare)
		for m := inner; m < g.size; m++ {
			delta[m] = k.leaf
			totals[m] += k.leaf
		}
	case isLeaf:
		r.finishWord(node, delta, totals)
	default:
		similarities := r.similarities(node, node.groups[0].wordsSoFar)
		for m, word := range g.words {
			value := k.leaf
			if m < g.inner {
				value = k.mu*sums[m] + k.bare
			}
			delta[m] = value * float64(similarities[word])
			totals[m] += delta[m]
		}
	}
}

// finishWord is finish for a lexical leaf. It sets only the values of delta that
// the parent will read, and the first leaf of a class adds the totals of all.
func (r *partialRow) finishWord(node *queryNode, delta, totals []float64) {
	words, leaf := node.group.words, r.kernel.leaf
	if node.links != nil {
		similarities := r.similarities(node, node.groups[0].wordsSoFar)
		for _, l := range node.links {
			delta[l.child] = leaf * float64(similarities[words[l.child]])
		}
	}

	if node.leafSums != nil {
		sums := node.leafSums
		for m, word := range words {
			totals[m] += leaf * sums[word]
		}
	}
}
