package feature

import (
	"math"
	"slices"
)

var fragmentGroup = &builtin{
	"fragment",
	slices.Concat(
		both("size", "weight", "leading", "trailing", "added_weight", "reporting", "words", "new_clauses"),
		[]string{"size_difference", "verbs", "names", "set_off", "attributes", "opens"},
	),
	appendFragment,
}

// A gap is a run of content words that the other text lacks. As in package atf,
// function words neither count nor end it; here a fair substitute does end it.
type gap struct {
	first, last                int
	size, weight, verbs, names float64
}

// A gapSummary describes all the gaps of one side.
type gapSummary struct {
	longest           gap
	leading, trailing float64 // content words before the first covered one, and after the last
	added             float64 // the weight of the gaps that neither attribute nor replace anything
	reporting         float64 // reporting words that are not covered

	setOff, attributes, opens bool // of the longest gap
}

func appendFragment(dst []float64, p *Pair) []float64 {
	replacedX, replacedY := make([]bool, len(p.x.words)), make([]bool, len(p.y.words))
	for _, s := range p.substitutions {
		replacedX[s.i], replacedY[s.j] = true, true
	}
	x, y := p.x.gaps(replacedX), p.y.gaps(replacedY)
	dst = appendBoth(dst, x.longest.size, y.longest.size)
	dst = appendBoth(dst, x.longest.weight, y.longest.weight)
	dst = appendBoth(dst, x.leading, y.leading)
	dst = appendBoth(dst, x.trailing, y.trailing)
	dst = appendBoth(dst, x.added, y.added)
	dst = appendBoth(dst, x.reporting, y.reporting)
	dst = appendBoth(dst, p.x.longestUnlinked(), p.y.longestUnlinked())
	dst = appendBoth(dst, p.x.newClauses(), p.y.newClauses())
	dst = append(dst, math.Abs(x.longest.size-y.longest.size))
	if y.longest.weight > x.longest.weight {
		x = y
	}
	return append(dst, x.longest.verbs, x.longest.names, flag(x.setOff), flag(x.attributes), flag(x.opens))
}

func (s side) gaps(replaced []bool) gapSummary {
	var sum gapSummary
	var current gap
	var added float64
	attributes, opens := false, true
	finish := func() {
		if current.weight > sum.longest.weight {
			sum.longest, sum.attributes, sum.opens = current, attributes, opens
		}
		if opens {
			sum.leading = current.size
		}
		if !attributes {
			sum.added += added
		}
		current, added, attributes, opens = gap{}, 0, false, false
	}
	for i, l := range s.links {
		w := &s.words[i]
		if l.covered() {
			if w.class.isContent() {
				finish()
			}
			continue
		}
		if reporting[w.key] {
			attributes = true
			sum.reporting++
		}
		if !w.class.isContent() {
			continue
		}
		if current.size == 0 {
			current.first = i
		}
		current.last = i
		current.size++
		current.weight += w.weight
		current.verbs += flag(w.class == verb && !reporting[w.key])
		current.names += flag(w.class == name || w.class == number)
		added += w.weight * flag(!replaced[i])
	}
	sum.trailing = current.size
	finish()
	sum.setOff = sum.longest.size > 0 && s.breaksAt(sum.longest.first, -1) && s.breaksAt(sum.longest.last, 1)
	return sum
}

// longestUnlinked is the length of the longest run of words of any class that have
// no link. One linked function word does not end it.
func (s side) longestUnlinked() float64 {
	longest, current := 0, 0
	for i := range s.words {
		if s.free(i) {
			current++
			longest = max(longest, current)
		} else if s.words[i].class.isContent() || i > 0 && !s.free(i-1) {
			current = 0
		}
	}
	return float64(longest)
}

// newClauses counts the subjects and objects that the other text lacks, of verbs
// that it lacks too.
func (s side) newClauses() (count float64) {
	for i := range s.words {
		if w := &s.words[i]; w.head != none && (w.role == agentRole || w.role == patientRole) {
			count += flag(!s.links[i].covered() && s.free(int(w.head)) && !s.words[w.head].class.isNominal() && !reporting[s.words[w.head].key])
		}
	}
	return count
}

// breaksAt reports whether punctuation or the end of the text comes before the
// next content word in one direction.
func (s side) breaksAt(i, step int) bool {
	for k := i + step; k >= 0 && k < len(s.words); k += step {
		if s.words[max(k, k-step)].afterBreak {
			return true
		}
		if s.words[k].class.isContent() {
			return false
		}
	}
	return true
}
