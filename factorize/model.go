package factorize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/learn"
)

// Report describes the fit that made a basis.
type Report struct {
	Iterations int
	Stop       learn.Stop
	// RelativeError is ‖X − Codes·Basis‖ / ‖X‖ in the Frobenius norm, when
	// fitting ended. Values under 10⁻⁷ are rounding.
	RelativeError float64
}

// Model is a fitted basis. It is immutable and safe for concurrent use.
type Model struct {
	columnMap
	table          block     // the basis transposed, with a row for each merged column
	singularValues []float64 // nil for NMF
	gram           func() block
	report         Report
}

func newNonNegative(columns columnMap, table block, report Report) *Model {
	gram := sync.OnceValue(func() block { return pool{context.Background(), 1}.symmetricProduct(table, table) })
	return &Model{columnMap: columns, table: table, gram: gram, report: report}
}

// NewNonNegative returns a model that projects as one fitted by [NMF] does, but
// onto the rows of the given basis, which it copies.
func NewNonNegative(basis mat.Matrix) (*Model, error) {
	rows, err := toSparse(basis, true)
	if err != nil {
		return nil, err
	}
	k, n := rows.Dims()
	if k < 1 || k > n {
		return nil, fmt.Errorf("factorize: a basis of %d columns cannot have %d rows", n, k)
	}
	columns, table := columnMap{make([]int32, n), make([]float64, n)}, newBlock(n, k)
	for j := range n {
		columns.group[j], columns.share[j] = int32(j), 1
	}
	rows.DoNonZero(func(t, j int, v float64) { table.row(j)[t] = v })
	if err := checkTable(table); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	return newNonNegative(columns, table, Report{}), nil
}

// K returns the number of rows of the basis, which is the length of a code.
func (m *Model) K() int { return m.table.columns }

// Columns returns the number of columns of the basis, and of what it projects.
func (m *Model) Columns() int { return len(m.group) }

// Report returns how fitting went.
func (m *Model) Report() Report { return m.report }

// SingularValues returns them in decreasing order, or nil after NMF.
func (m *Model) SingularValues() []float64 { return slices.Clone(m.singularValues) }

// Basis returns a read-only view of the K by Columns basis.
func (m *Model) Basis() mat.Matrix { return basisView{m} }

type basisView struct{ model *Model }

func (v basisView) Dims() (rows, columns int) { return v.model.K(), v.model.Columns() }

func (v basisView) T() mat.Matrix { return mat.Transpose{Matrix: v} }

func (v basisView) At(t, j int) float64 {
	m := v.model
	if t < 0 || t >= m.K() || j < 0 || j >= m.Columns() {
		panic(mat.ErrIndexOutOfRange)
	}
	if m.group[j] < 0 {
		return 0
	}
	return m.share[j] * m.table.row(int(m.group[j]))[t]
}

// Truncate returns a model with the k leading singular vectors of m, so that
// one SVD serves every smaller K. Its report is that of m. The rows of a
// non-negative basis have no order, so there it is an error.
func (m *Model) Truncate(k int) (*Model, error) {
	if m.singularValues == nil {
		return nil, errors.New("factorize: only an SVD can be truncated; fit NMF again with the smaller K")
	}
	if k < 1 || k > m.K() {
		return nil, fmt.Errorf("factorize: K is %d, but must be from 1 to %d", k, m.K())
	}
	return &Model{columnMap: m.columnMap, table: m.table.leading(k), singularValues: m.singularValues[:k], report: m.report}, nil
}

// Compact returns m with its basis rounded to single precision, which changes
// codes in about the seventh digit and halves what [Model.Save] writes.
func (m *Model) Compact() *Model {
	table := m.table.leading(m.K())
	for i, v := range table.data {
		table.data[i] = float64(float32(v))
	}
	if m.singularValues == nil {
		return newNonNegative(m.columnMap, table, m.report)
	}
	return &Model{columnMap: m.columnMap, table: table, singularValues: m.singularValues, report: m.report}
}

// checkTable rejects a basis that single precision could not hold, and whose
// products might overflow.
func checkTable(table block) error {
	for _, v := range table.data {
		if !finite(float64(float32(v))) {
			return fmt.Errorf("the basis holds %v, which is out of range", v)
		}
	}
	return nil
}
