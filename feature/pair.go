package feature

// A Pair is two texts with their words aligned. It is immutable and safe for
// concurrent use.
type Pair struct {
	a, b *Text
	// x and y are the texts in an order that does not depend on the caller's,
	// which makes every feature exactly symmetric.
	x, y    side
	swapped bool

	// substitutions are the words of x that stand where a different word of y does.
	substitutions []substitution
	// exchanges and roleSwaps are words of x that have traded places, or roles.
	exchanges []exchange
	roleSwaps [][2]int32
	converse  bool // a swap and an antonym cancelled out
}

// A side is a text with a link for each of its words.
type side struct {
	*Text
	links []link
}

// A link leads to a word of the other side. The words of a phrase all lead to
// the first word of what it matched.
type link struct {
	similarity float64
	to         int32
	match      match
}

// literal reports whether the other text has the word itself.
func (l link) literal() bool { return l.match == sameWord || l.match == sameSpelling }

// credit is how much of the word's meaning the other text has.
func (l link) credit() float64 {
	if l.match == opposite {
		return 0
	}
	return l.similarity
}

// covered reports whether the other text has the word or a fair substitute.
func (l link) covered() bool { return l.credit() >= 0.55 }

// A substitution is a pair of different content words that are linked, or that
// fill the same slot.
type substitution struct {
	i, j int32
	likeness
}

// A returns the first text.
func (p *Pair) A() *Text { return p.a }

// B returns the second text.
func (p *Pair) B() *Text { return p.b }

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
	p.align()
	p.findExchanges()
	p.findRoleSwaps()
	p.findConverse()
	return p
}

// appendBoth appends the smaller and the larger of a value that each side has.
func appendBoth(dst []float64, x, y float64) []float64 { return append(dst, min(x, y), max(x, y)) }

// both names the two features that appendBoth gives for each name.
func both(names ...string) []string {
	var features []string
	for _, name := range names {
		features = append(features, name+"_min", name+"_max")
	}
	return features
}

// ratio is a/b, or 0 where b is 0.
func ratio[T int | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
