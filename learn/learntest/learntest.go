// Package learntest checks that a learner keeps the contract of package learn,
// which folds and stacks rely on.
package learntest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// Check fits l about ten times and returns every breach that it finds, or nil.
// The items should be few, with labels that l can learn. Run it under the race
// detector too. The contract is:
//
//   - scores are finite, and positive for the positive class, whatever the
//     order of the items and whichever class is called positive;
//   - a classifier that abstains scores 0;
//   - Fit changes neither the items nor the labels, and the classifier does
//     not depend on the two slices afterwards;
//   - equal calls give equal scores, and a fit does not affect another;
//   - Fit and Score may be called concurrently;
//   - no items, one class, a missing label and a cancelled context are errors,
//     never panics.
func Check[T any](ctx context.Context, l learn.Learner[T], xs []T, ys []bool) error {
	if err := learn.CheckLabels(len(xs), ys); err != nil {
		return fmt.Errorf("learntest: the test data: %w", err)
	}
	s := subject[T]{l, xs, ys}
	var breaches []error
	for _, c := range []struct {
		name  string
		check func(context.Context) error
	}{
		{"input", s.leavesInputAlone},
		{"sign", s.keepsSign},
		{"repetition", s.repeats},
		{"concurrency", s.runsConcurrently},
		{"bad input", s.refusesBadInput},
		{"cancellation", s.obeysContext},
	} {
		if err := recovering(ctx, c.check); err != nil {
			breaches = append(breaches, fmt.Errorf("learntest: %s: %w", c.name, err))
		}
	}
	return errors.Join(breaches...)
}

func recovering(ctx context.Context, check func(context.Context) error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	return check(ctx)
}

type subject[T any] struct {
	learner learn.Learner[T]
	xs      []T
	ys      []bool
}

// fit returns a classifier for copies of xs and ys, and its scores of s.xs.
func (s subject[T]) fit(ctx context.Context, xs []T, ys []bool) (learn.Classifier[T], []float64, error) {
	c, err := s.learner.Fit(ctx, slices.Clone(xs), slices.Clone(ys))
	if err != nil {
		return nil, nil, err
	}
	scores, err := learn.Scores(ctx, c, s.xs, 1)
	return c, scores, err
}

// stillScores complains unless c gives the wanted scores.
func (s subject[T]) stillScores(ctx context.Context, c learn.Classifier[T], want []float64, workers int, complaint string) error {
	got, err := learn.Scores(ctx, c, s.xs, workers)
	if err == nil && !slices.Equal(got, want) {
		return errors.New(complaint)
	}
	return err
}

func (s subject[T]) leavesInputAlone(ctx context.Context) error {
	xs, ys := slices.Clone(s.xs), slices.Clone(s.ys)
	contents := fmt.Sprint(xs) // reaches inside items that are slices or maps
	c, err := s.learner.Fit(ctx, xs, ys)
	if err != nil {
		return err
	}
	if fmt.Sprint(xs) != contents || !slices.Equal(ys, s.ys) {
		return errors.New("the items or labels changed during Fit")
	}
	scores, err := learn.Scores(ctx, c, s.xs, 1)
	if err != nil {
		return err
	}
	slices.Reverse(xs)
	clear(ys)
	return s.stillScores(ctx, c, scores, 1, "the classifier changes when the caller reuses the training slices")
}

func (s subject[T]) keepsSign(ctx context.Context) error {
	backwards := subject[T]{s.learner, slices.Clone(s.xs), slices.Clone(s.ys)}
	slices.Reverse(backwards.xs)
	slices.Reverse(backwards.ys)
	if err := s.learnsLabels(ctx); err != nil {
		return err
	}
	if err := backwards.learnsLabels(ctx); err != nil {
		return fmt.Errorf("with the items reversed, %w", err)
	}
	if err := (subject[T]{s.learner, s.xs, negated(s.ys)}).learnsLabels(ctx); err != nil {
		return fmt.Errorf("with the labels negated, %w", err)
	}
	return nil
}

func (s subject[T]) learnsLabels(ctx context.Context) error {
	c, scores, err := s.fit(ctx, s.xs, s.ys)
	if err != nil {
		return err
	}
	judged, accepted := map[bool]int{}, map[bool]int{}
	for i, x := range s.xs {
		score, ok := learn.TryScore(c, x)
		if score != scores[i] || !ok && score != 0 {
			return fmt.Errorf("item %d scores %v, and then %v (abstaining: %v)", i, scores[i], score, !ok)
		}
		if ok {
			judged[s.ys[i]]++
		}
		if score > 0 {
			accepted[s.ys[i]]++
		}
	}
	if accepted[true]*judged[false] <= accepted[false]*judged[true] {
		return fmt.Errorf("%d of %d positive items score above 0, and %d of %d negative ones",
			accepted[true], judged[true], accepted[false], judged[false])
	}
	return nil
}

func (s subject[T]) repeats(ctx context.Context) error {
	first, scores, err := s.fit(ctx, s.xs, s.ys)
	if err != nil {
		return err
	}
	if _, _, err := s.fit(ctx, s.xs, negated(s.ys)); err != nil {
		return err
	}
	if err := s.stillScores(ctx, first, scores, 1, "a later fit changes an earlier classifier"); err != nil {
		return err
	}
	second, _, err := s.fit(ctx, s.xs, s.ys)
	if err != nil {
		return err
	}
	return s.stillScores(ctx, second, scores, 1, "two equal fits give different scores")
}

func (s subject[T]) runsConcurrently(ctx context.Context) error {
	const goroutines = 3
	shared, scores, err := s.fit(ctx, s.xs, s.ys)
	if err != nil {
		return err
	}
	return parallel.For(ctx, goroutines, goroutines, func(_, _ int) error {
		own, err := s.learner.Fit(ctx, s.xs, s.ys)
		if err != nil {
			return err
		}
		return errors.Join(
			s.stillScores(ctx, own, scores, goroutines, "concurrent fits give different scores"),
			s.stillScores(ctx, shared, scores, goroutines, "concurrent calls of Score give different scores"))
	})
}

func (s subject[T]) refusesBadInput(ctx context.Context) error {
	n := len(s.xs)
	for _, bad := range []struct {
		name string
		xs   []T
		ys   []bool
	}{
		{"no items", nil, nil},
		{"only negative labels", s.xs, make([]bool, n)},
		{"only positive labels", s.xs, negated(make([]bool, n))},
		{"fewer labels than items", s.xs, s.ys[:n-1]},
		{"fewer items than labels", s.xs[:n-1], s.ys},
	} {
		if _, err := s.learner.Fit(ctx, bad.xs, bad.ys); err == nil {
			return fmt.Errorf("no error for %s; see learn.CheckLabels", bad.name)
		}
	}
	return nil
}

func (s subject[T]) obeysContext(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := s.learner.Fit(ctx, s.xs, s.ys); !errors.Is(err, context.Canceled) {
		return errors.Join(errors.New("a cancelled context does not give context.Canceled"), err)
	}
	return nil
}

func negated(ys []bool) []bool {
	opposite := make([]bool, len(ys))
	for i, y := range ys {
		opposite[i] = !y
	}
	return opposite
}
