package sparse

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Matrix is an immutable matrix in compressed sparse row form. It is a gonum
// [mat.Matrix] and is safe for concurrent use.
type Matrix struct {
	columns int
	starts  []int // row i is entries starts[i] to starts[i+1]
	indexes []int32
	values  []float64
}

var (
	_ mat.Matrix         = (*Matrix)(nil)
	_ mat.NonZeroDoer    = (*Matrix)(nil)
	_ mat.RowNonZeroDoer = (*Matrix)(nil)
)

// NewMatrix copies rows into a matrix with the given number of columns. An
// invalid row, or one that does not fit, is an error.
func NewMatrix(columns int, rows []Vector) (*Matrix, error) {
	if columns < 0 || columns > math.MaxInt32 || len(rows) > math.MaxInt32 {
		return nil, fmt.Errorf("sparse: a matrix cannot be %d by %d", len(rows), columns)
	}
	entries := 0
	for i, row := range rows {
		if err := row.Validate(); err != nil {
			return nil, fmt.Errorf("%w (row %d)", err, i)
		}
		if row.Dim() > columns {
			return nil, fmt.Errorf("sparse: row %d has index %d, but there are %d columns", i, row.Dim()-1, columns)
		}
		entries += len(row.Indexes)
	}
	m := &Matrix{
		columns: columns,
		starts:  make([]int, len(rows)+1),
		indexes: make([]int32, 0, entries),
		values:  make([]float64, 0, entries),
	}
	for i, row := range rows {
		m.indexes = append(m.indexes, row.Indexes...)
		m.values = append(m.values, row.Values...)
		m.starts[i+1] = len(m.indexes)
	}
	return m, nil
}

// Dims returns the numbers of rows and columns.
func (m *Matrix) Dims() (rows, columns int) { return max(len(m.starts)-1, 0), m.columns }

// NNZ returns the number of stored entries.
func (m *Matrix) NNZ() int { return len(m.values) }

// At returns the element at row i and column j. Like gonum's matrices, it
// panics outside the matrix.
func (m *Matrix) At(i, j int) float64 {
	if j < 0 || j >= m.columns {
		panic(mat.ErrColAccess)
	}
	return m.Row(i).At(j)
}

// Row returns row i. It shares the matrix's memory and must not be changed.
func (m *Matrix) Row(i int) Vector {
	if i < 0 || i >= len(m.starts)-1 {
		panic(mat.ErrRowAccess)
	}
	from, to := m.starts[i], m.starts[i+1]
	return Vector{Indexes: m.indexes[from:to:to], Values: m.values[from:to:to]}
}

// T returns a transposed view of m without copying. [Matrix.Transpose] gives
// fast access to columns.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Transpose returns a new matrix whose rows are the columns of m, in time
// proportional to entries plus columns.
func (m *Matrix) Transpose() *Matrix {
	rows, columns := m.Dims()
	t := &Matrix{
		columns: rows,
		starts:  make([]int, columns+1),
		indexes: make([]int32, len(m.indexes)),
		values:  make([]float64, len(m.values)),
	}
	for _, j := range m.indexes {
		t.starts[j+1]++
	}
	for j := range columns {
		t.starts[j+1] += t.starts[j]
	}
	filled := make([]int32, columns)
	for i := range rows {
		row := m.Row(i)
		for k, j := range row.Indexes {
			at := t.starts[j] + int(filled[j])
			t.indexes[at], t.values[at] = int32(i), row.Values[k]
			filled[j]++
		}
	}
	return t
}

// DoNonZero calls fn for each non-zero element, row by row.
func (m *Matrix) DoNonZero(fn func(i, j int, v float64)) {
	for i := range len(m.starts) - 1 {
		m.DoRowNonZero(i, fn)
	}
}

// DoRowNonZero calls fn for each non-zero element of row i.
func (m *Matrix) DoRowNonZero(i int, fn func(i, j int, v float64)) {
	row := m.Row(i)
	for k, j := range row.Indexes {
		if v := row.Values[k]; v != 0 {
			fn(i, int(j), v)
		}
	}
}
