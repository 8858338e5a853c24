package learn

import "github.com/paraphrase/paraphrase/internal/simd"

// A dense matrix is stored by rows, which are padded with zeros to whole strips.
type dense struct {
	rows, columns, stride int
	data                  []float32
}

func newDense(rows, columns int) dense {
	stride := (columns + simd.StripWidth - 1) / simd.StripWidth * simd.StripWidth
	return dense{rows, columns, stride, make([]float32, rows*stride)}
}

func (m dense) row(i int) []float32 { return m.data[i*m.stride:][:m.columns] }

func (m dense) transposed() dense {
	t := newDense(m.columns, m.rows)
	for i := range m.rows {
		for j, x := range m.row(i) {
			t.data[j*t.stride+i] = x
		}
	}
	return t
}

// times returns m·b.
func (m dense) times(b dense) dense {
	product := newDense(m.rows, b.columns)
	product.add(simd.Strided{Data: m.data, Row: m.stride, Column: 1}, b)
	return product
}

// addInnerProduct adds aᵀ·b to m.
func (m dense) addInnerProduct(a, b dense) {
	m.add(simd.Strided{Data: a.data, Row: 1, Column: a.stride}, b)
}

// add adds a·b to m.
func (m dense) add(a simd.Strided, b dense) {
	for j := 0; j < m.stride; j += simd.StripWidth {
		sum := simd.Strip{Data: m.data[j:], Stride: m.stride}
		simd.MultiplyStrip(sum, sum, a, simd.Strip{Data: b.data[j:], Stride: b.stride}, m.rows, b.rows)
	}
}
