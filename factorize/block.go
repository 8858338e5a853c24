package factorize

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/sparse"
)

// block is a dense row-major matrix, padded with zeros to whole SIMD tiles.
type block struct {
	rows, columns, stride int
	data                  []float64
}

func padded(n int) int { return (n + simd.TileColumns - 1) / simd.TileColumns * simd.TileColumns }

func newBlock(rows, columns int) block {
	return block{rows, columns, padded(columns), make([]float64, padded(rows)*padded(columns))}
}

// row returns row i with its padding.
func (b block) row(i int) []float64 { return b.data[i*b.stride : (i+1)*b.stride] }

// dense returns a gonum view of b, which must not be empty.
func (b block) dense() *mat.Dense {
	return mat.NewDense(padded(b.rows), b.stride, b.data).Slice(0, b.rows, 0, b.columns).(*mat.Dense)
}

// leading returns a copy of the first k columns.
func (b block) leading(k int) block {
	kept := newBlock(b.rows, k)
	for i := range b.rows {
		copy(kept.row(i), b.row(i)[:k])
	}
	return kept
}

// reshaped returns a block of fewer columns in the memory of b, with undefined
// contents.
func (b block) reshaped(k int) block {
	return block{b.rows, k, padded(k), b.data[:padded(b.rows)*padded(k)]}
}

// normalizeColumns gives unit length to every column that is not zero.
func (b block) normalizeColumns() {
	factors := b.squaredNorms()
	for t, squared := range factors {
		if squared > 0 {
			factors[t] = 1 / math.Sqrt(squared)
		}
	}
	b.scaleColumns(factors)
}

// scaleColumns multiplies column t by factors[t].
func (b block) scaleColumns(factors []float64) {
	for i := range b.rows {
		floats.Mul(b.row(i)[:b.columns], factors)
	}
}

// squaredNorms returns the squared length of each column.
func (b block) squaredNorms() []float64 {
	sums := make([]float64, b.columns)
	for i := range b.rows {
		for t, v := range b.row(i)[:b.columns] {
			sums[t] += v * v
		}
	}
	return sums
}

const (
	// stripRows rows of a block stay in cache while a product passes over them.
	stripRows = 64
	// maxGramParts bounds the memory taken by the partial sums of a Gram matrix.
	maxGramParts = 32
	gramPartRows = 64 * stripRows
)

// pool runs matrix products in parallel. How work is cut up depends on sizes
// alone, so that sums round alike for any number of workers. Once the context
// is cancelled every product returns at once, unfinished: callers check
// ctx.Err before they trust a result.
type pool struct {
	ctx     context.Context
	workers int
}

// ranges calls do for consecutive ranges of the given size that cover [0, n).
func (p pool) ranges(n, size int, do func(from, to int)) {
	_ = parallel.For(p.ctx, (n+size-1)/size, p.workers, func(_, i int) error {
		do(i*size, min((i+1)*size, n))
		return nil
	})
}

// sparseProduct sets dst = x·b.
func (p pool) sparseProduct(dst block, x *sparse.Matrix, b block) {
	p.ranges(dst.rows, stripRows, func(from, to int) {
		for i := from; i < to; i++ {
			row := x.Row(i)
			clear(dst.row(i))
			simd.AddRows(dst.row(i), b.data, row.Indexes, row.Values)
		}
	})
}

// product sets dst = a·b, where b has as many columns as dst. If upper is set,
// b is upper triangular.
func (p pool) product(dst, a, b block, upper bool) {
	p.ranges(dst.rows, stripRows, func(from, to int) {
		clear(dst.data[from*dst.stride : to*dst.stride])
		for j := 0; j < dst.stride; j += simd.TileColumns {
			depth := a.columns
			if upper {
				depth = min(depth, j+simd.TileColumns)
			}
			for i := from; i < to; i += simd.TileRows {
				simd.AddTile(dst.data[i*dst.stride+j:], a.data[i*a.stride:], b.data[j:], depth, a.stride, 1, b.stride)
			}
		}
	})
}

// symmetricProduct returns aᵀ·b, which must be symmetric.
func (p pool) symmetricProduct(a, b block) block {
	k := a.columns
	size := max(gramPartRows, (a.rows+maxGramParts-1)/maxGramParts)
	parts := make([]block, (a.rows+size-1)/size)
	p.ranges(a.rows, size, func(from, to int) {
		part := newBlock(k, k)
		for i := from; i < to && p.ctx.Err() == nil; i += stripRows {
			addUpperProduct(part, a, b, i, min(i+stripRows, to))
		}
		parts[from/size] = part
	})
	total := newBlock(k, k)
	for _, part := range parts {
		if part.data != nil {
			floats.Add(total.data, part.data)
		}
	}
	for i := range k {
		for j := range i {
			total.row(i)[j] = total.row(j)[i]
		}
	}
	return total
}

// addUpperProduct adds the upper triangle of a[from:to]ᵀ·b[from:to] to dst.
func addUpperProduct(dst, a, b block, from, to int) {
	s := a.stride
	for i := 0; i < a.columns; i += simd.TileRows {
		for j := i - i%simd.TileColumns; j < s; j += simd.TileColumns {
			simd.AddTile(dst.data[i*s+j:], a.data[from*s+i:], b.data[from*s+j:], to-from, 1, s, s)
		}
	}
}

// sum adds in order. The rounding of floats.Sum depends on a slice's address.
func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
