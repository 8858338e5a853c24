package recipe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// A candidate is a learner that a blend may use.
type candidate struct {
	name    string
	learner learner
}

// leastGain is the fall in mean log loss that makes a part worth its time.
const leastGain = 1e-4

// blender weighs the candidates' scores. With so few inputs it needs little penalty.
var blender = learn.LogisticSettings{C: 10}

// blend stacks the candidates that cross-validation favours. Each is scored on
// held-out folds. Starting from none, the one that most lowers the cross-validated
// log loss of a logistic regression on those scores is added, while any does and
// every weight stays positive. If none qualifies, as with very few pairs, the first
// stands alone. A candidate for which some fold lacks a class, as with fragments, is passed over.
func (t *training) blend(ctx context.Context, candidates []candidate) (outcome, error) {
	heldOut := make([][]float64, len(candidates))
	for i, c := range candidates {
		scores, err := t.heldOut(ctx, c.learner, "cross-validating "+c.name)
		if err != nil && (i == 0 || !errors.Is(err, learn.ErrOneClass)) {
			return outcome{}, fmt.Errorf("%s: %w", c.name, err)
		}
		heldOut[i] = scores
	}
	chosen, scores, err := t.choose(ctx, heldOut)
	if err != nil {
		return outcome{}, err
	}
	if len(chosen) == 0 {
		p, err := t.fit(ctx, candidates[0].learner)
		return outcome{p, heldOut[0], t.labels}, err
	}
	meta, err := learn.TrainLogistic(ctx, transpose(learn.Subset(heldOut, chosen)), t.labels, blender)
	if err != nil {
		return outcome{}, err
	}
	s := &stackPart{bases: make([]part, len(chosen)), weights: meta.Weights, bias: meta.Bias}
	finished := parallel.Counter(len(chosen), t.stage("fitting"))
	err = parallel.For(ctx, len(chosen), t.Workers, func(_, i int) (err error) {
		s.bases[i], err = t.fit(ctx, candidates[chosen[i]].learner)
		finished(1)
		return err
	})
	return outcome{s, scores, t.labels}, err
}

// choose returns the numbers of the columns that blend keeps, and their blend's
// held-out scores.
func (t *training) choose(ctx context.Context, columns [][]float64) (chosen []int, scores []float64, err error) {
	for loss := math.Inf(1); ; {
		next, target := -1, loss-leastGain
		for i, column := range columns {
			if column == nil || slices.Contains(chosen, i) {
				continue
			}
			rows := transpose(append(learn.Subset(columns, chosen), column))
			meta, err := learn.TrainLogistic(ctx, rows, t.labels, blender)
			if err != nil {
				return nil, nil, err
			}
			if slices.Min(meta.Weights) <= 0 {
				continue
			}
			trial, err := learn.OutOfFold(ctx, blender, rows, t.labels, t.folds)
			if err != nil {
				return nil, nil, err
			}
			if trialLoss := logLoss(trial, t.labels); trialLoss < target {
				next, target, scores = i, trialLoss, trial
			}
		}
		if next < 0 {
			return chosen, scores, nil
		}
		chosen, loss = append(chosen, next), target
	}
}

func transpose(columns [][]float64) [][]float64 {
	rows := make([][]float64, len(columns[0]))
	for i := range rows {
		rows[i] = make([]float64, len(columns))
		for j, column := range columns {
			rows[i][j] = column[i]
		}
	}
	return rows
}

// logLoss is the mean of ln(1 + exp(−y·score)), with y = ±1.
func logLoss(scores []float64, labels []bool) float64 {
	var sum float64
	for i, margin := range scores {
		if !labels[i] {
			margin = -margin
		}
		sum += max(-margin, 0) + math.Log1p(math.Exp(-math.Abs(margin)))
	}
	return sum / float64(len(scores))
}
