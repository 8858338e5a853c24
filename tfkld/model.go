package tfkld

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// Sample is a pair of sentences with any further numbers that describe it, such
// as the fine-grained features of package feature.
type Sample struct {
	text.Pair
	// Extra has the same length in every sample, and may be empty.
	Extra []float64
}

// Model is a linear classifier of pair vectors. It is immutable and safe for
// concurrent use.
type Model struct {
	space   *Space
	extra   learn.Standardizer
	weights []float64
	bias    float64
}

// Space returns the latent space, with which each sentence can be embedded once
// for any number of calls to [Model.ScoreVectors].
func (m *Model) Space() *Space { return m.space }

// Extras returns the length that a sample's Extra must have.
func (m *Model) Extras() int { return len(m.extra.Mean) }

// Score is positive for a paraphrase. Exchanging the sentences changes no bit
// of it. It is NaN if Extra has the wrong length or is not finite.
func (m *Model) Score(x Sample) float64 {
	return m.ScoreVectors(m.space.Embed(x.A), m.space.Embed(x.B), x.Extra)
}

// ScoreVectors is [Model.Score] for latent vectors from the model's space. It
// is NaN if a length is wrong.
func (m *Model) ScoreVectors(a, b, extra []float64) float64 {
	terms := m.Contributions(a, b, extra)
	if terms == nil {
		return math.NaN()
	}
	score := m.bias
	for _, term := range terms {
		score += term
	}
	return score
}

// Coefficients returns the linear weights and the bias. There are K weights for
// a+b, K for |a−b|, and then one for each standardised extra column.
func (m *Model) Coefficients() (weights []float64, bias float64) {
	return slices.Clone(m.weights), m.bias
}

// Contributions returns each of the [Model.Coefficients] times its input. With
// the bias they add up to the score. It returns nil if a length is wrong.
func (m *Model) Contributions(a, b, extra []float64) []float64 {
	if k := m.space.K(); len(a) != k || len(b) != k || len(extra) != m.Extras() {
		return nil
	}
	terms := inputs(a, b, extra, m.extra)
	floats.Mul(terms, m.weights)
	return terms
}

// inputs returns what the linear weights apply to.
func inputs(a, b, extra []float64, scale learn.Standardizer) []float64 {
	return scale.Append(PairVector(make([]float64, 0, 2*len(a)+len(extra)), a, b), extra)
}
