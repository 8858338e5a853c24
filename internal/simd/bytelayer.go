package simd

import "sync"

// The routines in this file run a quantised neural network. Sums are exact
// integers and each floating-point operation is rounded on its own, never
// fused, so every processor gives the same bits.

// A ByteLayer's numbers of inputs and outputs are multiples of these.
const byteInputs, byteOutputs = 16, 16

// Bounds on a ByteLayer's operands, which let four products fit in 16 bits.
const (
	MaxByteInput  = 127
	MaxByteWeight = 63
)

// A ByteLayer is a linear map from 7-bit inputs through 7-bit weights.
type ByteLayer struct {
	inputs, outputs int
	// weights is ordered by block of 16 outputs, group of 4 inputs, output, input.
	weights []int8
	scales  []float32
	lanes   func() []uint64 // the weights for the portable path, made on first use
}

// NewByteLayer returns the layer whose output o is scales[o] times the dot
// product of the input with row o of weights.
func NewByteLayer(weights []int8, scales []float32) *ByteLayer {
	l := &ByteLayer{inputs: len(weights) / len(scales), outputs: len(scales), weights: make([]int8, 0, len(weights)), scales: scales}
	l.lanes = sync.OnceValue(l.packLanes)
	if l.inputs == 0 || l.inputs%byteInputs != 0 || l.outputs%byteOutputs != 0 || l.inputs*l.outputs != len(weights) {
		panic("simd: bad layer shape")
	}
	for block := 0; block < l.outputs; block += byteOutputs {
		for i := 0; i < l.inputs; i += 4 {
			for o := block; o < block+byteOutputs; o++ {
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

// packLanes returns the weights, raised to be positive, as four 16-bit lanes to
// a word. They are ordered by group of 4 outputs, then input.
func (l *ByteLayer) packLanes() []uint64 {
	lanes := make([]uint64, len(l.weights)/4)
	weights := l.weights
	for block := 0; block < l.outputs; block += byteOutputs {
		for i := 0; i < l.inputs; i += 4 {
			for o := block; o < block+byteOutputs; o++ {
				for k, w := range weights[:4] {
					lanes[o/4*l.inputs+i+k] |= uint64(w+MaxByteWeight) << (o % 4 * 16)
				}
				weights = weights[4:]
			}
		}
	}
	return lanes
}

// applyPortable gets four products from each 64-bit multiplication.
func (l *ByteLayer) applyPortable(dst []float32, x []uint8, offset []float32, rows int) {
	lanes := l.lanes()
	for r := range rows {
		in, out := x[r*l.inputs:][:l.inputs], dst[r*l.outputs:][:l.outputs]
		var excess int32 // from raising the weights
		for _, v := range in {
			excess += MaxByteWeight * int32(v)
		}
		for o := 0; o < l.outputs; o += 4 {
			even, odd := dotLanes(in, lanes[o*l.inputs/4:])
			for k, sum := range [...]int32{int32(even), int32(odd), int32(even >> 32), int32(odd >> 32)} {
				out[o+k] = float32(float32(sum-excess)*l.scales[o+k]) + offset[o+k]
			}
		}
	}
}

// dotLanes returns the dot products of x with lanes 0 and 2, and with lanes 1 and 3, in 32 bits each.
//
//go:noinline
func dotLanes(x []uint8, lanes []uint64) (even, odd uint64) {
	const mask = 0x0000ffff0000ffff
	lanes = lanes[:len(x)]
	for i := 0; i <= len(x)-8; i += 8 {
		v, w := (*[8]uint8)(x[i:i+8]), (*[8]uint64)(lanes[i:i+8])
		a := uint64(v[0])*w[0] + uint64(v[1])*w[1] + uint64(v[2])*w[2] + uint64(v[3])*w[3]
		even, odd = even+a&mask, odd+a>>16&mask
		b := uint64(v[4])*w[4] + uint64(v[5])*w[5] + uint64(v[6])*w[6] + uint64(v[7])*w[7]
		even, odd = even+b&mask, odd+b>>16&mask
	}
	return even, odd
}

// SumToBytes adds the rows in order, clips the sums to [0, MaxByteInput] and
// truncates them into dst, whose length is a multiple of 16. The sums must fit an int32.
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
	clip := func(sum float32) uint8 { return uint8(min(max(int32(sum), 0), MaxByteInput)) }
	for i := 0; i < len(dst); i += 4 {
		var a, b, c, d float32
		for _, row := range rows {
			r := (*[4]float32)(row[i:])
			a, b, c, d = a+r[0], b+r[1], c+r[2], d+r[3]
		}
		dst[i], dst[i+1], dst[i+2], dst[i+3] = clip(a), clip(b), clip(c), clip(d)
	}
}
