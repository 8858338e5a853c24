package svm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
)

var (
	errZeroModel = errors.New("the model is a zero value; train or load one")
	errNoCodec   = errors.New("the codec is nil")
)

// supportSet compares queries with a model's support vectors.
type supportSet[T any] struct {
	kernel kernel.Kernel[T]
	items  []T
	index  func() kernel.Index[T]
	rows   sync.Pool
}

func newSupportSet[T any](k kernel.Kernel[T], items []T) *supportSet[T] {
	return &supportSet[T]{
		kernel: k,
		items:  items,
		index:  sync.OnceValue(func() kernel.Index[T] { return kernel.NewIndex(k, items) }),
		rows:   sync.Pool{New: func() any { return new(make([]float64, len(items))) }},
	}
}

func convertSupport[T, U any](s *supportSet[T], k kernel.Kernel[U], convert func(T) U) *supportSet[U] {
	if k == nil {
		panic(errNoKernel)
	}
	var items []U
	for _, item := range s.list() {
		items = append(items, convert(item))
	}
	return newSupportSet(k, items)
}

// list returns a copy of the items. A zero model has none.
func (s *supportSet[T]) list() []T {
	if s == nil {
		return nil
	}
	return slices.Clone(s.items)
}

// row returns K(x, item) for each item, in memory to be put back in s.rows.
func (s *supportSet[T]) row(x T) *[]float64 {
	if s == nil {
		panic(fmt.Errorf("svm: %w", errZeroModel))
	}
	row := s.rows.Get().(*[]float64)
	s.index().Row(*row, x, 0)
	return row
}

// fingerprint returns a few kernel values, by which a saved model recognises
// its kernel. Which values they are is part of the format.
func (s *supportSet[T]) fingerprint() []float64 {
	values := make([]float64, min(len(s.items), 4))
	for i := range values {
		values[i] = s.kernel.Eval(s.items[i/2], s.items[i])
	}
	return values
}

// gap returns how far the fingerprint is from a saved one.
func (s *supportSet[T]) gap(saved []float64) float64 {
	got := s.fingerprint()
	if len(got) != len(saved) {
		return math.Inf(1)
	}
	return floats.Distance(got, saved, 1)
}

func (s *supportSet[T]) encode(e *wire.Encoder, codec Codec[T]) error {
	switch {
	case s == nil:
		return errZeroModel
	case codec == nil:
		return errNoCodec
	}
	e.Int(len(s.items))
	for i, item := range s.items {
		data, err := codec.Marshal(item)
		if err != nil {
			return fmt.Errorf("support vector %d: %w", i, err)
		}
		e.Bytes(data)
	}
	fingerprint := s.fingerprint()
	if !finite(floats.Sum(fingerprint)) {
		return fmt.Errorf("the kernel gives %v for the first support vectors", fingerprint)
	}
	e.Floats(fingerprint)
	return nil
}

func decodeSupportSet[T any](d *wire.Decoder, k kernel.Kernel[T], codec Codec[T]) *supportSet[T] {
	const leastBytes = 9 // a length and a coefficient
	if codec == nil {
		d.Fail(errNoCodec)
	}
	var items []T
	for i := range d.Count(leastBytes) {
		data := d.Bytes()
		if d.Err() != nil {
			break
		}
		item, err := codec.Unmarshal(data)
		if err != nil {
			d.Fail(fmt.Errorf("support vector %d: %w", i, err))
		}
		items = append(items, item)
	}
	s, saved := newSupportSet(k, items), d.Floats()
	if d.Err() != nil {
		return s
	}
	if old := newSupportSet(kernel.Former(k), items); old.gap(saved) < s.gap(saved) {
		s = old
	}

	// Processors differ in rounding, and some kernels use 32-bit arithmetic.
	slack := 1e-4 * floats.Norm(saved, math.Inf(1))
	got := s.fingerprint()
	if !floats.EqualFunc(got, saved, func(a, b float64) bool { return math.Abs(a-b) <= slack }) {
		d.Fail(fmt.Errorf("the model was trained with another kernel, which gave %.4g where this one gives %.4g", saved, got))
	}
	return s
}
