package svm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/kernel"
)

// TrainRegression fits an ε-support vector regression (Vapnik 1995) to the items
// xs and their targets. It minimises
//
//	½‖w‖² + C Σ max(0, |Score(x) − target| − Epsilon).
//
// The solver, its cost and its errors are those of [Train]. The model refers to
// some of the items, so they must not change later.
func TrainRegression[T any](ctx context.Context, k kernel.Kernel[T], xs []T, targets []float64, s Settings) (*Model[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	if err := cmp.Or(s.check(), checkTargets(len(xs), targets), ctx.Err()); err != nil {
		return nil, err
	}
	epsilon := defaultEpsilon
	if s.Epsilon != nil {
		epsilon = *s.Epsilon
	}
	if epsilon < 0 || !finite(epsilon) {
		return nil, fmt.Errorf("svm: Epsilon is %v; it must be finite and not negative", epsilon)
	}

	c := cmp.Or(s.C, 1)
	problem := kernelDual{
		y:       targets,
		floor:   slices.Repeat([]float64{-c}, len(xs)),
		ceiling: slices.Repeat([]float64{c}, len(xs)),
		epsilon: epsilon,
	}
	s.Tolerance = cmp.Or(s.Tolerance, defaultRegressionTolerance)
	return trainDual(ctx, k, xs, problem, s)
}

// checkTargets requires one finite number for each of at least one item.
func checkTargets(items int, targets []float64) error {
	switch {
	case items != len(targets):
		return fmt.Errorf("svm: %d items but %d targets", items, len(targets))
	case items == 0:
		return errors.New("svm: there are no items")
	}
	return checkParameters("target", targets, 0)
}
