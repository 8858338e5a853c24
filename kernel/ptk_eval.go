package kernel

import (
	"math"

	"github.com/paraphrase/paraphrase/tree"
)

// A partialEval is the scratch space of one evaluation. It groups the nodes of
// b by kind, and walks a from the leaves up.
type partialEval struct {
	*partialKernel
	nodes   []flatNode // of b
	facts   []nodeFacts
	kinds   []int     // for each node, the first of its kind
	firsts  buckets   // the first node of each kind
	delta   []float64 // D(x,y) by y, for the node x of a that was finished last
	stack   stack[float64]
	total   float64
	running []float64 // R by length, in limitedStep

	panels  wordPanels // the vectors of b's words
	cosines []float32  // by place in panels
	unit    []float32
}

type nodeFacts struct {
	kind      kind
	word      string
	place     int // of the word, in partialEval.panels
	nextAlike int // the next node of this kind, or -1

	// Only the first node of a kind has these totals over its kind.
	members, children, widest int
}

var partialEvals pool[partialEval]

func (k *partialKernel) Eval(a, b *tree.Tree) float64 {
	a, b = inOrder(a, b)
	if a == nil {
		return 0
	}
	e := partialEvals.get()
	e.partialKernel, e.total = k, 0
	e.prepare(b)
	e.visit(a, "")
	total := e.total
	partialEvals.put(e)
	return total
}

// prepare classifies the nodes of b, and loads the vectors of its words.
func (e *partialEval) prepare(b *tree.Tree) {
	e.nodes = flatten(e.nodes, b)
	n := len(e.nodes)
	e.facts, e.kinds, e.delta = resize(e.facts, n), resize(e.kinds, n), resize(e.delta, n)
	e.firsts.reset(n)
	words := 0
	for y, node := range e.nodes {
		facts := &e.facts[y]
		facts.kind, facts.word = e.classify(node.Tree, parentLabel(e.nodes, y))
		if facts.kind.lexical() {
			facts.place = words
			words++
		}

		// Chain the nodes of one kind behind the first, which keeps their totals.
		first, hash := e.find(facts.kind)
		if first < 0 {
			first, facts.nextAlike = y, -1
			facts.members, facts.children, facts.widest = 0, 0, 0
			e.firsts.add(hash, y)
		} else {
			facts.nextAlike, e.facts[first].nextAlike = e.facts[first].nextAlike, y
		}
		e.kinds[y] = first
		group := &e.facts[first]
		group.members++
		group.children += node.NumChildren()
		group.widest = max(group.widest, node.NumChildren())
	}

	if words > 0 && e.words.vectors != nil {
		e.loadVectors(words)
	}
}

func (e *partialEval) loadVectors(words int) {
	e.panels.reset(words, e.words.dim)
	e.cosines, e.unit = resize(e.cosines, roundUp(words, wordPanel)), resize(e.unit, e.words.dim)
	for y := range e.facts {
		if facts := &e.facts[y]; facts.kind.lexical() {
			e.panels.set(facts.place, e.words.unit(e.unit, facts.kind, facts.word))
		}
	}
}

// find returns the first node of b of the given kind, or -1.
func (e *partialEval) find(k kind) (first int, hash uint64) {
	hash = k.hash()
	first = e.firsts.first(hash)
	for first >= 0 && e.facts[first].kind != k {
		first = e.firsts.after(first)
	}
	return first, hash
}

// visit adds D for x and its descendants to the total. It returns the first
// node of b of the kind of x, or -1, and leaves D(x,·) in delta.
func (e *partialEval) visit(x *tree.Tree, parent string) int {
	xKind, word := e.classify(x, parent)
	first, _ := e.find(xKind)
	mark := e.stack.used

	// A child with most of the nodes goes first, before x holds any tables.
	var largestDelta []float64
	largest, largestKind := largestChild(x), -1
	if largest > 0 {
		largestKind = e.visit(x.Child(largest), x.Label())
		largestDelta = e.stack.save(e.delta)
	}

	// Each child i gives row i of the recurrence. The type recurrence explains these.
	var sums, tables []float64
	decay, steps := 1.0, 0
	for i := range x.NumChildren() {
		childKind := largestKind
		if i == largest && largest > 0 {
			copy(e.delta, largestDelta)
		} else {
			childKind = e.visit(x.Child(i), x.Label())
		}
		if first < 0 || childKind < 0 {
			decay *= e.lambda
			continue
		}
		group := &e.facts[first]
		limit := e.limit(x.NumChildren(), group.widest)
		if sums == nil {
			sums, tables = e.stack.take(group.members), e.stack.take(max(limit-1, 1)*group.children)
		}
		steps++
		if limit == 0 {
			e.step(first, childKind, sums, tables, decay)
		} else {
			e.limitedStep(first, childKind, sums, tables, decay, limit, min(limit, steps))
		}
		decay = 1
	}

	if first >= 0 {
		e.finish(first, sums, x.NumChildren() == 0, xKind, word)
	}
	e.stack.used = mark
	return first
}

// finish turns the sums S, which are nil if no child matched, into D.
func (e *partialEval) finish(first int, sums []float64, isLeaf bool, k kind, word string) {
	lexical := k.lexical()
	hasVector := lexical && e.compareWord(k, word)
	for y, m := first, 0; y >= 0; y, m = e.facts[y].nextAlike, m+1 {
		value := e.bare
		if isLeaf || e.nodes[y].NumChildren() == 0 {
			value = e.leaf
		} else if sums != nil {
			value += e.mu * sums[m]
		}
		facts := &e.facts[y]
		switch {
		case !lexical || facts.word == word:
		case e.words.custom != nil:
			value *= float64(e.words.customSimilarity(word, facts.word))
		case hasVector:
			value *= float64(e.cosines[facts.place])
		default:
			value = 0
		}
		e.delta[y] = value
		e.total += value
	}
}

// compareWord fills cosines, if the word has a vector.
func (e *partialEval) compareWord(k kind, word string) bool {
	unit := e.words.unit(e.unit, k, word)
	for i := 0; unit != nil && i < len(e.cosines); i += wordPanel {
		e.panels.cosines(e.cosines, i, unit, e.words.threshold)
	}
	return unit != nil
}

// step computes one row of the recurrence for every node of one kind, as
// sequence.Step does. Cell j of a node's table holds P(i,j-1).
func (e *partialEval) step(first, childKind int, sums, table []float64, decay float64) {
	lambda := e.lambda
	for y, m := first, 0; y >= 0; y, m = e.facts[y].nextAlike, m+1 {
		child, n := e.nodes[y].firstChild, e.nodes[y].NumChildren()
		delta, cells := e.delta[child:][:n], table[:n]
		var running, sum float64
		for j, kind := range e.kinds[child:][:n] {
			before := decay * cells[j]
			t := keepIf(kind == childKind, delta[j]) * (1 + before)
			cells[j] = running + lambda*before
			running = t + lambda*running
			sum += t
		}
		sums[m] += sum
		table = table[n:]
	}
}

// limitedStep is step with a table for each length below the limit, interleaved.
// So far no subsequence can be longer than longest.
func (e *partialEval) limitedStep(first, childKind int, sums, tables []float64, decay float64, limit, longest int) {
	lambda := e.lambda
	e.running = resize(e.running, min(longest, limit-1))
	running := e.running
	for y, m := first, 0; y >= 0; y, m = e.facts[y].nextAlike, m+1 {
		child, n := e.nodes[y].firstChild, e.nodes[y].NumChildren()
		clear(running)
		var sum float64
		for j, kind := range e.kinds[child:][:n] {
			match, cells := keepIf(kind == childKind, e.delta[child+j]), tables[:len(running)]
			t, all := match, 1.0 // all is the weight of the subsequences that match can end
			for length, r := range running {
				before := decay * cells[length]
				cells[length], running[length] = r+lambda*before, t+lambda*r
				t, all = match*before, all+before
			}
			sum += match * all
			tables = tables[limit-1:]
		}
		sums[m] += sum
	}
}

// keepIf returns value or 0. Going through an integer avoids a branch that the
// processor could not predict.
func keepIf(keep bool, value float64) float64 {
	bits := math.Float64bits(value)
	if !keep {
		bits = 0
	}
	return math.Float64frombits(bits)
}
