package factorize

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

// toSparse returns x in compressed rows, after checking every entry.
func toSparse(x mat.Matrix, nonNegative bool) (*sparse.Matrix, error) {
	if x == nil {
		return nil, errors.New("factorize: the matrix is nil")
	}
	if t, ok := x.(mat.Transpose); ok {
		if s, ok := t.Matrix.(*sparse.Matrix); ok {
			x = s.Transpose()
		}
	}
	m, n := x.Dims()
	if max(m, n) > math.MaxInt32 {
		return nil, fmt.Errorf("factorize: a %d by %d matrix is too large", m, n)
	}
	s, isSparse := x.(*sparse.Matrix)
	var rows []sparse.Vector
	if !isSparse {
		rows = sparseRows(x)
	}
	for i := range m {
		var row sparse.Vector
		if isSparse {
			row = s.Row(i)
		} else {
			row = rows[i]
		}
		if err := checkEntries(row, nonNegative); err != nil {
			return nil, fmt.Errorf("factorize: row %d, %w", i, err)
		}
	}
	if isSparse {
		return s, nil
	}
	return sparse.NewMatrix(n, rows)
}

// sparseRows collects the non-zero entries of x, without a visit to every
// element if x can list them.
func sparseRows(x mat.Matrix) []sparse.Vector {
	m, n := x.Dims()
	rows := make([]sparse.Vector, m)
	lister, ok := x.(mat.NonZeroDoer)
	if !ok {
		buffer := make([]float64, n)
		for i := range rows {
			rows[i] = sparse.FromDense(mat.Row(buffer, i, x))
		}
		return rows
	}
	lister.DoNonZero(func(i, j int, v float64) {
		rows[i].Indexes = append(rows[i].Indexes, int32(j))
		rows[i].Values = append(rows[i].Values, v)
	})
	for i, row := range rows {
		// Coordinate formats list entries in any order, and add up repeats.
		sums := make(map[int32]float64, len(row.Indexes))
		for k, j := range row.Indexes {
			sums[j] += row.Values[k]
		}
		rows[i] = sparse.FromMap(sums)
	}
	return rows
}

func checkEntries(row sparse.Vector, nonNegative bool) error {
	for k, v := range row.Values {
		switch {
		case !finite(v):
			return fmt.Errorf("column %d is %v; entries must be finite", row.Indexes[k], v)
		case nonNegative && v < 0:
			return fmt.Errorf("column %d is %v; NMF needs non-negative entries", row.Indexes[k], v)
		}
	}
	return nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// columnMap ties the columns of a matrix to those of its merged form: column j
// is share[j] times merged column group[j]. The squared shares of a group sum
// to 1, so merging is an isometry on the row space: it keeps XXᵀ, the singular
// values and the least loss, with or without the sign constraint.
type columnMap struct {
	group []int32 // -1 for a column of zeros
	share []float64
}

// problem is a checked matrix with its parallel columns merged, divided by
// scale so that no square overflows.
type problem struct {
	columnMap
	x, xt       *sparse.Matrix
	scale       float64
	squaredNorm float64
}

func newProblem(input mat.Matrix, k int, nonNegative bool) (*problem, error) {
	x, err := toSparse(input, nonNegative)
	if err != nil {
		return nil, err
	}
	m, n := x.Dims()
	if m == 0 || n == 0 {
		return nil, fmt.Errorf("factorize: the matrix is empty (%d by %d)", m, n)
	}
	if k < 1 || k > min(m, n) {
		return nil, fmt.Errorf("factorize: K is %d, but must be from 1 to %d for a %d by %d matrix", k, min(m, n), m, n)
	}
	p := &problem{columnMap: columnMap{make([]int32, n), make([]float64, n)}}
	merged := p.merge(x.Transpose())
	// Empty columns keep the promise that a basis is at least as wide as it is tall.
	merged = append(merged, make([]sparse.Vector, max(k-len(merged), 0))...)
	if p.xt, err = sparse.NewMatrix(m, merged); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	p.x = p.xt.Transpose()
	return p, nil
}

// merge fills in p's column map, scale and norm, and returns the merged columns.
func (p *problem) merge(columns *sparse.Matrix) []sparse.Vector {
	peaks := make([]float64, len(p.group))
	for j := range peaks {
		peaks[j] = floats.Norm(columns.Row(j).Values, math.Inf(1))
	}
	p.scale = slices.Max(peaks)

	var shapes []sparse.Vector // each has a largest magnitude of 1
	var lengths, values []float64
	byHash := make(map[uint64]int32)
	for j, peak := range peaks {
		if peak == 0 || peak/p.scale == 0 {
			p.group[j] = -1
			continue
		}
		column := columns.Row(j)
		values = values[:0]
		for _, v := range column.Values {
			values = append(values, v/peak)
		}
		shape := sparse.Vector{Indexes: column.Indexes, Values: values}
		hash := hashShape(shape)
		g, seen := byHash[hash]
		if !seen || !sameShape(shape, shapes[g]) {
			g = int32(len(shapes))
			byHash[hash] = g
			shape.Values = slices.Clone(values)
			shapes, lengths = append(shapes, shape), append(lengths, 0)
		}
		p.group[j], p.share[j] = g, peak/p.scale
		lengths[g] = math.Hypot(lengths[g], p.share[j])
	}
	for j, g := range p.group {
		if g >= 0 {
			p.share[j] /= lengths[g]
		}
	}
	for g, shape := range shapes {
		floats.Scale(lengths[g], shape.Values)
		p.squaredNorm += floats.Dot(shape.Values, shape.Values)
	}
	return shapes
}

// hashShape reads values in single precision, to be blind to their rounding.
func hashShape(v sparse.Vector) uint64 {
	var hash uint64
	for k, i := range v.Indexes {
		hash = (hash ^ uint64(i)<<32 ^ uint64(math.Float32bits(float32(v.Values[k])))) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

func sameShape(a, b sparse.Vector) bool {
	const rounding = 1e-15
	return slices.Equal(a.Indexes, b.Indexes) && floats.EqualApprox(a.Values, b.Values, rounding)
}

// relativeError turns a squared loss into ‖X − approximation‖ / ‖X‖.
func (p *problem) relativeError(loss float64) float64 {
	if p.squaredNorm == 0 {
		return 0
	}
	return math.Sqrt(max(loss, 0) / p.squaredNorm)
}

// checkLimits checks the settings that SVD and NMF share.
func checkLimits(tolerance float64, maxIterations int) error {
	if !finite(tolerance) || tolerance < 0 {
		return fmt.Errorf("factorize: Tolerance is %v; it must be finite and not negative", tolerance)
	}
	if maxIterations < 0 {
		return fmt.Errorf("factorize: MaxIterations is %d; it must not be negative", maxIterations)
	}
	return nil
}
