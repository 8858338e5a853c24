package tfkld

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// CosineModel calls a pair a paraphrase when the cosine of its latent vectors
// exceeds a threshold. It is immutable and safe for concurrent use.
type CosineModel struct {
	space     *Space
	threshold float64
}

// TrainCosine chooses the threshold that is most accurate on pairs held out as
// in [Train], and then fits the space to all the pairs. Progress counts the
// spaces fitted.
func TrainCosine(ctx context.Context, pairs []text.Pair, labels []bool, s SpaceSettings) (*CosineModel, error) {
	if err := learn.CheckLabels(len(pairs), labels); err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	folds, err := splits(labels, s.Seed)
	if err != nil {
		return nil, err
	}
	advance := parallel.Counter(len(folds)+1, s.Progress)
	s.Progress = nil
	var cosines []float64
	var truth []bool
	for _, fold := range folds {
		space, err := fitSplit(ctx, pairs, labels, fold, s)
		if err != nil {
			return nil, err
		}
		held, err := space.embedPairs(ctx, learn.Subset(pairs, fold.Test), s.Workers)
		if err != nil {
			return nil, err
		}
		for n, i := range fold.Test {
			cosines, truth = append(cosines, Cosine(held[n].a, held[n].b)), append(truth, labels[i])
		}
		advance(1)
	}
	best, err := learn.ThresholdForAccuracy(cosines, truth)
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	space, err := FitSpace(ctx, pairs, labels, s)
	if err != nil {
		return nil, err
	}
	advance(1)
	return &CosineModel{space, best.Threshold}, nil
}

// Space returns the latent space.
func (m *CosineModel) Space() *Space { return m.space }

// Threshold returns the cosine above which a pair is a paraphrase.
func (m *CosineModel) Threshold() float64 { return m.threshold }

// Score returns the cosine less the threshold.
func (m *CosineModel) Score(pair text.Pair) float64 {
	return Cosine(m.space.Embed(pair.A), m.space.Embed(pair.B)) - m.threshold
}
