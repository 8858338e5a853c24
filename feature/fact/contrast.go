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
	case x.set == tenses && c.a.source[x.Start:x.End] == c.b.source[y.Start:y.End]:
		return compatible // Only the tagger tells "let" from "let".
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
	case tenses:
		if x.has(scheduled) && y.Value == "future" || y.has(scheduled) && x.Value == "future" {
			return never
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
