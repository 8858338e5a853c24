package feature

// A Pair is two texts with their words aligned. It is immutable and safe for
// concurrent use.
type Pair struct {
	a, b *Text
}

// A returns the first text.
func (p *Pair) A() *Text { return p.a }

// B returns the second text.
func (p *Pair) B() *Text { return p.b }

func newPair(a, b *Text) *Pair { return &Pair{a: a, b: b} }
