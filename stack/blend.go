package stack

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// leastGain is the fall in mean log loss that makes a base worth its time.
const leastGain = 1e-4

// blender weighs the bases' scores. With so few inputs it needs little penalty.
var blender = learn.LogisticSettings{C: 10}

// Blend stacks those of the candidates that cross-validation favours, by forward
// selection (Caruana et al. 2004), with a logistic regression in place of their
// average. Settings.Meta is not used.
//
// Each candidate is scored on held-out folds. Starting from none, the one that most
// lowers the regression's cross-validated log loss is added, while any does and every
// weight stays positive. If none qualifies, as with very few items, the first stands
// alone. A later candidate for which some fold lacks a class is passed over. A base
// that abstains counts as a score of 0.
func Blend[T any](ctx context.Context, candidates []learn.Learner[T], xs []T, ys []bool, s Settings) (*Model[T], error) {
	candidates, err := share(ctx, candidates, xs, ys)
	if err != nil {
		return nil, err
	}
	folds := learn.FoldSettings{Folds: s.Folds, Groups: s.Groups, Seed: s.Seed, Workers: s.Workers}
	finished := parallel.Counter(len(candidates)+1, s.Progress)

	columns := make([][]float64, len(candidates))
	for b, candidate := range candidates {
		columns[b], err = learn.OutOfFold(ctx, candidate, xs, ys, folds)
		if err != nil && (b == 0 || !errors.Is(err, learn.ErrOneClass)) {
			return nil, fmt.Errorf("stack: base %d: %w", b, err)
		}
		finished(1)
	}

	best, err := choose(ctx, columns, ys, folds)
	if err != nil {
		return nil, err
	}
	m := &Model[T]{bases: make([]learn.Classifier[T], len(best.chosen)), meta: best.meta, blended: true, outOfFold: best.scores}
	err = parallel.For(ctx, len(best.chosen), s.Workers, func(_, i int) (err error) {
		m.bases[i], err = candidates[best.chosen[i]].Fit(ctx, xs, ys)
		return err
	})
	if err != nil {
		return nil, err
	}
	finished(1)
	return m, nil
}

// A selection is some columns of held-out scores, and the regression over them.
type selection struct {
	chosen []int
	meta   *learn.Logistic
	scores []float64 // the regression's own, held out
	loss   float64
}

// choose selects among the columns that are not nil.
func choose(ctx context.Context, columns [][]float64, ys []bool, folds learn.FoldSettings) (selection, error) {
	best := selection{loss: math.Inf(1)}
	for {
		next := selection{loss: best.loss - leastGain}
		for b, column := range columns {
			if column == nil || slices.Contains(best.chosen, b) {
				continue
			}
			trial, err := try(ctx, columns, append(slices.Clone(best.chosen), b), ys, folds)
			if err != nil {
				return selection{}, err
			}
			if trial.loss < next.loss {
				next = trial
			}
		}

		switch {
		case next.chosen != nil:
			best = next
		case best.chosen != nil:
			return best, nil
		default:
			return selection{chosen: []int{0}, meta: &learn.Logistic{Weights: []float64{1}}, scores: columns[0]}, nil
		}
	}
}

// try fits the regression to the chosen columns. The loss is infinite unless every
// weight is positive.
func try(ctx context.Context, columns [][]float64, chosen []int, ys []bool, folds learn.FoldSettings) (selection, error) {
	rows := make([][]float64, len(ys))
	for i := range rows {
		rows[i] = make([]float64, len(chosen))
		for j, b := range chosen {
			rows[i][j] = columns[b][i]
		}
	}
	meta, err := learn.TrainLogistic(ctx, rows, ys, blender)
	if err != nil || slices.Min(meta.Weights) <= 0 {
		return selection{loss: math.Inf(1)}, err
	}

	scores, err := learn.OutOfFold(ctx, learn.LogisticLearner(blender), rows, ys, folds)
	if err != nil {
		return selection{}, err
	}
	loss, err := learn.LogLoss(scores, ys)
	return selection{chosen, meta, scores, loss}, err
}
