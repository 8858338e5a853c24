package general

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/boost"
)

// Clip bounds a standardised feature, so that a count in a very long text cannot
// outweigh all the rest.
const Clip = 4

// Linear is a logistic regression over standardised features.
type Linear struct {
	Bias                   float64
	Weights, Means, Scales []float64
}

// Score returns the log odds, or NaN if a feature is not finite.
func (l *Linear) Score(features []float64) float64 {
	score := boost.Round(l.Bias)
	for i, x := range features {
		score += l.term(i, x)
	}
	return score
}

// term is rounded as the trees' values are, so that shares sum exactly.
func (l *Linear) term(i int, x float64) float64 {
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	return boost.Round(l.Weights[i] * min(max((x-l.Means[i])*l.Scales[i], -Clip), Clip))
}
