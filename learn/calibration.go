package learn

import (
	"context"
	"math"
)

// A Calibration turns a score s into a probability by applying Platt's sigmoid to
// s + Bend·|s|, so that each sign of the score has a slope of its own. Bend lies
// between -1 and 1, which keeps the order of scores.
type Calibration struct {
	Platt Platt
	Bend  float64
}

// Probability returns the probability of the positive class.
func (c Calibration) Probability(score float64) float64 {
	return c.Platt.Probability(bent(score, c.Bend))
}

func bent(score, bend float64) float64 { return score + bend*math.Abs(score) }

// The regression's inputs are scaled so that its penalty all but ignores the weight
// of s, and holds that of |s| near zero until there are some hundreds of items.
const (
	scoreScale = 10
	bendScale  = 0.15
	// maxBend keeps the flatter side's slope at a tenth of the mean or more.
	maxBend = 0.9
)

// FitCalibration fits a Calibration to the scores that a model gives in a new domain,
// where they may be more telling on one side of zero than on the other. The bend comes
// from a logistic regression on s and |s|, and the sigmoid from [FitPlatt].
func FitCalibration(ctx context.Context, scores []float64, ys []bool) (Calibration, error) {
	rows := make([][]float64, len(scores))
	for i, s := range scores {
		rows[i] = []float64{scoreScale * s, bendScale * math.Abs(s)}
	}
	m, err := TrainLogistic(ctx, rows, ys, LogisticSettings{})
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
	c.Platt, err = FitPlatt(inputs, ys)
	return c, err
}

// LogLoss returns the mean of ln(1 + exp(−y·score)) over scores that are log odds,
// with y = ±1. Guessing gives ln 2.
func LogLoss(scores []float64, ys []bool) (float64, error) {
	if err := checkScores(scores, ys); err != nil {
		return 0, err
	}
	var sum float64
	for i, margin := range scores {
		if !ys[i] {
			margin = -margin
		}
		sum += softplus(-margin)
	}
	return sum / float64(len(scores)), nil
}
