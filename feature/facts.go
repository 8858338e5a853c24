package feature

import (
	"math"
	"slices"
)

var numberGroup = &builtin{
	"number",
	append(both("missing"), "shared", "conflict", "far_conflict", "replaced", "far_replaced"),
	appendNumber,
}

// appendNumber compares numbers by value. They conflict if each text has one that
// the other lacks, and the conflict is far unless two of those are within 5%.
func appendNumber(dst []float64, p *Pair) []float64 {
	x, y := p.x.missing(number, p.y), p.y.missing(number, p.x)
	conflict := len(x) > 0 && len(y) > 0
	near := slices.ContainsFunc(x, func(i int) bool {
		return slices.ContainsFunc(y, func(j int) bool { return nearInValue(&p.x.words[i], &p.y.words[j]) })
	})
	var far float64
	for _, s := range p.substitutions {
		a, b := &p.x.words[s.i], &p.y.words[s.j]
		far += flag(a.class == number && b.class == number && !nearInValue(a, b))
	}
	dst = appendBoth(dst, float64(len(x)), float64(len(y)))
	return append(dst, p.shared(number), flag(conflict), flag(conflict && !near), p.replaced(number), far)
}

// nearInValue reports whether one number could be the other, rounded. A year could not.
func nearInValue(a, b *word) bool {
	year := a.value >= 1000 && a.value <= 2100 && b.value >= 1000 && b.value <= 2100
	return !year && math.Abs(a.value-b.value) < 0.05*max(math.Abs(a.value), math.Abs(b.value))
}

var nameGroup = &builtin{
	"name",
	append(both("missing", "missing_whole"), "shared", "replaced", "one_quotes"),
	appendName,
}

// appendName compares proper nouns. A name is wholly missing if none of its words
// is in the other text, so that "Ada Lovelace" is not missing beside "Lovelace".
func appendName(dst []float64, p *Pair) []float64 {
	x, y := p.x.missing(name, p.y), p.y.missing(name, p.x)
	dst = appendBoth(dst, float64(len(x)), float64(len(y)))
	dst = appendBoth(dst, float64(len(p.x.wholeNames(x))), float64(len(p.y.wholeNames(y))))
	return append(dst, p.shared(name), p.replaced(name), flag(p.x.quotes != p.y.quotes))
}

// missing lists the words of a class that the other text has nowhere.
func (s side) missing(c class, other side) []int {
	var list []int
	for i := range s.words {
		if w := &s.words[i]; w.class == c && !s.links[i].covered() && !other.has(w) {
			list = append(list, i)
		}
	}
	return list
}

func (s side) has(w *word) bool {
	for i := range s.words {
		if same(&s.words[i], w) {
			return true
		}
	}
	return false
}

// wholeNames returns the runs of missing words that make up a whole name.
func (s side) wholeNames(missing []int) [][]int {
	continues := func(i int) bool {
		return i > 0 && i < len(s.words) && s.words[i-1].class == name && s.words[i].class == name && !s.words[i].afterBreak
	}
	var names [][]int
	for len(missing) > 0 {
		n := 1
		for n < len(missing) && missing[n] == missing[n-1]+1 && continues(missing[n]) {
			n++
		}
		if !continues(missing[0]) && !continues(missing[n-1]+1) {
			names = append(names, missing[:n])
		}
		missing = missing[n:]
	}
	return names
}

func (p *Pair) shared(c class) (count float64) {
	for i, l := range p.x.links {
		count += flag(l.literal() && p.x.words[i].class == c && p.y.words[l.to].class == c)
	}
	return count
}

// replaced counts the words of a class whose slot another of that class has taken.
func (p *Pair) replaced(c class) (count float64) {
	for _, s := range p.substitutions {
		count += flag(p.x.words[s.i].class == c && p.y.words[s.j].class == c && !p.x.links[s.i].covered())
	}
	return count
}

var negationGroup = &builtin{
	"negation",
	[]string{"one_side", "unmatched", "of_shared_words", "of_substitute", "moved", "cancelled", "polarity", "both_sides"},
	appendNegation,
}

// appendNegation compares "not", "never", "without" and their like. The polarity
// differs if the negations of shared words and the antonyms are odd in number.
func appendNegation(dst []float64, p *Pair) []float64 {
	x, y := p.x.negations(), p.y.negations()
	var moved, antonyms float64
	for i, l := range p.x.links {
		antonyms += flag(l.match == opposite)
		moved += flag(l.literal() && p.x.words[i].negated != p.y.words[l.to].negated)
	}
	for _, s := range p.substitutions {
		x.ofSubstitute += flag(!p.x.links[s.i].covered() && p.x.words[s.i].negated != p.y.words[s.j].negated)
	}
	if x.unmatched+y.unmatched+x.cancelled+y.cancelled > 0 {
		moved = 0
	}
	return append(dst, flag((x.all > x.cancelled) != (y.all > y.cancelled)), x.unmatched+y.unmatched, x.ofShared+y.ofShared,
		x.ofSubstitute, moved, x.cancelled+y.cancelled, math.Mod(x.ofShared+y.ofShared+antonyms, 2), flag(x.all > 0 && y.all > 0))
}

type negationCounts struct{ all, unmatched, ofShared, ofSubstitute, cancelled float64 }

func (s side) negations() (n negationCounts) {
	for i, l := range s.links {
		if s.words[i].class == negator {
			n.all++
			n.cancelled += flag(l.match == negatedOpposite)
			n.unmatched += flag(s.free(i))
			n.ofShared += flag(s.free(i) && s.negatesShared(i))
		}
	}
	return n
}

// negatesShared reports whether the negator at i bears on something that the other
// text also says: one of the next two content words, or else the end of the clause.
func (s side) negatesShared(i int) bool {
	seen := 0
	for k := i + 1; k < len(s.words) && seen < 2 && (seen == 0 || !s.words[k].afterBreak); k++ {
		if s.words[k].class.isContent() {
			if s.links[k].covered() {
				return true
			}
			seen++
		}
	}
	return seen == 0
}
