package paraphrase

import (
	"context"
	"errors"
	"fmt"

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
	if err := checkCalibrationLabels(len(pairs), labels); err != nil {
		return nil, fmt.Errorf("paraphrase: calibrating: %w", err)
	}
	scored, err := mapPairs(ctx, pairs, BatchSettings{s.Workers, s.Progress}, d.reader.readPairs, func(ctx context.Context, a, b *Text) (scoredPair, error) {
		j, err := d.judge(ctx, a, b)
		return scoredPair{j.score, j.doubt, j.identical, j.Conflict != ""}, err
	})
	if err != nil {
		return nil, err
	}
	other := *d
	other.model = new(d.Model())
	if err := other.calibrate(ctx, scored, labels, s.Precision); err != nil {
		return nil, fmt.Errorf("paraphrase: calibrating: %w", err)
	}
	return &other, nil
}

// A class that is rarer than one in rareClass needs leastOfRareClass pairs. With fewer,
// the sigmoid cannot tell it from noise, and never gives it the verdict.
const (
	rareClass        = 5
	leastOfRareClass = 5
)

func checkCalibrationLabels(pairs int, labels []bool) error {
	positives := countTrue(labels)
	if min(positives, len(labels)-positives)*rareClass < len(labels) {
		return checkClasses(pairs, labels, leastOfRareClass)
	}
	return checkClasses(pairs, labels, leastOfEachClass)
}

type scoredPair struct {
	score               float64
	doubt               doubt
	identical, conflict bool
}

// calibrate changes a detector that nobody else has yet.
func (d *Detector) calibrate(ctx context.Context, pairs []scoredPair, labels []bool, precision float64) (err error) {
	scores := make([]float64, len(pairs))
	for i, p := range pairs {
		scores[i] = p.score
	}
	if d.model.Calibration, err = learn.FitCalibration(ctx, scores, labels); err != nil {
		return err
	}
	if d.model.Calibration.Platt.Slope == 0 {
		return errors.New("the model ranks these pairs no better than chance; check the labels, or train a model on them")
	}
	d.threshold = evenOdds
	if precision == 0 {
		return nil
	}

	probabilities := make([]float64, len(pairs))
	for i, p := range pairs {
		if p.identical {
			probabilities[i] = 1
		} else if !p.conflict {
			probabilities[i] = p.doubt.apply(d.model.Calibration.Probability(p.score))
		}
	}
	point, err := learn.ThresholdForPrecision(probabilities, labels, precision)
	d.threshold = point.Threshold
	return err
}
