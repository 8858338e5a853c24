package fact

import "slices"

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
		return f.Value != "=" && f.Value != "==" && f.Value != "about"
	case exclusives:
		return f.Value == "only" || f.Value == "except"
	case frequencies:
		return f.Value == "rarely" || f.Value == "sometimes"
	}
	return false
}
