package fact

import (
	"math"
	"slices"
	"strings"
)

// findContrasts pairs the unmatched facts that exclude one another. Each fact of
// a takes the partner that makes the firmest conflict, and of those the first.
func (c *comparer) findContrasts(restA, restB []int) {
	for _, wantsFirm := range [...]bool{true, false} {
		for _, i := range restA {
			best, bestNeeds := -1, compatible
			for _, j := range restB {
				if c.stateA[i] >= matched || c.stateB[j] >= matched {
					continue
				}
				if needs := c.needs(i, j); needs < bestNeeds {
					best, bestNeeds = j, needs
				}
			}
			if best < 0 {
				continue
			}

			isFirm := c.closeness(c.weight(c.a, c.stateA, i), c.weight(c.b, c.stateB, best)) >= bestNeeds
			if isFirm == wantsFirm {
				c.reportContrast(&c.a.readings[i], &c.b.readings[best], isFirm)
				c.stateA[i], c.stateB[best] = conflicting, conflicting
			}
		}
	}
}

func (c *comparer) reportContrast(x, y *reading, isFirm bool) {
	// Of two sets, a bare number's is the one that says less.
	s := x.set
	if s == numbers || y.set != numbers && y.Kind < x.Kind {
		s = y.set
	}
	plural := s.plural
	if x.set != y.set && x.set != numbers && y.set != numbers {
		plural = "values"
	}
	c.report(s.kind, plural, x.Fact, y.Fact, isFirm)
}

// needs returns the closeness at which two unmatched readings conflict firmly.
func (c *comparer) needs(i, j int) closeness {
	x, y := &c.a.readings[i], &c.b.readings[j]
	needs := contrast(x, y)
	if needs == compatible {
		return needs
	}

	if c.stateA[i] == repeated || c.stateB[j] == repeated {
		// "2 + 2" against "2 + 3". Grammar and words repeat by chance.
		if !x.isNumeric() && x.set != arithmetic && x.set != pronouns && x.set != labels || c.stateA[i] == c.stateB[j] {
			return compatible
		}
		needs = max(needs, same)
	}

	switch {
	case x.set == periods && (c.a.hasNumber(x.number/y.number) || c.b.hasNumber(y.number/x.number)):
		return compatible // "three meals a day" and "every eight hours"
	case x.isNumeric() && c.isSameBound(x, y):
		return compatible
	case x.set == emojis:
	case x.has(loose) || y.has(loose):
		return never
	case x.set == tenses && (x.has(weak) || y.has(weak)) && needs == same:
		return never
	case x.has(weak) || y.has(weak):
		needs = max(needs, near)
	}
	if turnsWithNegation(x) && !c.isEquallyNegated() {
		return never
	}
	return needs
}

func (t *Text) hasNumber(value float64) bool {
	return t.find(func(f *reading) bool { return f.set == numbers && within(f.number, value, exactTolerance) }) != nil
}

// find returns the first of the text's first readings that passes a test, or nil.
func (t *Text) find(test func(*reading) bool) *reading {
	for i := range min(len(t.readings), maxLeftovers) {
		if test(&t.readings[i]) {
			return &t.readings[i]
		}
	}
	return nil
}

// isSameBound recognises "more than two" and "at least three".
func (c *comparer) isSameBound(x, y *reading) bool {
	// threshold returns the number half-way between the counts that pass and those that fail.
	threshold := func(t *Text, f *reading) float64 {
		bound := t.find(func(g *reading) bool { return g.set == comparisons && g.about[0] == f.key() })
		switch {
		case bound == nil:
			return math.NaN()
		case bound.Value == ">" || bound.Value == "<=":
			return f.number + 0.5
		}
		return f.number - 0.5
	}
	return math.Abs(x.number-y.number) == 1 && threshold(c.a, x) == threshold(c.b, y)
}

// turnsWithNegation reports whether a negation can make a fact say what its
// opposite says, as "not before" says "after".
func turnsWithNegation(f *reading) bool {
	return f.set == comparisons || !f.Kind.IsLiteral() && f.set != modals && f.set != questions && f.set != pronouns && f.set != periods && f.set != tenses
}

func (c *comparer) isEquallyNegated() bool {
	return (c.a.negations+c.a.denials)%2 == (c.b.negations+c.b.denials)%2
}

// contrast returns the closeness at which two facts that do not agree conflict
// firmly, judged by the facts alone.
func contrast(x, y *reading) closeness {
	switch {
	case x.isNumeric() && y.isNumeric() && (x.set == y.set || x.Value != "last" && y.Value != "last"):
		return contrastNumeric(x, y)
	case x.set != y.set:
		return contrastAcross(x, y)
	case x.Value == y.Value, x.set.anchored && !x.about.overlaps(y.about):
		return compatible
	}

	switch x.set {
	case relativeTimes:
		return contrastRelativeTimes(x.Value, y.Value)
	case particles:
		return contrastParticles(x, y)
	case unitNames:
		if x.unit.dimension != y.unit.dimension {
			return same
		}
	case emojis:
		return contrastEmoji(x, y)
	case modals:
		if x.about[0] != 0 && y.about[0] != 0 && !x.about.overlaps(y.about) {
			return max(same, x.set.needsFor(x.Value, y.Value))
		}
	case pronouns:
		if !x.about.overlaps(y.about) {
			return never
		}
	case identifiers:
		return contrastIdentifiers(x.Value, y.Value)
	case quotes:
		if stem(x.Value) == stem(y.Value) || strings.Contains(x.Value, y.Value) || strings.Contains(y.Value, x.Value) {
			return never
		}
	case symbols:
		if x.has(implied) || y.has(implied) {
			return same
		}
	case acronyms:
		if strings.HasPrefix(x.Value, y.Value) || strings.HasPrefix(y.Value, x.Value) {
			return never // US and USA
		}
		if len(x.Value) == len(y.Value) {
			return related
		}
	case paths:
		if strings.EqualFold(x.Value, y.Value) || strings.HasSuffix(x.Value, "/"+y.Value) || strings.HasSuffix(y.Value, "/"+x.Value) {
			return same
		}
		if isOneOf(byteAt(x.Value, 0), "*.") != isOneOf(byteAt(y.Value, 0), "*.") {
			return near // a pattern and a path
		}
	case flags:
		if strings.HasPrefix(x.Value, "--") != strings.HasPrefix(y.Value, "--") {
			return contrastLongAndShort(x.Value, y.Value)
		}
	}
	return x.set.needsFor(x.Value, y.Value)
}

// contrastIdentifiers allows that one name may be a part of another, as "id" is of "orders.id".
func contrastIdentifiers(a, b string) closeness {
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, isStart := strings.CutPrefix(b, a)
	if isStart && (rest == "s" || rest[0] == '.' && !hasDigit(rest)) || strings.HasSuffix(b, "."+a) {
		return same
	}
	return anyhow
}

// contrastLongAndShort allows that -v may be short for --verbose.
func contrastLongAndShort(a, b string) closeness {
	if strings.EqualFold(strings.TrimLeft(a, "-+")[:1], strings.TrimLeft(b, "-+")[:1]) {
		return never
	}
	return near
}

func contrastEmoji(x, y *reading) closeness {
	switch {
	case x.number*y.number < 0:
		return anyhow
	case x.has(loose) || y.has(loose):
		return never
	}
	return related
}

// contrastAcross compares facts of different sets.
func contrastAcross(x, y *reading) closeness {
	both := func(sets ...*set) bool { return slices.Contains(sets, x.set) && slices.Contains(sets, y.set) }
	switch {
	case x.has(implied) || y.has(implied):
	case both(arithmetic, symbols), both(comparisons, symbols):
		return same
	case both(identifiers, paths, urls, emails):
		return same
	case both(labels, acronyms):
		return same
	case both(weekdays, relativeTimes), both(arithmetic, comparisons):
		return never
	}
	return compatible
}

// contrastNumeric compares facts that are written with numbers.
func contrastNumeric(x, y *reading) closeness {
	if y.set == numbers {
		x, y = y, x
	}
	isQuantity := func(f *reading) bool { return f.set == numbers || f.unit != nil }

	switch {
	case x.set == numbers && y.set == numbers && isPartOf(x, y):
		return same
	case (x.has(rounded) || y.has(rounded)) && isQuantity(x) && isQuantity(y) && within(x.size(), y.size(), hedgeTolerance) && x.number != y.number:
		if x.has(rounded) && y.has(rounded) {
			return near
		}
		return never

	case x.set == percentages && y.set == percentages && x.number+y.number == wholePercent, x.set == numbers && y.set == numbers && x.number+y.number == 1:
		return same // "blocks 99%" is "lets 1% through"

	case x.unit != nil && y.unit != nil:
		if x.number == y.number || anyMeaning(x.unit, y.unit, func(_, _ *unit) bool { return true }) {
			return anyhow
		}
		return near

	case x.set == y.set:
		return contrastLikeNumbers(x, y)
	case x.set != numbers:
		if x.set == identifiers && y.set == amounts || x.set == amounts && y.set == identifiers {
			return near // seats 12A and 12E
		}
	case y.set == identifiers && consistsOf(y.Value, isDigit):
		return anyhow
	case y.set == clockTimes && x.has(hourLike), y.set == versions && !x.has(spelt), y.set == ratings, y.set == percentages && x.number < 1:
		return related
	case y.unit != nil && x.number != y.number:
		return near
	}
	return same
}

// contrastLikeNumbers compares numeric facts of one set.
func contrastLikeNumbers(x, y *reading) closeness {
	switch {
	case x.Value == y.Value:
		return compatible
	case x.set == identifiers:
		return contrastIdentifiers(x.Value, y.Value)
	case x.set == versions && (strings.HasPrefix(x.Value, y.Value+".") || strings.HasPrefix(y.Value, x.Value+".")):
		return near
	case x.set == numbers && x.has(spelt) && y.has(spelt):
		return related
	}
	return anyhow
}

// isPartOf reports whether one number is the top or bottom of the other, as in "4 out of 5" and "4 stars".
func isPartOf(x, y *reading) bool {
	return x.parts[1] != "" && slices.Contains(x.parts[:], y.Value) || y.parts[1] != "" && slices.Contains(y.parts[:], x.Value)
}

// size returns a quantity in its base unit.
func (f *reading) size() float64 {
	if f.unit == nil {
		return f.number
	}
	return f.unit.inBase(f.number)
}

// findLoneFacts reports the facts that change the meaning by being there at all,
// in texts that are otherwise the same.
func (c *comparer) findLoneFacts(restA, restB []int) {
	if len(c.result.Conflicts) > 0 {
		return
	}
	for _, side := range [...]struct {
		text, other *Text
		states      []state
		rest        []int
	}{{c.a, c.b, c.stateA, restA}, {c.b, c.a, c.stateB, restB}} {
		for _, i := range side.rest {
			f := &side.text.readings[i]
			if side.states[i] != unmatched || !mattersAlone(f) {
				continue
			}

			lessA, lessB := c.weight(side.text, side.states, i), 0
			if side.text != c.a {
				lessA, lessB = lessB, lessA
			}
			if c.closeness(lessA, lessB) == same && !side.other.hasSubstitute(side.text, f) {
				c.reportLone(side.text, f.Fact, c.isEquallyNegated() && !f.has(loose))
				side.states[i] = conflicting
			}
		}
	}
}

// hasSubstitute reports whether t may say in another way what a fact of the
// other text says, as "just" says "only".
func (t *Text) hasSubstitute(other *Text, f *reading) bool {
	if f.Kind.IsLiteral() && f.set != comparisons {
		return false
	}
	isOwn := func(w term) bool {
		return !slices.ContainsFunc(other.terms, func(v term) bool { return v.lemma == w.lemma })
	}
	return len(t.terms) > maxLeftovers || slices.ContainsFunc(t.terms, isOwn) || t.find(func(g *reading) bool { return g.set == f.set }) != nil
}

func mattersAlone(f *reading) bool {
	switch f.set {
	case flags, groupings, strikings:
		return true
	case symbols:
		return f.Value == "!"
	case modals:
		return f.Value == "might" || f.Value == "may" && f.has(doubtful)
	case comparisons:
		return f.Value != "=" && f.Value != "about"
	case exclusives:
		return f.Value == "only" || f.Value == "except"
	case frequencies:
		return f.Value == "rarely" || f.Value == "sometimes"
	}
	return false
}

// findReversedLinks reports the relations whose ends are swapped.
func (c *comparer) findReversedLinks() {
	linksA, linksB := c.a.links[:min(len(c.a.links), maxLeftovers)], c.b.links[:min(len(c.b.links), maxLeftovers)]
	hasTwin := func(l *link, others []link) bool {
		for k := range others {
			if l.agreesWith(&others[k]) {
				return true
			}
		}
		return false
	}

	for i := range linksA {
		for j := range linksB {
			x, y := &linksA[i], &linksB[j]
			if !x.isReverseOf(y) || hasTwin(x, linksB) && hasTwin(y, linksA) || c.isReported(x.place, y.place) {
				continue
			}
			isFirm := c.isEquallyNegated() && c.closeness(0, 0) >= min(x.needs, y.needs)
			c.report(x.relation.kind, x.relation.plural, x.place, y.place, isFirm)
			break
		}
	}
}

// isReported reports whether a firm conflict already touches two places.
func (c *comparer) isReported(x, y Fact) bool {
	if c.swapped {
		x, y = y, x
	}
	overlaps := func(tokens []int, f Fact) bool {
		return len(tokens) > 0 && f.FirstToken <= tokens[len(tokens)-1] && tokens[0] < f.EndToken
	}
	return slices.ContainsFunc(c.result.Conflicts, func(k Conflict) bool { return k.Firm && overlaps(k.A, x) && overlaps(k.B, y) })
}

// noteMove remembers two equal facts if they belong to different words.
func (c *comparer) noteMove(x, y *reading) {
	isMoved := x.about != y.about && x.about[0] != 0 && y.about[0] != 0
	if isMoved && (x.names() || x.set == pronouns) && !x.has(listed) && !y.has(listed) && len(c.moved) < maxLeftovers {
		c.moved = append(c.moved, [2]*reading{x, y})
	}
}

// findSwaps reports two values that have changed places, as in "2 adults and 3
// children" against "3 adults and 2 children".
func (c *comparer) findSwaps() {
	slices.SortFunc(c.moved, func(p, q [2]*reading) int { return p[0].Start - q[0].Start })
	for i, p := range c.moved {
		for _, q := range c.moved[i+1:] {
			isSwap := p[0].set == q[0].set && p[0].Value != q[0].Value && p[0].about == q[1].about && q[0].about == p[1].about
			if isSwap && !c.isReported(p[0].Fact, q[1].Fact) {
				c.report(p[0].Kind, p[0].set.plural, p[0].Fact, q[1].Fact, c.closeness(0, 0) >= near)
				break
			}
		}
	}
}
