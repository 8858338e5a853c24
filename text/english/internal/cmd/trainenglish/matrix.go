package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// A matrix is stored by rows. One that is multiplied into has a multiple of 16 columns.
// Its storage is padded to a multiple of four rows. Random numbers are drawn for the
// padding too, so the embedded model is rebuilt only while that stays.
type matrix struct {
	rows, cols int
	data       []float32
}

// reset makes m a zero matrix, reusing its storage.
func (m *matrix) reset(rows, cols int) {
	n := (rows + 3) / 4 * 4 * cols
	m.rows, m.cols, m.data = rows, cols, slices.Grow(m.data[:0], n)[:n]
	clear(m.data)
}

func (m *matrix) row(i int) []float32 { return m.data[i*m.cols:][:m.cols] }

// strip returns the strip that starts at a row and a column.
func (m *matrix) strip(row, col int) simd.Strip {
	return simd.Strip{Data: m.data[row*m.cols+col:], Stride: m.cols}
}

// addProduct adds a·b to m.
func (m *matrix) addProduct(a, b *matrix) {
	rows := simd.Strided{Data: a.data, Row: a.cols, Column: 1}
	for j := 0; j < m.cols && m.rows > 0; j += simd.StripWidth {
		simd.MultiplyStrip(m.strip(0, j), m.strip(0, j), rows, b.strip(0, j), m.rows, b.rows)
	}
}

// addInnerProduct adds aᵀ·b to m.
func (m *matrix) addInnerProduct(a, b *matrix) {
	const block = 96 // rows of a and b that stay in cache
	for k := 0; k < b.rows; k += block {
		columns := simd.Strided{Data: a.data[k*a.cols:], Row: 1, Column: a.cols}
		for j := 0; j < m.cols; j += simd.StripWidth {
			simd.MultiplyStrip(m.strip(0, j), m.strip(0, j), columns, b.strip(k, j), m.rows, min(block, b.rows-k))
		}
	}
}

func add(dst, src []float32) {
	gonum.Implementation{}.Saxpy(len(dst), 1, src, 1, dst, 1)
}

// A parameter is a matrix of weights with its gradient and Adam's averages.
type parameter struct {
	matrix
	gradient     matrix
	mean, square []float32
	// sparse parameters update only the rows that were touched.
	sparse  bool
	touched []int
}

func newParameter(rows, cols int, spread float64, random *rand.Rand) *parameter {
	p := &parameter{}
	p.reset(rows, cols)
	p.gradient.reset(rows, cols)
	p.mean, p.square = make([]float32, len(p.data)), make([]float32, len(p.data))
	for i := range p.data {
		p.data[i] = float32(spread * random.NormFloat64())
	}
	return p
}

// accumulate adds to the gradient of a row.
func (p *parameter) accumulate(row int, gradient []float32) {
	add(p.gradient.row(row), gradient)
	if p.sparse {
		p.touched = append(p.touched, row)
	}
}

func (p *parameter) update(step *adamStep) {
	if !p.sparse {
		step.apply(p.data, p.gradient.data, p.mean, p.square)
		return
	}
	slices.Sort(p.touched)
	for _, i := range slices.Compact(p.touched) {
		step.apply(p.row(i), p.gradient.row(i), p.mean[i*p.cols:], p.square[i*p.cols:])
	}
	p.touched = p.touched[:0]
}

// An affine layer computes x·weights + bias.
type affine struct {
	weights, bias *parameter
	transposed    matrix
}

func newAffine(inputs, outputs int, random *rand.Rand) *affine {
	return &affine{
		weights: newParameter(inputs, outputs, 1/math.Sqrt(float64(inputs)), random),
		bias:    newParameter(1, outputs, 0, random),
	}
}

func (l *affine) forward(y, x *matrix) {
	y.reset(x.rows, l.weights.cols)
	for i := range y.rows {
		copy(y.row(i), l.bias.data)
	}
	y.addProduct(x, &l.weights.matrix)
}

// learn accumulates the layer's gradient, given that of its output.
func (l *affine) learn(x, dy *matrix) {
	l.weights.gradient.addInnerProduct(x, dy)
	for i := range dy.rows {
		l.bias.accumulate(0, dy.row(i))
	}
}

// transpose returns the transposed weights.
func (l *affine) transpose() *matrix {
	w, t := l.weights, &l.transposed
	t.reset(w.cols, w.rows)
	for i := 0; i < w.rows; i += 4 {
		a, b, c, d := w.row(i), w.row(i+1), w.row(i+2), w.row(i+3)
		for j := range a {
			column := t.data[j*t.cols+i:][:4]
			column[0], column[1], column[2], column[3] = a[j], b[j], c[j], d[j]
		}
	}
	return t
}

// backward is learn, and also adds the gradient of the input to dx.
func (l *affine) backward(dx, x, dy *matrix) {
	l.learn(x, dy)
	dx.addProduct(dy, l.transpose())
}

// A dropout zeroes random elements, and then the same elements of their gradient.
type dropout struct{ mask []float32 }

func (d *dropout) forward(x []float32, rate float64, random *rand.Rand) {
	d.mask = slices.Grow(d.mask[:0], len(x))[:len(x)]
	cut := uint64(rate * 256)
	kept := 256 / float32(256-cut)
	factors := [2]float32{kept, 0}
	var bits uint64
	for i := range x {
		if i%8 == 0 {
			bits = random.Uint64()
		}
		d.mask[i] = factors[(bits&255-cut)>>63]
		x[i] *= d.mask[i]
		bits >>= 8
	}
}

func (d *dropout) backward(dx []float32) {
	for i, factor := range d.mask {
		dx[i] *= factor
	}
}

// squash is model.Squash, with its derivative.
func squash(x float32) (y, slope float32) {
	const sign = 1 << 31
	bits := math.Float32bits(x)
	size := min(bits&^sign, math.Float32bits(1))
	room := 1 - math.Float32frombits(size)
	return math.Float32frombits(size|bits&sign) * (1 + room), 2 * room
}

// softmax turns scores into probabilities, none so small as to slow the arithmetic.
func softmax(scores []float32) {
	var sum float32
	top := slices.Max(scores)
	for i, s := range scores {
		scores[i] = 0
		if s > top-16 {
			scores[i] = float32(math.Exp(float64(s - top)))
		}
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
