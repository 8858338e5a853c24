package learn

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

// OutOfFold returns each item's score from a classifier that was not trained
// on it, averaged over repeats. Calibration and thresholds should be fitted to
// such scores, since scores of training items are too confident.
func OutOfFold[T any](ctx context.Context, l Learner[T], xs []T, ys []bool, s FoldSettings) ([]float64, error) {
	folds, tested, err := scoreFolds(ctx, l, xs, ys, s)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(xs))
	for f, fold := range folds {
		for k, i := range fold.Test {
			scores[i] += tested[f][k] / float64(cmp.Or(s.Repeats, 1))
		}
	}
	return scores, nil
}

// Summary describes one metric over the folds of a cross-validation.
type Summary struct {
	Mean      float64
	Deviation float64   // sample standard deviation
	Values    []float64 // one for each fold, as PairedTTest takes them
}

// Summarize returns the mean and deviation of values, which it keeps. With
// fewer than two values the deviation is 0.
func Summarize(values []float64) Summary {
	s := Summary{Values: values}
	var squares float64
	for i, v := range values { // Welford's update is exact for equal values
		step := v - s.Mean
		s.Mean += step / float64(i+1)
		squares += step * (v - s.Mean)
	}
	s.Deviation = math.Sqrt(squares / float64(max(len(values)-1, 1)))
	return s
}

// Validation is the result of [CrossValidate].
type Validation struct{ Accuracy, Precision, Recall, F1, AUC Summary }

// CrossValidate fits l to each fold and measures it on the items held out.
// Equal labels and settings give equal folds, so the results of two learners
// are paired.
func CrossValidate[T any](ctx context.Context, l Learner[T], xs []T, ys []bool, s FoldSettings) (Validation, error) {
	folds, tested, err := scoreFolds(ctx, l, xs, ys, s)
	if err != nil {
		return Validation{}, err
	}
	var accuracy, precision, recall, f1, auc []float64
	for f, fold := range folds {
		m := evaluate(tested[f], Subset(ys, fold.Test), math.SmallestNonzeroFloat64)
		accuracy, precision, recall = append(accuracy, m.Accuracy), append(precision, m.Precision), append(recall, m.Recall)
		f1, auc = append(f1, m.F1), append(auc, m.AUC)
	}
	return Validation{Summarize(accuracy), Summarize(precision), Summarize(recall), Summarize(f1), Summarize(auc)}, nil
}

// scoreFolds returns the folds and, for each, the scores of its test items.
func scoreFolds[T any](ctx context.Context, l Learner[T], xs []T, ys []bool, s FoldSettings) ([]Fold, [][]float64, error) {
	if err := CheckLabels(len(xs), ys); err != nil {
		return nil, nil, err
	}
	folds, err := Folds(ys, s)
	if err != nil {
		return nil, nil, err
	}
	l, err = Share(ctx, l, xs)
	if err != nil {
		return nil, nil, err
	}
	tested := make([][]float64, len(folds))
	finished := parallel.Counter(len(folds), s.Progress)
	err = parallel.For(ctx, len(folds), s.Workers, func(_, f int) error {
		c, err := l.Fit(ctx, Subset(xs, folds[f].Train), Subset(ys, folds[f].Train))
		if err != nil {
			return fmt.Errorf("learn: fold %d of %d: %w", f+1, len(folds), err)
		}
		for _, i := range folds[f].Test {
			if err := ctx.Err(); err != nil {
				return err
			}
			score := c.Score(xs[i])
			if !finite(score) {
				return fmt.Errorf("learn: fold %d of %d: the score of item %d is %v", f+1, len(folds), i, score)
			}
			tested[f] = append(tested[f], score)
		}
		finished(1)
		return nil
	})
	return folds, tested, err
}
