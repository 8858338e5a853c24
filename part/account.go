package part

import (
	"gonum.org/v1/gonum/floats"
)

// An Account splits a score into terms that add up to it.
type Account struct {
	// Base is the part that no input accounts for.
	Base float64
	// Features has a share for each of the pair's features, or is empty.
	Features []float64
	// Others are the shares of inputs that are not features.
	Others []Share
	// Notes say in words what the classifier found, where shares cannot.
	Notes []Note
}

// A Note is a whole sentence for an explanation.
type Note struct {
	// Text speaks of [Pair.A] as the first text. Swapped, if it differs, speaks of it as
	// the second.
	Text, Swapped string
	// Accepted is the verdict with which the note is shown.
	Accepted bool
}

// A Share is the part of a score that is due to one input.
type Share struct {
	// Name names the input, and Definition says in one line what it is.
	Name, Definition string
	// Value is the input's, and Share is positive if it speaks for a paraphrase.
	Value, Share float64
}

// An Explainer is a classifier that can account for its score.
type Explainer interface {
	Explain(p *Pair) Account
}

// Explain accounts for the score that c gives p. The whole score of a classifier that
// is no [Explainer] is one share, named by its [Kind].
func Explain(c Classifier, p *Pair) Account {
	c = native(c)
	if e, ok := c.(Explainer); ok {
		return e.Explain(p)
	}
	return opaque(Kind(c), "the score of this classifier", c.Score(p))
}

// opaque is the account of a score that cannot be split.
func opaque(name, definition string, score float64) Account {
	return Account{Others: []Share{{name, definition, score, score}}}
}

// Sum returns the score that a accounts for.
func (a Account) Sum() float64 {
	sum := a.Base + floats.Sum(a.Features)
	for _, other := range a.Others {
		sum += other.Share
	}
	return sum
}

// Add adds weight times each term of b to a.
func (a *Account) Add(weight float64, b Account) {
	a.Base += weight * b.Base
	if missing := len(b.Features) - len(a.Features); missing > 0 {
		a.Features = append(a.Features, make([]float64, missing)...)
	}
	floats.AddScaled(a.Features[:len(b.Features)], weight, b.Features)
	for _, other := range b.Others {
		other.Share *= weight
		a.Others = append(a.Others, other)
	}
	if weight > 0 {
		a.Notes = append(a.Notes, b.Notes...)
	}
}
