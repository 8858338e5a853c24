// Package learn defines binary classifiers and their learners, and the tools
// that work with any of them: folds and cross-validation, metrics, probability
// calibration, thresholds and significance tests. It also holds a feature
// standardiser and logistic regression.
//
// Labels are booleans. A positive score always means the positive class,
// whatever the order of the training items, and a score that is not finite
// means failure.
package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
)

// Classifier scores items. It must be safe for concurrent use.
type Classifier[T any] interface {
	// Score is positive when x belongs to the positive class.
	Score(x T) float64
}

// Learner trains classifiers. Package learntest checks an implementation.
type Learner[T any] interface {
	// Fit returns a new classifier for the items xs with labels ys. It
	// changes neither, keeps nothing from earlier calls, and may be called
	// concurrently.
	Fit(ctx context.Context, xs []T, ys []bool) (Classifier[T], error)
}

// Abstainer is a classifier that has no opinion on some items. Score gives 0
// for those.
type Abstainer[T any] interface {
	Classifier[T]
	// TryScore returns the score of x and true, or 0 and false to abstain.
	TryScore(x T) (score float64, ok bool)
}

// TryScore returns the score that c gives x, and false if c is an [Abstainer]
// that abstains.
func TryScore[T any](c Classifier[T], x T) (score float64, ok bool) {
	if a, may := c.(Abstainer[T]); may {
		return a.TryScore(x)
	}
	return c.Score(x), true
}

// ClassifierFunc makes a function a [Classifier].
type ClassifierFunc[T any] func(x T) float64

// Score returns f(x).
func (f ClassifierFunc[T]) Score(x T) float64 { return f(x) }

// LearnerFunc makes a function a [Learner].
type LearnerFunc[T any] func(ctx context.Context, xs []T, ys []bool) (Classifier[T], error)

// Fit returns f(ctx, xs, ys).
func (f LearnerFunc[T]) Fit(ctx context.Context, xs []T, ys []bool) (Classifier[T], error) {
	return f(ctx, xs, ys)
}

// Stop says why an iterative fit ended. Cancellation is an error instead.
type Stop int

// The reasons for a fit to end. The zero Stop belongs to a model that was
// assembled from parts.
const (
	Converged      Stop = iota + 1 // the tolerance was met
	IterationLimit                 // MaxIterations came first
	Stalled                        // rounding prevented further progress
)

// String returns the reason in words.
func (s Stop) String() string {
	switch s {
	case Converged:
		return "converged"
	case IterationLimit:
		return "iteration limit"
	case Stalled:
		return "stalled"
	}
	return "unknown"
}

// ErrOneClass is wrapped by the error for data that lacks one of the classes.
var ErrOneClass = errors.New("both positive and negative examples are needed")

// CheckLabels reports whether ys can label a training set of the given number
// of items: one label each, and both classes present.
func CheckLabels(items int, ys []bool) error {
	switch {
	case items != len(ys):
		return fmt.Errorf("learn: %d items but %d labels", items, len(ys))
	case items == 0:
		return fmt.Errorf("learn: there are no items: %w", ErrOneClass)
	case !slices.Contains(ys, true):
		return fmt.Errorf("learn: all %d labels are negative: %w", items, ErrOneClass)
	case !slices.Contains(ys, false):
		return fmt.Errorf("learn: all %d labels are positive: %w", items, ErrOneClass)
	}
	return nil
}

// Scores returns the score of each item, using that many workers (0 for every
// core). A score that is not finite is an error that names the item.
func Scores[T any](ctx context.Context, c Classifier[T], xs []T, workers int) ([]float64, error) {
	scores := make([]float64, len(xs))
	err := parallel.For(ctx, len(xs), workers, func(_, i int) error {
		scores[i] = c.Score(xs[i])
		return nil
	})
	if err == nil {
		err = checkFinite(scores)
	}
	if err != nil {
		return nil, err
	}
	return scores, nil
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func checkFinite(scores []float64) error {
	for i, s := range scores {
		if !finite(s) {
			return fmt.Errorf("learn: the score of item %d is %v", i, s)
		}
	}
	return nil
}

// checkScores accepts a non-empty list of finite scores with one label each.
func checkScores(scores []float64, ys []bool) error {
	if len(scores) != len(ys) {
		return fmt.Errorf("learn: %d scores but %d labels", len(scores), len(ys))
	}
	if len(scores) == 0 {
		return errors.New("learn: there are no scores")
	}
	return checkFinite(scores)
}

// checkRanking is checkScores for uses that need both classes.
func checkRanking(scores []float64, ys []bool) error {
	if err := checkScores(scores, ys); err != nil {
		return err
	}
	return CheckLabels(len(scores), ys)
}

func countTrue(ys []bool) int {
	n := 0
	for _, y := range ys {
		if y {
			n++
		}
	}
	return n
}
