package tfkld

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// splits returns a stratified 80:20 split. If a fifth of the pairs is too few
// to choose by, further disjoint fifths follow, up to all five.
func splits(labels []bool, seed uint64) ([]learn.Fold, error) {
	const parts, enough = 5, 500
	positives := 0
	for _, label := range labels {
		if label {
			positives++
		}
	}
	if negatives := len(labels) - positives; min(positives, negatives) < 2 {
		return nil, fmt.Errorf("tfkld: holding pairs out needs 2 paraphrases and 2 other pairs, but there are %d and %d", positives, negatives)
	}
	folds, err := learn.Folds(labels, learn.FoldSettings{Folds: min(parts, len(labels)), Seed: seed})
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	held := 0
	for i, fold := range folds {
		if held += len(fold.Test); held >= enough {
			return folds[:i+1], nil
		}
	}
	return folds, nil
}

// fitSplit fits a space to the training part of a split. The held-out part is
// treated as test pairs will be: its labels are withheld, and so is its text
// unless fitting is transductive.
func fitSplit(ctx context.Context, pairs []text.Pair, labels []bool, split learn.Fold, s SpaceSettings) (*Space, error) {
	if len(s.Weights.Unlabeled) > 0 {
		var held []text.Sentence
		for _, i := range split.Test {
			held = append(held, pairs[i].A, pairs[i].B)
		}
		s.Weights.Unlabeled = append(held, s.Weights.Unlabeled...)
	}
	return FitSpace(ctx, learn.Subset(pairs, split.Train), learn.Subset(labels, split.Train), s)
}

// latentPair is the latent vectors of a pair.
type latentPair struct{ a, b []float64 }

func (s *Space) embedPairs(ctx context.Context, pairs []text.Pair, workers int) ([]latentPair, error) {
	latent := make([]latentPair, len(pairs))
	err := parallel.For(ctx, len(pairs), workers, func(_, i int) error {
		latent[i] = latentPair{s.Embed(pairs[i].A), s.Embed(pairs[i].B)}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	return latent, nil
}
