package learn

import (
	"context"
	"fmt"
)

// Map turns a learner of U into a learner of T that sees convert(x) in place
// of each x. Its classifiers have type [Mapped][T, U].
func Map[T, U any](l Learner[U], convert func(T) U) Learner[T] {
	return MapPartial(l, func(x T) (U, bool) { return convert(x), true })
}

// MapPartial is [Map] for a view that some items lack. Items for which convert
// reports false are left out of training, and the classifier abstains on them.
func MapPartial[T, U any](l Learner[U], convert func(T) (U, bool)) Learner[T] {
	return LearnerFunc[T](func(ctx context.Context, xs []T, ys []bool) (Classifier[T], error) {
		if err := CheckLabels(len(xs), ys); err != nil {
			return nil, err
		}
		views, labels := make([]U, 0, len(xs)), make([]bool, 0, len(xs))
		for i, x := range xs {
			if view, ok := convert(x); ok {
				views, labels = append(views, view), append(labels, ys[i])
			}
		}
		if err := CheckLabels(len(views), labels); err != nil {
			return nil, fmt.Errorf("%w (the learner applies to %d of %d items)", err, len(views), len(xs))
		}
		inner, err := l.Fit(ctx, views, labels)
		if err != nil {
			return nil, err
		}
		return Mapped[T, U]{Inner: inner, Convert: convert}, nil
	})
}

// Mapped classifies T by converting it for a classifier of U. It is an
// [Abstainer]: it abstains when Convert reports false or Inner abstains.
type Mapped[T, U any] struct {
	Inner   Classifier[U]
	Convert func(T) (U, bool)
}

// Score returns the inner score of x, or 0 when abstaining.
func (m Mapped[T, U]) Score(x T) float64 {
	score, _ := m.TryScore(x)
	return score
}

// TryScore implements [Abstainer].
func (m Mapped[T, U]) TryScore(x T) (score float64, ok bool) {
	view, ok := m.Convert(x)
	if !ok {
		return 0, false
	}
	return TryScore(m.Inner, view)
}
