package kernel

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

var (
	_ Indexer[int] = combination[int]{}
	_ Indexer[int] = projection[int, int]{}
	_ triangular   = projectionIndex[int, int]{}
)

// Sum returns the kernel that adds the given kernels' values.
func Sum[T any](kernels ...Kernel[T]) Kernel[T] {
	mustHaveKernel("Sum", kernels...)
	return combination[T]{parts: slices.Clone(kernels)}
}

// Product returns the kernel that multiplies the given kernels' values.
func Product[T any](kernels ...Kernel[T]) Kernel[T] {
	mustHaveKernel("Product", kernels...)
	return combination[T]{parts: slices.Clone(kernels), multiply: true, initial: 1}
}

// Scale returns the kernel weight * K(a,b).
func Scale[T any](k Kernel[T], weight float64) Kernel[T] {
	mustHaveKernel("Scale", k)
	return combination[T]{parts: []Kernel[T]{k}, multiply: true, initial: weight}
}

// A combination folds the values of its parts into an initial value.
type combination[T any] struct {
	parts    []Kernel[T]
	multiply bool
	initial  float64
}

func (k combination[T]) fold(total, value float64) float64 {
	if k.multiply {
		return total * value
	}
	return total + value
}

func (k combination[T]) Eval(a, b T) float64 {
	total := k.initial
	for _, part := range k.parts {
		total = k.fold(total, part.Eval(a, b))
	}
	return total
}

func (k combination[T]) Index(items []T) Index[T] {
	x := &combinationIndex[T]{kernel: k, items: len(items)}
	for _, part := range k.parts {
		x.parts = append(x.parts, NewIndex(part, items))
	}
	return x
}

type combinationIndex[T any] struct {
	kernel combination[T]
	parts  []Index[T]
	items  int
}

func (x *combinationIndex[T]) Len() int { return x.items }

func (x *combinationIndex[T]) Self(i int) float64 {
	total := x.kernel.initial
	for _, part := range x.parts {
		total = x.kernel.fold(total, part.Self(i))
	}
	return total
}

func (x *combinationIndex[T]) Row(dst []float64, query T, from int) {
	checkRange(from, len(dst), x.items)
	fill(dst, x.kernel.initial)
	buffer := rowBuffers.get()
	*buffer = resize(*buffer, len(dst))
	for _, part := range x.parts {
		part.Row(*buffer, query, from)
		if x.kernel.multiply {
			floats.Mul(dst, *buffer)
		} else {
			floats.Add(dst, *buffer)
		}
	}
	rowBuffers.put(buffer)
}

// Project returns the kernel K(part(a), part(b)), which applies k to one part
// of a larger item. An index calls part once for each item and each query.
func Project[T, U any](k Kernel[U], part func(T) U) Kernel[T] {
	mustHaveKernel("Project", k)
	if part == nil {
		panic("kernel: Project given a nil function")
	}
	return projection[T, U]{k, part}
}

type projection[T, U any] struct {
	base Kernel[U]
	part func(T) U
}

func (k projection[T, U]) Eval(a, b T) float64 { return k.base.Eval(k.part(a), k.part(b)) }

func (k projection[T, U]) Index(items []T) Index[T] {
	parts := make([]U, len(items))
	for i, item := range items {
		parts[i] = k.part(item)
	}
	return projectionIndex[T, U]{NewIndex(k.base, parts), parts, k.part}
}

type projectionIndex[T, U any] struct {
	Index[U]
	parts []U // of the items
	part  func(T) U
}

func (x projectionIndex[T, U]) lowerRow(dst []float64) { lowerRow(x.Index, dst, x.parts[len(dst)-1]) }

func (x projectionIndex[T, U]) Row(dst []float64, query T, from int) {
	x.Index.Row(dst, x.part(query), from)
}
