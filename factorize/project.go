package factorize

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/sparse"
)

// ProjectRow returns the code c that minimises ‖row − c·Basis‖, with c ≥ 0 for
// a non-negative basis. The code of a row of zeros is zero.
func (m *Model) ProjectRow(row sparse.Vector) ([]float64, error) {
	if err := row.Validate(); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	if row.Dim() > m.Columns() {
		return nil, fmt.Errorf("factorize: the row has index %d, but the basis has %d columns", row.Dim()-1, m.Columns())
	}
	if err := checkEntries(row, m.singularValues == nil); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	code := make([]float64, m.K())
	if err := m.newProjector().project(code, row); err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	return code, nil
}

// Project returns the codes of the rows of x, each exactly as
// [Model.ProjectRow] gives it. Zero workers means one for every core.
func (m *Model) Project(ctx context.Context, x mat.Matrix, workers int) (*mat.Dense, error) {
	rows, err := toSparse(x, m.singularValues == nil)
	if err != nil {
		return nil, err
	}
	n, columns := rows.Dims()
	if n == 0 {
		return &mat.Dense{}, nil
	}
	if columns != m.Columns() {
		return nil, fmt.Errorf("factorize: the matrix has %d columns, but the basis has %d", columns, m.Columns())
	}
	codes := mat.NewDense(n, m.K(), nil)
	err = parallel.For(ctx, (n+stripRows-1)/stripRows, workers, func(_, strip int) error {
		p := m.newProjector()
		for i := strip * stripRows; i < min((strip+1)*stripRows, n); i++ {
			if err := p.project(codes.RawRowView(i), rows.Row(i)); err != nil {
				return fmt.Errorf("row %d: %w", i, err)
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("factorize: %w", err)
	}
	return codes, nil
}

// projector holds one goroutine's scratch space.
type projector struct {
	model            *Model
	groups           []int32
	weights, product []float64
	solver           nnls
}

func (m *Model) newProjector() *projector {
	p := &projector{model: m, product: make([]float64, m.table.stride)}
	if m.gram != nil {
		p.solver.gram = m.gram()
	}
	return p
}

func (p *projector) project(code []float64, row sparse.Vector) error {
	m := p.model
	p.groups, p.weights = p.groups[:0], p.weights[:0]
	for k, j := range row.Indexes {
		if g := m.group[j]; g >= 0 {
			p.groups, p.weights = append(p.groups, g), append(p.weights, row.Values[k]*m.share[j])
		}
	}
	clear(p.product)
	simd.AddRows(p.product, m.table.data, p.groups, p.weights)
	copy(code, p.product)
	if m.gram != nil && allFinite(code) {
		p.solver.solve(code, p.product)
	}
	if !allFinite(code) {
		return errors.New("the code overflows; scale the row down")
	}
	return nil
}

func allFinite(values []float64) bool {
	for _, v := range values {
		if !finite(v) {
			return false
		}
	}
	return true
}
