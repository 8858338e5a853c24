package svm

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/sparse"
)

// design holds the checked rows of a linear problem, either dense or sparse.
type design struct {
	dense   [][]float64
	sparse  []sparse.Vector
	width   int
	squares []float64 // each row's squared length
	columns []int32   // the original index of each column, if they were renumbered
}

func newDesign[R Row](rows []R) (*design, error) {
	d := &design{squares: make([]float64, len(rows))}
	var err error
	switch rows := any(rows).(type) {
	case [][]float64:
		err = d.setDense(rows)
	case []sparse.Vector:
		err = d.setSparse(rows)
	}
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(d.squares, func(s float64) bool { return !finite(s) }); i >= 0 {
		return nil, fmt.Errorf("svm: the features of row %d are too large; scale them", i)
	}
	return d, nil
}

func (d *design) setDense(rows [][]float64) error {
	d.dense, d.width = rows, len(rows[0])
	for i, row := range rows {
		if len(row) != d.width {
			return fmt.Errorf("svm: row %d has %d features, but row 0 has %d", i, len(row), d.width)
		}
		d.squares[i] = floats.Dot(row, row)
		if !finite(d.squares[i]) {
			if err := checkParameters("feature", row, 0); err != nil {
				return fmt.Errorf("%w in row %d", err, i)
			}
		}
	}
	return nil
}

func (d *design) setSparse(rows []sparse.Vector) error {
	entries, last := 0, int32(-1)
	for i, row := range rows {
		if err := row.Validate(); err != nil {
			return fmt.Errorf("svm: row %d: %w", i, err)
		}
		d.squares[i] = floats.Dot(row.Values, row.Values)
		entries, last = entries+len(row.Values), max(last, lastIndex(row))
	}
	if compact(last, entries/8) {
		d.sparse, d.width = rows, int(last)+1
	} else {
		d.renumber(rows, entries)
	}
	return nil
}

func lastIndex(v sparse.Vector) int32 {
	if len(v.Indexes) == 0 {
		return -1
	}
	return v.Indexes[len(v.Indexes)-1]
}

// compact reports whether a dense vector that reaches the index last is a
// reasonable home for that many values.
func compact(last int32, values int) bool { return int64(last) < 4*int64(values)+1024 }

// renumber closes the gaps between the columns in use, keeping their order, so
// that the weights take memory for those alone.
func (d *design) renumber(rows []sparse.Vector, entries int) {
	position := map[int32]int32{}
	for _, row := range rows {
		for _, column := range row.Indexes {
			position[column] = 0
		}
	}
	d.columns = slices.Sorted(maps.Keys(position))
	for j, column := range d.columns {
		position[column] = int32(j)
	}
	d.sparse, d.width = make([]sparse.Vector, len(rows)), len(d.columns)
	indexes := make([]int32, 0, entries)
	for i, row := range rows {
		start := len(indexes)
		for _, column := range row.Indexes {
			indexes = append(indexes, position[column])
		}
		d.sparse[i] = sparse.Vector{Indexes: indexes[start:], Values: row.Values}
	}
}

// originalColumns returns the non-zero weights under the rows' own indexes.
func (d *design) originalColumns(weights []float64) sparse.Vector {
	v := sparse.FromDense(weights)
	if d.columns != nil {
		for k, j := range v.Indexes {
			v.Indexes[k] = d.columns[j]
		}
	}
	return v
}

// prefetch starts to load the values of one row, and the slice headers of one
// that is needed later. Rows are visited at random, so without it the solver
// mostly waits for memory.
func (d *design) prefetch(soon, later int) {
	if d.sparse != nil {
		simd.Prefetch(d.sparse[later : later+1])
		simd.Prefetch(d.sparse[soon].Indexes)
		simd.Prefetch(d.sparse[soon].Values)
	} else {
		simd.Prefetch(d.dense[later : later+1])
		simd.Prefetch(d.dense[soon])
	}
}

func (d *design) dot(row int, weights []float64) float64 {
	if d.sparse != nil {
		return d.sparse[row].DotDense(weights)
	}
	return floats.Dot(d.dense[row], weights)
}

func (d *design) add(row int, weights []float64, scale float64) {
	if d.sparse != nil {
		d.sparse[row].AddTo(weights, scale)
	} else {
		floats.AddScaled(weights, scale, d.dense[row])
	}
}
