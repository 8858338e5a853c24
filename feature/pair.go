package feature

import "github.com/paraphrase/paraphrase/feature/fact"

// A Pair is two texts with their words aligned. It is immutable and safe for
// concurrent use.
type Pair struct {
	a, b *Text
	// x and y are the texts in an order that does not depend on the caller's,
	// which makes every feature exactly symmetric.
	x, y    side
	swapped bool // x is b

	// facts compares x with y, if their lexicon reads facts.
	facts fact.Comparison
	// substitutions are the words of x that stand where a different word of y does.
	substitutions []substitution
	// exchanges and roleSwaps are words of x that have traded places, or roles.
	exchanges []exchange
	roleSwaps [][2]int32
	converse  bool // a swap and an antonym cancelled out
}

// A returns the first text.
func (p *Pair) A() *Text { return p.a }

// B returns the second text.
func (p *Pair) B() *Text { return p.b }

// side returns x for 0 and y for 1.
func (p *Pair) side(k int) side {
	if k == 0 {
		return p.x
	}
	return p.y
}

func newPair(a, b *Text) *Pair {
	p := &Pair{a: a, b: b, swapped: a.fingerprint > b.fingerprint}
	if p.swapped {
		a, b = b, a
	}

	links := make([]link, len(a.words)+len(b.words))
	for i := range links {
		links[i].to = none
	}
	p.x, p.y = side{a, links[:len(a.words)]}, side{b, links[len(a.words):]}

	if a.facts != nil && b.facts != nil {
		p.facts = fact.Compare(a.facts, b.facts)
	}
	p.align()
	p.findExchanges()
	p.findRoleSwaps()
	p.findConverse()
	return p
}

// A side is a text with a link for each of its words.
type side struct {
	*Text
	links []link
}

// free reports whether word i has no link.
func (s side) free(i int) bool { return s.links[i].match == unmatched }

// join links word i of s and word j of other to each other.
func (s side) join(i int, other side, j int, m match, similarity float64) {
	s.links[i] = link{similarity, int32(j), m}
	other.links[j] = link{similarity, int32(i), m}
}

// A link leads to a word of the other side. The words of a phrase all lead to
// the first word of what it matched.
type link struct {
	similarity float64 // from 0 to 1
	to         int32   // or none
	match      match
}

// literal reports whether the other text has the word itself.
func (l link) literal() bool { return l.match == sameWord || l.match == sameSpelling }

// credit is how much of the word's meaning the other text has, from 0 to 1.
func (l link) credit() float64 {
	if l.match == opposite {
		return 0
	}
	return l.similarity
}

// minCoveringCredit is the least credit of a fair substitute. It was set by judgement
// on development pairs, above what vectors alone can give a noun or a verb.
const minCoveringCredit = 0.55

// covered reports whether the other text has the word or a fair substitute.
// Definitions call such a word "matched".
func (l link) covered() bool { return l.credit() >= minCoveringCredit }

// A substitution is a pair of different content words, i of x and j of y, that are
// linked or that fill the same slot.
type substitution struct {
	i, j int32
	comparison
}
