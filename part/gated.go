package part

import (
	"math"

	"github.com/paraphrase/paraphrase/learn/boost"
)

const gatedKind = "gated trees"

func init() { register(gatedKind, (*decoder).gated) }

// A Gated is a linear model that boosted trees correct where a gate lets them:
//
//	score = linear(x) + (1 − Gate.Discount(x)) · trees(x)
//
// The linear part keeps the score graded far from the training pairs, where trees are
// flat. Train the trees with the linear score as each boost.Example's Offset, and the
// gate's as its Discount. Each term is rounded to boost.Quantum, so that the sum is the
// same in any order. Do not change one that is in use.
type Gated struct {
	Linear *Linear
	Gate   Gate
	Trees  *boost.Forest
}

var _ Explainer = (*Gated)(nil)

// A Gate turns the trees down for some pairs. The zero Gate never does.
type Gate struct {
	// Depth is the most that it takes away, from 0 to 1.
	Depth float64
	Ramps []Ramp
}

// A Ramp is 0 where a feature has the value From, 1 where it has the value To,
// linear between them and flat outside.
type Ramp struct {
	Feature  int
	From, To float64
}

// Discount returns the share of the trees' sum that is left out: Depth · Π Ramps.
func (g Gate) Discount(features []float64) float64 {
	discount := g.Depth
	for _, r := range g.Ramps {
		discount *= min(max((features[r.Feature]-r.From)/(r.To-r.From), 0), 1)
	}
	return discount
}

func quantize(x float64) float64 { return math.Round(x/boost.Quantum) * boost.Quantum }

// Kind returns "gated trees".
func (*Gated) Kind() string { return gatedKind }

// Score returns the log odds of a paraphrase, or NaN if p has another number of features.
func (g *Gated) Score(p *Pair) float64 {
	if len(p.row) != g.Trees.Width() {
		return math.NaN()
	}
	return g.linearTerms(p).Sum() + quantize((1-g.Gate.Discount(p.row))*g.Trees.Score(p.row))
}

func (g *Gated) linearTerms(p *Pair) Account {
	a := g.Linear.Explain(p)
	a.Base = quantize(a.Base)
	for i, term := range a.Features {
		a.Features[i] = quantize(term)
	}
	return a
}

// Explain gives each feature its linear term and its gated share of the trees.
func (g *Gated) Explain(p *Pair) Account {
	a := g.linearTerms(p)
	expected, shares := g.Trees.Attribute(p.row)
	opening, trees := 1-g.Gate.Discount(p.row), g.Trees.Score(p.row)
	a.Add(opening, Account{Base: expected, Features: shares})
	a.Base += quantize(opening*trees) - opening*trees
	return a
}

func (g *Gated) encode(e *encoder) {
	e.String(gatedKind)
	e.linear(g.Linear)
	e.Float(g.Gate.Depth)
	e.Int(len(g.Gate.Ramps))
	for _, r := range g.Gate.Ramps {
		e.Int(r.Feature)
		e.Float(r.From)
		e.Float(r.To)
	}
	e.forest(g.Trees)
}

func (d *decoder) gated() *Gated {
	const leastRampBytes = 17
	g := &Gated{Linear: d.linear(), Gate: Gate{Depth: d.Float(), Ramps: make([]Ramp, d.Count(leastRampBytes))}}
	for i := range g.Gate.Ramps {
		r := Ramp{d.Int(), d.Float(), d.Float()}
		d.Check(r.Feature >= 0 && r.Feature < d.Features && r.From != r.To, "a ramp is malformed")
		g.Gate.Ramps[i] = r
	}
	g.Trees = d.forest(d.Features)
	return g
}
