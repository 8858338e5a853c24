package kernel

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/hugepage"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

var (
	_ Indexer[int]  = (*Gram)(nil)
	_ mat.Symmetric = (*Gram)(nil)
)

// Settings configures [NewGram], [NewCache] and [Precompute].
type Settings struct {
	// Workers is the number of goroutines that compute values. 0 means one for
	// every core. The values do not depend on it.
	Workers int
	// CacheBytes limits the memory for kernel values, which take 8 bytes each.
	// 0 means 1 GiB: the whole matrix of 11,585 items.
	CacheBytes int64
	// Progress, if not nil, is told how many of a Gram matrix's n(n+1)/2 values
	// are done. It is never called concurrently.
	Progress func(done, total int)
}

func (s Settings) limit() int64 { return cmp.Or(s.CacheBytes, 1<<30) }

// rowsThatFit returns how many rows of an n by n matrix fit the limit.
func (s Settings) rowsThatFit(n int) int {
	return int(min(int64(n), max(0, min(s.limit(), math.MaxInt))/8/int64(max(n, 1))))
}

func (s Settings) limitError(rows, n int) error {
	return fmt.Errorf("kernel: %d rows of %d values need %d bytes, more than %d (the limit Settings.CacheBytes)",
		rows, n, 8*int64(rows)*int64(n), s.limit())
}

// Precompute returns k as a kernel over the item numbers 0 to len(items)-1: a
// [Gram] matrix if that fits CacheBytes, and otherwise a [Cache]. Train on
// subsets of the numbers, and folds and classes share the kernel values.
func Precompute[T any](ctx context.Context, k Kernel[T], items []T, settings Settings) (Kernel[int], error) {
	if settings.rowsThatFit(len(items)) < len(items) {
		cache, err := NewCache(k, items, settings)
		if err != nil {
			return nil, err
		}
		return cache, nil
	}
	gram, err := NewGram(ctx, k, items, settings)
	if err != nil {
		return nil, err
	}
	return gram, nil
}

// A Gram matrix holds the kernel value of every two items, and is exactly
// symmetric. It is a [Kernel] over item numbers and a gonum [mat.Symmetric],
// and never changes.
type Gram struct {
	n      int
	values []float64
}

// NewGram computes the Gram matrix of items, through k's index if it has one.
// It fails if the matrix exceeds CacheBytes, if ctx ends, or if a value is not
// finite; that error names the two items, counting from 0.
func NewGram[T any](ctx context.Context, k Kernel[T], items []T, settings Settings) (*Gram, error) {
	if isNil(k) {
		return nil, errNoKernel
	}
	n := len(items)
	if settings.rowsThatFit(n) < n {
		return nil, settings.limitError(n, n)
	}
	g := &Gram{n, hugepage.Make(n * n)}
	index := NewIndex(k, items)
	report := parallel.Counter(n*(n+1)/2, settings.Progress)
	err := parallel.For(ctx, n, settings.Workers, func(_, i int) error {
		row := g.Row(i)[:i+1]
		lowerRow(index, row, items[i])
		for j, value := range row {
			if !isFinite(value) {
				return fmt.Errorf("kernel: the value for items %d and %d is %v: the kernel overflowed or was given bad input", j, i, value)
			}
		}
		report(i + 1)
		return nil
	})
	if err == nil {
		err = g.mirror(ctx, settings.Workers)
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

// A triangular index has a quicker way to a row of a Gram matrix than Row and Self.
type triangular interface {
	// lowerRow sets dst[j] to K(items[i], items[j]), where i is the last place in dst.
	lowerRow(dst []float64)
}

// lowerRow fills the row of an item of the index, up to and with the diagonal.
func lowerRow[T any](index Index[T], dst []float64, item T) {
	if quick, ok := index.(triangular); ok {
		quick.lowerRow(dst)
		return
	}
	i := len(dst) - 1
	index.Row(dst[:i], item, 0)
	dst[i] = index.Self(i)
}

// mirror copies the lower triangle to the upper, in tiles that fit the cache.
func (g *Gram) mirror(ctx context.Context, workers int) error {
	const tile = 64
	n, values := g.n, g.values
	return parallel.For(ctx, roundUp(n, tile)/tile, workers, func(_, band int) error {
		top := band * tile
		for left := top; left < n; left += tile {
			for i := top; i < min(top+tile, n); i++ {
				for j, end := max(left, i+1), min(left+tile, n); j < end; j++ {
					values[i*n+j] = values[j*n+i]
				}
			}
		}
		return nil
	})
}

// Len returns the number of items.
func (g *Gram) Len() int { return g.n }

// Row returns row i itself, not a copy. The caller must not change it.
func (g *Gram) Row(i int) []float64 { return g.values[i*g.n : (i+1)*g.n : (i+1)*g.n] }

// Eval returns the kernel value of items i and j.
func (g *Gram) Eval(i, j int) float64 { return g.Row(i)[j] }

// Index returns an index of the items with the given numbers.
func (g *Gram) Index(numbers []int) Index[int] { return gramIndex{g, numbers} }

// At is Eval, for gonum.
func (g *Gram) At(i, j int) float64 { return g.Eval(i, j) }

// Dims returns the numbers of rows and columns, for gonum.
func (g *Gram) Dims() (rows, columns int) { return g.n, g.n }

// SymmetricDim is Len, for gonum.
func (g *Gram) SymmetricDim() int { return g.n }

// T returns the transpose, which is g, for gonum.
func (g *Gram) T() mat.Matrix { return g }

type gramIndex struct {
	gram    *Gram
	numbers []int
}

func (x gramIndex) Len() int { return len(x.numbers) }

func (x gramIndex) Self(i int) float64 { return x.gram.Eval(x.numbers[i], x.numbers[i]) }

func (x gramIndex) Row(dst []float64, query, from int) {
	checkRange(from, len(dst), len(x.numbers))
	gather(dst, x.gram.Row(query), x.numbers[from:])
}

func gather(dst, row []float64, numbers []int) {
	for j, number := range numbers[:len(dst)] {
		dst[j] = row[number]
	}
}
