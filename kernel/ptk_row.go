package kernel

import "github.com/paraphrase/paraphrase/kernel/internal/sequence"

// A partialRow is the scratch space of one row. It walks the query from the
// leaves up, once for each shard.
type partialRow struct {
	partialQuery
	kernel  *partialKernel
	totals  []float64 // by subtree: the sum of its D with every query node
	latest  []float64 // D(x,·) by member, for the query node x that was finished last
	matches []float64 // d(i,·) by cell; all zero between steps
	stack   stack[float64]
}

var partialRows pool[partialRow]

// walk fills totals for shard number s.
func (r *partialRow) walk(shard *partialShard, s int) {
	r.totals, r.latest, r.matches = resize(r.totals, shard.subtrees), resize(r.latest, shard.widest), resize(r.matches, shard.widest)
	clear(r.totals)
	r.enter(s)
	r.visit(0)
}

// A sequences is the state of the recurrence between one query node and every
// member of a group.
type sequences struct {
	group  *group
	limit  int       // on their length, or 0
	steps  int       // the children folded in so far
	fade   float64   // the tables' factor for the children skipped since the last step
	sums   []float64 // S by member
	tables []float64
}

// visit adds D for query node x and its descendants to the totals, and leaves
// D(x,·) in latest.
func (r *partialRow) visit(x int) {
	node, facts := &r.nodes[x], &r.facts[x]
	mark := r.stack.used
	s := sequences{group: facts.group}
	var heavyValues []float64
	heavy := node.firstChild + heavyChild(node.Tree)
	if heavy > node.firstChild && r.facts[heavy].links != nil {
		r.visit(heavy)
		heavyValues = r.stack.save(r.latest[:r.facts[heavy].group.size])
	}
	for child := node.firstChild; child < node.firstChild+node.NumChildren(); child++ {
		if child == heavy && heavyValues != nil {
			copy(r.latest, heavyValues)
		} else {
			r.visit(child)
		}
		links := r.facts[child].links
		if links == nil {
			s.fade *= r.kernel.lambda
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

// table returns the table for subsequences of a length, or for all if it is 1
// and there is no limit.
func (s *sequences) table(length int) []float64 {
	return s.tables[(length-1)*s.group.cells:][:s.group.cells]
}

// step folds in the child whose D is in latest.
func (r *partialRow) step(s *sequences, links []link) {
	if s.steps == 0 {
		s.tables = r.stack.take(max(s.limit-1, 1) * s.group.cells)
	}
	lambda, matches := r.kernel.lambda, r.matches[:s.group.cells]
	scatter(matches, links, r.latest)
	advance := func(in, out int, start, extend float64) { // table 1 comes last
		sequence.Step(s.sums, matches, s.table(in), s.table(out), s.group.lengths,
			sequence.Weights{Start: start, Extend: extend, Keep: lambda * s.fade, Lambda: lambda, Again: out > 1})
	}
	if s.limit == 0 {
		advance(1, 1, 1, s.fade)
	} else {
		if 1 < s.limit && s.limit <= s.steps+1 { // the longest subsequences need no table
			addExtensions(s.sums, links, r.latest, s.table(s.limit-1), s.fade)
		}
		for length := min(s.limit-1, s.steps+1); length > 1; length-- {
			advance(length-1, length, 0, s.fade)
		}
		advance(1, 1, 1, 0)
	}
	s.steps, s.fade = s.steps+1, 1
}

// lastStep is step for the last child that matches any. No later row needs the
// tables, so it visits only the cells that match.
func (r *partialRow) lastStep(s *sequences, links []link) {
	addMatches(s.sums, links, r.latest)
	tables := min(s.steps, 1)
	if s.limit > 0 {
		tables = min(s.steps, s.limit-1)
	}
	for length := 1; length <= tables; length++ {
		addExtensions(s.sums, links, r.latest, s.table(length), s.fade)
	}
}

func scatter(matches []float64, links []link, latest []float64) {
	for _, l := range links {
		matches[l.cell] = latest[l.child]
	}
}

func addMatches(sums []float64, links []link, latest []float64) {
	for _, l := range links {
		sums[l.parent] += latest[l.child]
	}
}

func addExtensions(sums []float64, links []link, latest, table []float64, fade float64) {
	for _, l := range links {
		sums[l.parent] += latest[l.child] * fade * table[l.cell]
	}
}

// finish turns the sums S, which are nil if no child matched, into D.
func (r *partialRow) finish(node *queryNode, sums []float64, isLeaf bool) {
	k, g := r.kernel, node.group
	latest, totals := r.latest[:g.size], r.totals[g.first:][:g.size]
	if sums == nil {
		sums = r.matches // zeros
	}
	switch {
	case !g.kind.lexical:
		inner := g.inner
		if isLeaf {
			inner = 0
		}
		sequence.Finish(latest[:inner], totals, sums, k.mu, k.bare)
		for m := inner; m < g.size; m++ {
			latest[m] = k.leaf
			totals[m] += k.leaf
		}
	case isLeaf:
		r.finishWord(node, latest, totals)
	default:
		similarities := r.similarities(node, node.groups[0].wordsSoFar)
		for m, word := range g.words {
			value := k.leaf
			if m < g.inner {
				value = k.mu*sums[m] + k.bare
			}
			latest[m] = value * float64(similarities[word])
			totals[m] += latest[m]
		}
	}
}

// finishWord is finish for a lexical leaf. It sets only the values of latest
// that the parent will read.
func (r *partialRow) finishWord(node *queryNode, latest, totals []float64) {
	words, leaf := node.group.words, r.kernel.leaf
	if node.links != nil {
		similarities := r.similarities(node, node.groups[0].wordsSoFar)
		for _, l := range node.links {
			latest[l.child] = leaf * float64(similarities[words[l.child]])
		}
	}
	if sums := node.leafSums; sums != nil {
		for m, word := range words {
			totals[m] += leaf * sums[word]
		}
	}
}
