package simd

import "math"

// The routines in this file run a quantised neural network. Sums are exact
// integers and each floating-point operation is rounded on its own, never
// fused, so every processor gives the same bits.

const (
	// ByteInputs and ByteOutputs divide a ByteLayer's numbers of inputs and outputs.
	ByteInputs, ByteOutputs = 16, 16
	// MaxByteInput and MaxByteWeight bound a ByteLayer's operands so that four
	// products fit in 16 bits.
	MaxByteInput, MaxByteWeight = 127, 63
)

// A ByteLayer is a linear map from 7-bit inputs through 7-bit weights.
type ByteLayer struct {
	inputs, outputs int
	// weights is ordered by block of 16 outputs, group of 4 inputs, output, input.
	weights []int8
	scales  []float32
}

// NewByteLayer returns the layer whose output o is scales[o] times the dot
// product of the input with row o of weights.
func NewByteLayer(weights []int8, scales []float32) *ByteLayer {
	l := &ByteLayer{len(weights) / len(scales), len(scales), make([]int8, 0, len(weights)), scales}
	if l.inputs == 0 || l.inputs%ByteInputs != 0 || l.outputs%ByteOutputs != 0 || l.inputs*l.outputs != len(weights) {
		panic("simd: bad layer shape")
	}
	for block := 0; block < l.outputs; block += ByteOutputs {
		for i := 0; i < l.inputs; i += 4 {
			for o := block; o < block+ByteOutputs; o++ {
				l.weights = append(l.weights, weights[o*l.inputs+i:][:4]...)
			}
		}
	}
	return l
}

// Apply sets each row of dst to offset plus the image of that row of x. With
// one row, dst and offset may be the same slice.
func (l *ByteLayer) Apply(dst []float32, x []uint8, offset []float32) {
	rows := len(x) / l.inputs
	dst, offset = dst[:rows*l.outputs], offset[:l.outputs]
	if rows > 0 {
		l.apply(dst, x, offset, rows)
	}
}

func (l *ByteLayer) applyPortable(dst []float32, x []uint8, offset []float32, rows int) {
	for block := 0; block < l.outputs; block += ByteOutputs {
		for r := range rows {
			var sums [ByteOutputs]int32
			weights := l.weights[block*l.inputs:]
			for in := x[r*l.inputs:][:l.inputs]; len(in) >= 4; in, weights = in[4:], weights[4*ByteOutputs:] {
				a, b, c, d := int32(in[0]), int32(in[1]), int32(in[2]), int32(in[3])
				w := (*[4 * ByteOutputs]int8)(weights)
				for o := range ByteOutputs {
					sums[o] += a*int32(w[4*o]) + b*int32(w[4*o+1]) + c*int32(w[4*o+2]) + d*int32(w[4*o+3])
				}
			}
			for o, sum := range sums {
				dst[r*l.outputs+block+o] = float32(float32(sum)*l.scales[block+o]) + offset[block+o]
			}
		}
	}
}

// Squash is y(2-|y|) for y = x clipped to [-1, 1]: a smooth, cheap stand-in for tanh(2x).
func Squash(x float32) float32 {
	y := min(max(x, -1), 1)
	return float32(y * (2 - math.Float32frombits(math.Float32bits(y)&^(1<<31))))
}

// StepCells advances LSTM cells whose input and forget gates are coupled. The
// gates hold the forget, candidate and output activations one after another;
// with f, g and o their Squash values,
//
//	cell = g + (f+1)/2 · (cell - g),   hidden = 64 + round(63 · (o+1)/2 · cell).
//
// The number of cells is a multiple of 8.
func StepCells(hidden []uint8, cells, gates []float32) {
	if len(cells) == 0 || len(cells)%8 != 0 {
		panic("simd: bad number of cells")
	}
	stepCells(hidden[:len(cells)], cells, gates[:3*len(cells)])
}

func stepCellsPortable(hidden []uint8, cells, gates []float32) {
	n := len(cells)
	for i, cell := range cells {
		f, g, o := Squash(gates[i]), Squash(gates[n+i]), Squash(gates[2*n+i])
		cell = g + float32(float32((f+1)*0.5)*(cell-g))
		cells[i] = cell
		hidden[i] = uint8(float32(float32((o+1)*31.5)*cell) + 64.5)
	}
}

// SumToBytes adds the rows in order, clips the sums to [0, MaxByteInput] and
// truncates them into dst, whose length is a multiple of 16.
func SumToBytes(dst []uint8, rows [][]float32) {
	if len(dst) == 0 || len(dst)%16 != 0 || len(rows) == 0 {
		panic("simd: bad shape of sum")
	}
	for _, row := range rows {
		_ = row[len(dst)-1]
	}
	sumToBytes(dst, rows)
}

func sumToBytesPortable(dst []uint8, rows [][]float32) {
	for i := range dst {
		var sum float32
		for _, row := range rows {
			sum += row[i]
		}
		dst[i] = uint8(min(max(sum, 0), MaxByteInput))
	}
}
