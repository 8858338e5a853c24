package fact

import (
	"slices"
	"strings"
)

// A link is a relation that holds one way between two ends, as "from Leeds to
// York" and "A before B" do. "B after A" is the same link.
type link struct {
	relation *relation
	scale    key       // what a comparative compares
	needs    closeness // for swapped ends to be a firm conflict
	from, to keys
	place    Fact // its tokens and offsets
}

// A relation is a class of links.
type relation struct {
	plural string
	kind   Kind
	needs  closeness // for swapped ends to be a firm conflict
	// forward and backward are the words that make a link from what stands before
	// them to what stands after, and the other way round.
	forward, backward string
}

var (
	movement   = &relation{"directions", Direction, related, "to into onto toward towards -> → =>", "from instead rather"}
	comparison = &relation{"comparisons", Direction, anyhow, "than > >= ≥", "< <= ≤"}
	operands   = "orders of the operands"

	// relations was compiled for this package from general knowledge of English.
	relations = []*relation{
		movement, comparison,
		{"conditions", Direction, near, "", "if"},
		{"orders in time", Direction, related, "before then prior", "after"},
		{"causes", Direction, near, "therefore", "because"},
		{"positions", Direction, near, "above over", "below under beneath"},
		{"positions", Direction, same, "in inside within", ""},
		{"positions", Direction, same, "behind", ""},
		{"roles", Direction, same, "on", ""},
		{"roles", Direction, same, "for", ""},
		{"roles", Direction, same, "per", ""},
		{operands, Operator, anyhow, "- minus", ""},
		{operands, Operator, anyhow, "/ ÷ divided", ""},
		{operands, Operator, anyhow, "^ ** power", ""},
		{operands, Operator, anyhow, "% mod modulo", ""},
	}
	subtraction = relations[len(relations)-4]
	division    = relations[len(relations)-3]
)

// A marker is a word that makes a link.
type marker struct {
	relation   *relation
	isBackward bool
}

// A scale is what a comparative compares. "Smaller" is the scale of "bigger", backward.
type scale struct {
	key        key
	isBackward bool
}

// scales has a line for each scale: the words that go up it, and those that go down.
var scales = []string{
	"more greater higher bigger larger longer taller / less fewer lower smaller shorter",
	"older / younger newer",
	"faster quicker / slower",
	"expensive costly dearer pricier / cheaper",
	"better / worse",
	"later / earlier sooner",
	"heavier / lighter",
	"hotter warmer / colder cooler",
	"harder difficult / easier simpler",
	"stronger / weaker",
	"farther further / closer nearer",
	"dangerous riskier / safer",
}

func (l *lexicon) addMarkers() {
	for _, rel := range relations {
		for i, words := range [...]string{rel.forward, rel.backward} {
			for w := range strings.FieldsSeq(words) {
				l.entry(w).marker = &marker{rel, i == 1}
			}
		}
	}
	for _, line := range scales {
		for i, words := range strings.Split(line, " / ") {
			for w := range strings.FieldsSeq(words) {
				l.entry(w).scale = &scale{keyOf(line), i == 1}
			}
		}
	}
}

// readLinks reads the link of each marker.
func (r *reader) readLinks() {
	paired := -1 // the marker that the last one took as its partner
	for i := range r.words {
		w := &r.words[i]
		m := w.marker
		switch {
		case !w.is(preposition) && m == nil:
		case (w.lower == "with" || w.lower == "for" || w.lower == "by") && r.lookBack(i, func(w *word) bool { return w.is(replacingVerb) }):
			r.addLink(movement, i, i-1, i+1, false) // "replace A with B"
		case w.lower == "by" && r.hasBefore(i, "divide"):
			r.addLink(division, i, i-1, i+1, false)
		case w.lower == "out" && r.lower(i+1) == "of" && w.fact == 0 && i != paired:
			paired = r.readMovement(i, r.lexicon.find("from").marker)
		case m == nil || i == paired, r.lower(i+1) == "that" && w.lower == "after":
		case m.relation.kind == Operator:
			r.readOperands(i, m.relation)
		case w.fact > 0 && r.owner(i).names(), r.touches(i+1, "-") && !r.touches(i-1, "-"):
		case m.relation == movement:
			paired = r.readMovement(i, m)
		case w.lower == "than":
			r.readComparative(i)
		case m.relation.needs == same:
			r.readRole(i, m.relation)
		case (w.opens || r.lower(i-1) == ",") && w.is(preposition|conjunction) && r.commaAfter(i) > 0:
			r.readFronted(i, m)
		default:
			r.addLink(m.relation, i, r.beforeJoint(i), i+1, m.isBackward)
		}
	}
}

// beforeJoint returns the index of the word before the marker at i, and before any ", and".
func (r *reader) beforeJoint(i int) int {
	for _, joint := range [...]string{"and", ","} {
		if r.lower(i-1) == joint {
			i--
		}
	}
	return i - 1
}

// lookBack reports whether a word of the clause before word i passes a test.
func (r *reader) lookBack(i int, test func(*word) bool) bool {
	for k := i - 1; k >= i-maxLookAround && !r.at(k+1).opens && !r.at(k).is(pause); k-- {
		if test(r.at(k)) {
			return true
		}
	}
	return false
}

func (r *reader) hasBefore(i int, lower string) bool {
	return r.lookBack(i, func(w *word) bool { return w.lower == lower })
}

// commaAfter returns the index of the comma that ends the clause of word i, or 0.
func (r *reader) commaAfter(i int) int {
	for k := i + 1; k < r.sentenceEnd(i); k++ {
		if r.lower(k) == "," {
			return k
		}
	}
	return 0
}

// addLink links the phrase that ends at word left to the one that starts at word right.
func (r *reader) addLink(rel *relation, at, left, right int, isBackward bool) *link {
	from, first := r.phraseFrom(left, -1)
	to, last := r.phraseFrom(right, 1)
	return r.addEnds(rel, from, to, extent{min(first, at), max(last, at) + 1}, isBackward)
}

// addEnds records a link, or returns nil if an end is empty.
func (r *reader) addEnds(rel *relation, from, to keys, at extent, isBackward bool) *link {
	if from[0] == 0 || to[0] == 0 {
		return nil
	}
	if isBackward {
		from, to = to, from
	}
	first, last := r.at(at.first), r.at(at.end-1)
	r.links = append(r.links, link{rel, 0, rel.needs, from, to, Fact{rel.kind, "", first.token, last.endToken, first.start, last.end}})
	return &r.links[len(r.links)-1]
}

// readRole reads a preposition between two nouns. Times and places come in any
// order, so that "1923 in Boston" is no reversal of "Boston in 1923".
func (r *reader) readRole(i int, rel *relation) {
	before, after := r.owner(i-1), r.owner(i+1)
	if before != nil && before.isNumeric() || after != nil && after.isNumeric() {
		return
	}
	left := i - 1
	if r.at(left).is(auxiliary) {
		left--
	}
	if r.keyAt(left) == 0 {
		return
	}
	if l := r.addLink(rel, i, left, i+1, false); l != nil {
		l.from = keys{l.from[0]}
	}
}

// readFronted reads "Before B, A" as "A before B".
func (r *reader) readFronted(i int, m *marker) {
	inner, _ := r.phraseFrom(i+1, 1)
	main, last := r.phraseFrom(r.past(r.commaAfter(i)+1, "then"), 1)
	r.addEnds(m.relation, main, inner, extent{i, last + 1}, m.isBackward)
}

// readOperands reads the two sides of an operator whose order matters.
func (r *reader) readOperands(i int, rel *relation) {
	if f := r.owner(i); f != nil && f.set == arithmetic {
		at := r.extents[r.at(i).fact-1]
		left, right := r.keyAt(at.first-1), r.keyAt(at.end)
		if r.at(i+1).is(ordinal) || r.lower(at.end) == "-" {
			return
		}
		r.addEnds(rel, keys{left}, keys{right}, extent{max(at.first-1, 0), min(at.end+1, len(r.words))}, false)
	}
}

// readMovement reads "from A to B", "to B from A", "A to B" and "B from A". It
// returns the index of the second marker, or -1.
func (r *reader) readMovement(i int, m *marker) int {
	if r.lookBack(i, func(w *word) bool { return w.is(symmetric) }) || r.lower(i-1) == "prior" {
		return -1
	}
	if m.isBackward && r.hasBefore(i, "subtract") {
		r.addEnds(subtraction, keys{r.keyAt(i + 1)}, keys{r.keyAt(i - 1)}, extent{i - 1, min(i+2, len(r.words))}, false)
		return -1
	}

	own, last := r.phraseFrom(i+1, 1)
	second := r.past(last+1, ",")
	isBackward := r.lower(second) == "from" || r.follows(second, "out", "of") > 0
	isForward := r.at(second).marker != nil && r.at(second).marker.relation == movement && !r.at(second).marker.isBackward
	isInfinitive := r.lower(i) == "to" && r.at(i+1).tag == "VB"

	if m.isBackward && !isForward || !m.isBackward && (!isBackward || isInfinitive) {
		// A lone "to" or "from" has many uses.
		if !isInfinitive || r.at(i+2).endsClause() || r.at(i+2).lower == "in" {
			if l := r.addLink(movement, i, i-1, i+1, m.isBackward); l != nil {
				l.needs = near
			}
		}
		return -1
	}

	other, end := r.phraseFrom(second+1, 1)
	if r.addEnds(movement, other, own, extent{i, end + 1}, m.isBackward) != nil {
		from, to := r.at(last).lower, r.at(end).lower
		if !m.isBackward {
			from, to = to, from
		}
		r.note(routes, from+" to "+to, i, end+1)
	}
	return second
}

// readComparative reads "A is bigger than B" and "A is less useful than B".
func (r *reader) readComparative(than int) {
	const lookBack = 4
	if f := r.owner(than); f != nil && f.set == comparisons && len(f.Value) > 1 {
		return // "no more than"
	}
	for k := than - 1; k >= than-lookBack && r.at(k).class == letters; k-- {
		w, before := r.at(k), r.lower(k-1)
		isGraded := (before == "more" || before == "less") && (w.hasTag("JJ") || w.hasTag("RB"))
		if !isGraded && w.scale == nil && w.tag != "JJR" && w.tag != "RBR" {
			continue
		}

		s := scale{key: stemKey(w.lemma)}
		if w.scale != nil {
			s = *w.scale
		}
		if before == "or" {
			return // "better or worse than"
		}
		if isGraded {
			s.isBackward, k = s.isBackward != (before == "less"), k-1
		}
		if l := r.addLink(comparison, than, k-1, than+1, s.isBackward); l != nil {
			l.scale = s.key
		}
		return
	}
}

// isReverseOf reports whether the links have their ends swapped: each end has a
// word that the other link has at its other end alone.
func (l *link) isReverseOf(m *link) bool {
	crosses := func(own, ownOther, same, opposite keys) bool {
		return slices.ContainsFunc(own[:], func(k key) bool { return opposite.has(k) && !ownOther.has(k) && !same.has(k) })
	}
	return l.relation == m.relation && l.scale == m.scale && crosses(l.from, l.to, m.from, m.to) && crosses(l.to, l.from, m.to, m.from)
}

// agreesWith reports whether the links run the same way between the same ends.
func (l *link) agreesWith(m *link) bool {
	return l.relation == m.relation && l.scale == m.scale && l.from.overlaps(m.from) && l.to.overlaps(m.to) && !l.isReverseOf(m)
}
