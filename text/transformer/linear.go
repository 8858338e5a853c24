package transformer

import (
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// A matrix is a view of some rows of numbers. Row i starts at data[i·stride].
type matrix struct {
	data                []float32
	rows, width, stride int
}

func (m matrix) row(i int) []float32 { return m.data[i*m.stride:][:m.width] }

// reshape gives m a new shape, using its memory again if it can. It keeps spare rows,
// so that a whole strip of rows can be read from any row on. Its values are left as they fall.
func (m *matrix) reshape(rows, width, stride int) {
	size := (rows + simd.StripWidth - 1) * stride
	*m = matrix{resize(m.data, size), rows, width, stride}
}

// part returns the view of so many rows and columns that starts at the given row and column.
func (m matrix) part(row, rows, column, width int) matrix {
	return matrix{m.data[row*m.stride+column:], rows, width, m.stride}
}

// strip returns the strip that starts at a row and a column.
func (m matrix) strip(row, column int) simd.Strip {
	return simd.Strip{Data: m.data[row*m.stride+column:], Stride: m.stride}
}

func (m matrix) strided() simd.Strided { return simd.Strided{Data: m.data, Row: m.stride, Column: 1} }

// resize returns a slice of length n, in the memory of s if that is large enough.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// A linear layer is an affine map, applied to each row by itself.
type linear interface {
	// apply writes the images of x's rows to dst. It may use rounded as scratch.
	apply(dst, x matrix, rounded *simd.QuantizedRows)
}

var (
	_ linear = quantizedLinear{}
	_ linear = floatLinear{}
)

type quantizedLinear struct{ layer *simd.QuantizedLayer }

func (l quantizedLinear) apply(dst, x matrix, rounded *simd.QuantizedRows) {
	rounded.Set(x.data, x.rows, x.width, x.stride)
	l.layer.Apply(dst.data, dst.stride, rounded)
}

// A floatLinear holds its weights transposed, a strip of outputs at a time.
type floatLinear struct{ strips, bias []float32 }

// newFloatLinear takes a row of weights for each output.
func newFloatLinear(weights, bias []float32) floatLinear {
	inputs := len(weights) / len(bias)
	l := floatLinear{make([]float32, len(weights)), bias}
	for o := 0; o < len(bias); o += simd.StripWidth {
		simd.Transpose(l.strips[o*inputs:][:simd.StripWidth*inputs], weights[o*inputs:], inputs)
	}
	return l
}

func (l floatLinear) apply(dst, x matrix, _ *simd.QuantizedRows) {
	for o := 0; o < len(l.bias); o += simd.StripWidth {
		simd.MultiplyStrip(dst.strip(0, o), simd.Strip{Data: l.bias[o:]}, x.strided(), packed(l.strips[o*x.width:]), x.rows, x.width)
	}
}

// packed returns the strip whose rows follow one another in data.
func packed(data []float32) simd.Strip { return simd.Strip{Data: data, Stride: simd.StripWidth} }

// A layerNorm holds the parameters of layer normalisation.
type layerNorm struct {
	gain, bias []float32
	epsilon    float32
}

// addTo sets each row of x to the normalised sum of itself and that row of delta.
func (n layerNorm) addTo(x, delta matrix) {
	for i := range x.rows {
		simd.AddAndNormalize(x.row(i), delta.row(i), n.gain, n.bias, n.epsilon)
	}
}
