package recipe

import (
	"context"
	"math"

	"github.com/paraphrase/paraphrase/learn"
)

// A Calibration turns a score s into a probability by applying Platt's sigmoid to
// s + Bend·|s|. Bend lies between -1 and 1, so the order of scores is kept.
type Calibration struct {
	Platt learn.Platt
	Bend  float64
}

// Probability returns the chance of a paraphrase.
func (c Calibration) Probability(score float64) float64 {
	return c.Platt.Probability(bent(score, c.Bend))
}

func bent(score, bend float64) float64 { return score + bend*math.Abs(score) }

const (
	// The regression's penalty all but ignores the weight of s, and holds that of |s|
	// near zero until there are some hundreds of pairs.
	scoreScale, bendScale = 10, 0.15
	maxBend               = 0.9
)

// Calibrate fits a Calibration to a new domain, where a model's scores may be more
// telling on one side of zero than on the other. The bend comes from a logistic
// regression on s and |s|, and the sigmoid from Platt's method.
func Calibrate(ctx context.Context, scores []float64, labels []bool) (Calibration, error) {
	rows := make([][]float64, len(scores))
	for i, s := range scores {
		rows[i] = []float64{scoreScale * s, bendScale * math.Abs(s)}
	}
	m, err := learn.TrainLogistic(ctx, rows, labels, learn.LogisticSettings{})
	if err != nil {
		return Calibration{}, err
	}
	var c Calibration
	if m.Weights[0] > 0 {
		c.Bend = max(-maxBend, min(maxBend, bendScale*m.Weights[1]/(scoreScale*m.Weights[0])))
	}
	inputs := make([]float64, len(scores))
	for i, s := range scores {
		inputs[i] = bent(s, c.Bend)
	}
	c.Platt, err = learn.FitPlatt(inputs, labels)
	return c, err
}
