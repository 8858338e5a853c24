package part

import (
	"github.com/paraphrase/paraphrase/learn"
)

const cascadeKind = "cascade"

func init() { register(cascadeKind, (*decoder).cascade) }

// A Cascade asks a costly classifier only about the pairs of which a cheap one is not sure.
// Where First's score lies between Low and High, the score is Weight·First + Second.
// Elsewhere, and where Second abstains, it is First's. Do not change one that is in use.
type Cascade struct {
	First, Second Classifier
	Low, High     float64
	Weight        float64
}

var (
	_ Explainer = (*Cascade)(nil)
	_ Composite = (*Cascade)(nil)
)

// Kind returns "cascade".
func (*Cascade) Kind() string { return cascadeKind }

// Parts returns the two classifiers.
func (c *Cascade) Parts() []Classifier { return []Classifier{c.First, c.Second} }

// Score is positive for a paraphrase.
func (c *Cascade) Score(p *Pair) float64 {
	first := c.First.Score(p)
	if !c.doubts(first) {
		return first
	}
	second, ok := learn.TryScore(c.Second, p)
	if !ok {
		return first
	}
	return c.Weight*first + second
}

func (c *Cascade) doubts(first float64) bool { return c.Low < first && first < c.High }

// Explain accounts for the classifiers that were asked.
func (c *Cascade) Explain(p *Pair) Account {
	first := Explain(c.First, p)
	if !c.doubts(c.First.Score(p)) || abstains(c.Second, p) {
		return first
	}
	a := Explain(c.Second, p)
	a.Add(c.Weight, first)
	return a
}

func (c *Cascade) encode(e *encoder) {
	e.String(cascadeKind)
	e.Float(c.Low)
	e.Float(c.High)
	e.Float(c.Weight)
	e.classifier(c.First)
	e.classifier(c.Second)
}

func (d *decoder) cascade() *Cascade {
	return &Cascade{Low: d.Float(), High: d.Float(), Weight: d.Float(), First: d.classifier(), Second: d.classifier()}
}
