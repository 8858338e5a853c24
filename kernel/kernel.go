package kernel

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
)

// A Kernel measures how alike two items are. Eval must be symmetric and safe
// for concurrent use; it need not be positive semi-definite. A value that is
// not finite means failure.
type Kernel[T any] interface {
	Eval(a, b T) float64
}

// An Indexer is a kernel that can prepare a set of items once, and then compare
// a query with all of them faster than Eval would. Every kernel in this package
// is one. Call [NewIndex] to use the ability where it is present.
type Indexer[T any] interface {
	Kernel[T]
	// Index prepares items, which must not change while the index is in use.
	Index(items []T) Index[T]
}

// An Index compares queries with a fixed list of items. Its values are those of
// its kernel's Eval, up to rounding. It is safe for concurrent use, and a value
// depends neither on earlier calls nor on the range that it was asked for in.
type Index[T any] interface {
	// Len returns the number of items.
	Len() int
	// Self returns K(items[i], items[i]).
	Self(i int) float64
	// Row sets dst[j] to K(query, items[from+j]) for every j in dst.
	// It panics if that range reaches outside the items.
	Row(dst []float64, query T, from int)
}

// NewIndex returns k's own index of items if k is an [Indexer], and otherwise
// one that calls Eval. The items must not change while the index is in use. It
// panics if k is nil.
func NewIndex[T any](k Kernel[T], items []T) Index[T] {
	mustHaveKernel("NewIndex", k)
	if indexer, ok := k.(Indexer[T]); ok {
		return indexer.Index(items)
	}
	return newEvalIndex(k, items)
}

var (
	_ Kernel[int] = Func[int](nil)
	_ Index[int]  = evalIndex[int]{}
)

// Func makes a [Kernel] of a function.
type Func[T any] func(a, b T) float64

// Eval returns f(a, b).
func (f Func[T]) Eval(a, b T) float64 { return f(a, b) }

// evalIndex is the index that needs only Eval. Faster indexes embed it for Len
// and Self.
type evalIndex[T any] struct {
	kernel Kernel[T]
	items  []T
	selves []atomic.Uint64 // the complement of each value's bits; 0 until computed
}

func newEvalIndex[T any](k Kernel[T], items []T) evalIndex[T] {
	return evalIndex[T]{k, items, make([]atomic.Uint64, len(items))}
}

func (x evalIndex[T]) Len() int { return len(x.items) }

func (x evalIndex[T]) Self(i int) float64 {
	if bits := x.selves[i].Load(); bits != 0 {
		return math.Float64frombits(^bits)
	}
	self := x.kernel.Eval(x.items[i], x.items[i])
	x.selves[i].Store(^math.Float64bits(self))
	return self
}

func (x evalIndex[T]) Row(dst []float64, query T, from int) {
	checkRange(from, len(dst), len(x.items))
	for j := range dst {
		dst[j] = x.kernel.Eval(query, x.items[from+j])
	}
}

var errNoKernel = errors.New("kernel: the kernel is nil")

func isNil[T any](k Kernel[T]) bool {
	f, isFunc := k.(Func[T])
	return k == nil || isFunc && f == nil
}

// mustHaveKernel names a programmer's mistake where it is made, and not at the
// first evaluation.
func mustHaveKernel[T any](caller string, kernels ...Kernel[T]) {
	if slices.ContainsFunc(kernels, isNil[T]) {
		panic("kernel: " + caller + " given a nil kernel")
	}
}

func checkRange(from, count, items int) {
	if from < 0 || count > items-from {
		panic(fmt.Sprintf("kernel: a row of %d values from item %d, in an index of %d items", count, from, items))
	}
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
