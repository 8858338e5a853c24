package paraphrase

import (
	"context"
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/learn"
)

// CalibrateSettings control [Detector.Calibrate].
type CalibrateSettings struct {
	// Precision, if not 0, is the share of accepted pairs that should be true
	// paraphrases. The threshold becomes the lowest that reaches it on the pairs
	// given; on new pairs it holds only as far as those are typical and many.
	// Otherwise the threshold is 0.5.
	Precision float64
	// Workers and Progress are as in [BatchSettings].
	Workers  int
	Progress func(done, total int)
}

// Calibrate returns a detector that ranks pairs as d does, but whose probabilities
// and threshold are fitted to the given pairs by Platt's (1999) sigmoid, with a
// slope for each sign of the score. About a hundred are enough. They should be
// drawn as the real ones will be, paraphrases in the same proportion, and must not
// be pairs that d was trained on.
func (d *Detector) Calibrate(ctx context.Context, pairs []Pair, labels []bool, s CalibrateSettings) (*Detector, error) {
	if !(0 <= s.Precision && s.Precision <= 1) {
		return nil, fmt.Errorf("paraphrase: target precision %v is not between 0 and 1", s.Precision)
	}
	if err := learn.CheckLabels(len(pairs), labels); err != nil {
		return nil, fmt.Errorf("paraphrase: calibrating: %w", err)
	}
	scored, err := mapItems(ctx, pairs, BatchSettings{s.Workers, s.Progress}, func(raw Pair) (scoredPair, error) {
		a, b, err := d.analyzePair(raw)
		if err != nil {
			return scoredPair{}, err
		}
		score, err := d.score(d.model.Pair(a.prepared, b.prepared))
		return scoredPair{score, a.prepared.Identical(b.prepared)}, err
	})
	if err != nil {
		return nil, err
	}
	model := *d.model
	if model.Calibration, model.Threshold, err = calibrate(ctx, scored, labels, s.Precision); err != nil {
		return nil, fmt.Errorf("paraphrase: calibrating: %w", err)
	}
	return &Detector{&model, d.resources}, nil
}

type scoredPair struct {
	score     float64
	identical bool
}

func calibrate(ctx context.Context, pairs []scoredPair, labels []bool, precision float64) (recipe.Calibration, float64, error) {
	scores := make([]float64, len(pairs))
	for i, p := range pairs {
		scores[i] = p.score
	}
	c, err := recipe.Calibrate(ctx, scores, labels)
	if err != nil {
		return c, 0, err
	}
	if c.Platt.Slope == 0 {
		return c, 0, errors.New("the model ranks these pairs no better than chance; check the labels, or train a model on them")
	}
	if precision == 0 {
		return c, recipe.EvenOdds, nil
	}
	probabilities := make([]float64, len(pairs))
	for i, p := range pairs {
		if probabilities[i] = c.Probability(p.score); p.identical {
			probabilities[i] = 1
		}
	}
	point, err := learn.ThresholdForPrecision(probabilities, labels, precision)
	return c, point.Threshold, err
}
