package svm

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/parallel"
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
	c, err := classCosts(ys, s.C, s.PositiveWeight, s.NegativeWeight, s.Balanced)
	if err != nil {
		return nil, err
	}
	cacheBytes, workers := cmp.Or(s.CacheBytes, defaultCacheBytes), s.Workers
	if stored(k) {
		cacheBytes, workers = min(cacheBytes, besideStoredBytes), 1
	}
	matrix, err := newKernelMatrix(ctx, k, xs, workers)
	if err != nil {
		return nil, err
	}
	solver := newSMO(matrix, ys, c, cacheBytes)
	report, err := solver.solve(ctx, s)
	if err != nil {
		return nil, err
	}
	support, coefficients := withoutZeros(xs, solver.beta)
	m := &Model[T]{support: newSupportSet(k, support), coefficients: coefficients, bias: solver.bias(), report: report}
	return m, nil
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

// kernelMatrix is the solver's view of a kernel: finite values by item number.
type kernelMatrix struct {
	diagonal []float64
	row      func(dst []float64, item, from int)
	parts    int // the number of goroutines that share a row
}

// minRowPart is the shortest part of a row that is worth a goroutine.
const minRowPart = 4096

func newKernelMatrix[T any](ctx context.Context, k kernel.Kernel[T], xs []T, workers int) (*kernelMatrix, error) {
	index := kernel.NewIndex(k, xs)
	m := &kernelMatrix{
		diagonal: make([]float64, len(xs)),
		row:      func(dst []float64, item, from int) { index.Row(dst, xs[item], from) },
		parts:    max(1, min(parallel.Workers(workers), len(xs)/minRowPart)),
	}
	return m, parallel.For(ctx, len(xs), m.parts, func(_, i int) error {
		m.diagonal[i] = index.Self(i)
		return checkKernelValue(m.diagonal[i], i, i)
	})
}

func (m *kernelMatrix) fill(ctx context.Context, row []float64, item int) error {
	size := (len(row) + m.parts - 1) / m.parts
	return parallel.For(ctx, m.parts, m.parts, func(_, p int) error {
		from := p * size
		part := row[from:min(from+size, len(row))]
		m.row(part, item, from)
		if finite(floats.Sum(part)) {
			return nil
		}
		for j, value := range part {
			if err := checkKernelValue(value, item, from+j); err != nil {
				return err
			}
		}
		return errOverflow
	})
}

func checkKernelValue(value float64, i, j int) error {
	if !finite(value) {
		return fmt.Errorf("svm: the kernel gives %v for training items %d and %d", value, i, j)
	}
	return nil
}
