package fact

import "slices"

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
