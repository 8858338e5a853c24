package svm

import (
	"cmp"
	"context"
	"errors"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

var errNoKernel = errors.New("svm: the kernel is nil")

// Train fits a C-support vector classifier (Cortes and Vapnik 1995) to the
// items xs. The model refers to some of them, so they must not change later.
//
// It uses sequential minimal optimisation with second-order selection of each
// pair (Fan, Chen and Lin 2005) and shrinking. A step takes time proportional
// to the number of items, plus at most two rows from the kernel's index; the
// whole fit needs about one row for each support vector. The kernel need not
// be positive semi-definite: every step still lowers the objective, and the
// result is a stationary point. A kernel value that is not finite is an error
// that names the two items.
//
// Reaching MaxIterations is not an error; see [Model.Report].
func Train[T any](ctx context.Context, k kernel.Kernel[T], xs []T, ys []bool, s Settings) (*Model[T], error) {
	if k == nil {
		return nil, errNoKernel
	}
	if err := cmp.Or(s.check(), learn.CheckLabels(len(xs), ys), ctx.Err()); err != nil {
		return nil, err
	}
	problem, err := classification(ys, s)
	if err != nil {
		return nil, err
	}
	return trainDual(ctx, k, xs, problem, s)
}

// classification returns the dual problem for labels that hold both classes.
func classification(ys []bool, s Settings) (kernelDual, error) {
	c, err := classCosts(ys, s.C, s.PositiveWeight, s.NegativeWeight, s.Balanced)
	if err != nil {
		return kernelDual{}, err
	}
	n := len(ys)
	problem := kernelDual{y: make([]float64, n), floor: make([]float64, n), ceiling: make([]float64, n)}
	for i, y := range ys {
		problem.y[i] = sign(y)
		if y {
			problem.ceiling[i] = c.positive
		} else {
			problem.floor[i] = -c.negative
		}
	}
	return problem, nil
}

func trainDual[T any](ctx context.Context, k kernel.Kernel[T], xs []T, problem kernelDual, s Settings) (*Model[T], error) {
	matrix, err := newKernelMatrix(ctx, k, xs, count(len(xs)), s)
	if err != nil {
		return nil, err
	}
	solved, err := solveDual(ctx, matrix, newRowStore(matrix), problem, s)
	if err != nil {
		return nil, err
	}
	return ofSupport(k, xs, solved), nil
}

func solveDual(ctx context.Context, matrix *kernelMatrix, rows *rowStore, problem kernelDual, s Settings) (solution, error) {
	solver := newSMO(matrix, rows, problem)
	report, err := solver.solve(ctx, s)
	return solution{solver.beta, solver.bias(), report}, err
}

// ofSupport returns the model of the items whose coefficients are not 0.
func ofSupport[T any](k kernel.Kernel[T], xs []T, s solution) *Model[T] {
	support, coefficients := withoutZeros(xs, s.coefficients)
	return &Model[T]{support: newSupportSet(k, support), coefficients: coefficients, bias: s.bias, report: s.report}
}

// Learner returns a learner that calls [Train], without Progress since fits may
// overlap. Its classifiers have type *[Model][T].
func Learner[T any](k kernel.Kernel[T], s Settings) learn.Learner[T] {
	s.Progress = nil
	return learn.LearnerFunc[T](func(ctx context.Context, xs []T, ys []bool) (learn.Classifier[T], error) {
		m, err := Train(ctx, k, xs, ys, s)
		if err != nil {
			return nil, err
		}
		return m, nil
	})
}

// stored reports whether k keeps its own values.
func stored[T any](k kernel.Kernel[T]) bool {
	switch any(k).(type) {
	case *kernel.Gram, *kernel.Cache:
		return true
	}
	return false
}

func withoutZeros[T any](items []T, coefficients []float64) (kept []T, nonZero []float64) {
	for i, c := range coefficients {
		if c != 0 {
			kept, nonZero = append(kept, items[i]), append(nonZero, c)
		}
	}
	return kept, nonZero
}
