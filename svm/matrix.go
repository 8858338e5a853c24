package svm

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

// kernelMatrix is a solver's view of a kernel: finite values by item number.
type kernelMatrix struct {
	diagonal   []float64
	row        func(dst []float64, item, from int)
	chosen     []int // each item's place among the caller's, for errors
	parts      int   // the number of goroutines that share a row
	cacheBytes int64 // the memory that a solver may spend on rows
}

// minRowPart is the shortest part of a row that is worth a goroutine.
const minRowPart = 4096

// newKernelMatrix returns the matrix of the chosen items of all, in that order.
func newKernelMatrix[T any](ctx context.Context, k kernel.Kernel[T], all []T, chosen []int, s Settings) (*kernelMatrix, error) {
	cacheBytes, workers := cmp.Or(s.CacheBytes, defaultCacheBytes), s.Workers
	if stored(k) {
		cacheBytes, workers = min(cacheBytes, besideStoredBytes), 1
	}
	xs := learn.Subset(all, chosen)
	index := kernel.NewIndex(k, xs)
	m := &kernelMatrix{
		diagonal:   make([]float64, len(xs)),
		row:        func(dst []float64, item, from int) { index.Row(dst, xs[item], from) },
		chosen:     chosen,
		parts:      max(1, min(parallel.Workers(workers), len(xs)/minRowPart)),
		cacheBytes: cacheBytes,
	}
	return m, parallel.For(ctx, len(xs), m.parts, func(_, i int) error {
		m.diagonal[i] = index.Self(i)
		return m.check(m.diagonal[i], i, i)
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
			if err := m.check(value, item, from+j); err != nil {
				return err
			}
		}
		return errOverflow
	})
}

func (m *kernelMatrix) check(value float64, i, j int) error {
	if !finite(value) {
		return fmt.Errorf("svm: the kernel gives %v for training items %d and %d", value, m.chosen[i], m.chosen[j])
	}
	return nil
}
