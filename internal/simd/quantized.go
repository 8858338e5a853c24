package simd

import (
	"encoding/binary"
	"math"
	"slices"
)

// The routines in this file multiply matrices whose values are rounded to bytes.
//
// A row is cut into blocks of 64 values, and each block has its own step: a value is
// a whole number of steps. A block has two halves, the values whose place is 0 or 1
// modulo 4 and those whose place is 2 or 3. The step is large enough that each half
// has a Euclidean norm of at most 181. By the Cauchy–Schwarz inequality, the dot
// product of two halves is then at most 181² = 32,761 in size, and fits in 16 bits.
//
// That is what makes the product quick without VNNI. AVX2 multiplies bytes in pairs
// into 16-bit lanes. The usual loop widens every such result to 32 bits, which takes
// the multiplier a second time; this one adds 16 of them first. The running sum may
// wrap around, but the final one is exact.

// BlockSize is the number of values that share a step.
const BlockSize = 64

const (
	// halfNorm bounds the norm of a half before rounding, which adds at most
	// √32 / 2 < 3 to it.
	halfNorm = 178
	// maxSteps bounds a single value.
	maxSteps = 127
	// maxPairSteps bounds the sum of two neighbouring weights before rounding, which
	// adds at most 1 to it. AVX2 saturates the sum of their products with inputs of up
	// to 255, and 255 · 128 is just small enough.
	maxPairSteps = 127
	// minSquare keeps the step of a block of zeros above 0.
	minSquare = 0x1p-100
)

// quantizing holds the constants that the assembly needs to find a step as leastStep does.
//
//nolint:unused // Only assembly reads it.
var quantizing = [4]float32{float32(halfNorm*halfNorm) / (maxSteps * maxSteps), minSquare, 1.0 / halfNorm, 1}

// The layout of inputs. Rows come in tiles. For each block, a tile has that block of
// each of its rows, and then their steps as float32.
const (
	quantizedTileRows = 6
	tileStepsAt       = quantizedTileRows * BlockSize
	tileBlockBytes    = tileStepsAt + 32
)

// The layout of weights. Outputs come in strips of [StripWidth]. For each block, a
// strip has 16 groups of 4 inputs for each output; then, for each output and half, an
// int16 that cancels inputZero; and then, twice for each output, the block's step as
// an int16 multiple of the output's unit.
const (
	stripStartsAt   = StripWidth * BlockSize
	stripStepsAt    = stripStartsAt + 4*StripWidth
	stripBlockBytes = stripStepsAt + 4*StripWidth
)

// QuantizedRows are the inputs of a [QuantizedLayer]. The zero value is empty, and
// its memory is used again by each Set.
type QuantizedRows struct {
	rows, blocks int
	data         []byte
}

// Set rounds the first width values of each of so many rows, which start stride
// apart in x. The width is a multiple of [BlockSize].
func (q *QuantizedRows) Set(x []float32, rows, width, stride int) {
	if rows <= 0 || width <= 0 || width%BlockSize != 0 {
		panic("simd: bad shape of quantised rows")
	}
	q.rows, q.blocks = rows, width/BlockSize
	tileBytes := q.blocks * tileBlockBytes
	size := (rows + quantizedTileRows - 1) / quantizedTileRows * tileBytes
	q.data = slices.Grow(q.data[:0], size)[:size]

	for r := range rows {
		quantizeRow(q.data[r/quantizedTileRows*tileBytes:], r%quantizedTileRows, x[r*stride:][:width])
	}
}

// quantizeRowPortable writes x as one row of a tile.
func quantizeRowPortable(tile []byte, row int, x []float32) {
	for ; len(x) > 0; x, tile = x[BlockSize:], tile[tileBlockBytes:] {
		block, dst := (*[BlockSize]float32)(x), (*[BlockSize]byte)(tile[row*BlockSize:])
		step, _ := leastStep(block)
		binary.LittleEndian.PutUint32(tile[tileStepsAt+4*row:], math.Float32bits(step))

		inverse := 1 / step
		for i, value := range block {
			dst[i] = byte(round(value*inverse) + inputZero)
		}
	}
}

// leastStep returns the smallest step that keeps a block within halfNorm and maxSteps,
// and the largest size of a sum of two neighbours.
func leastStep(block *[BlockSize]float32) (step, pair float32) {
	// Sizes are compared by their bits, which is quicker and has the same order.
	size := func(x float32) uint32 { return math.Float32bits(x) &^ (1 << 31) }
	var (
		first, second        float32
		largest, largestPair uint32
	)
	for i := 0; i < BlockSize; i += 4 {
		a, b, c, d := block[i], block[i+1], block[i+2], block[i+3]
		first += a*a + b*b
		second += c*c + d*d
		largest = max(largest, size(a), size(b), size(c), size(d))
		largestPair = max(largestPair, size(a+b), size(c+d))
	}
	norm := float32(math.Sqrt(float64(max(first, second, minSquare))))
	return max(norm/halfNorm, math.Float32frombits(largest)/maxSteps), math.Float32frombits(largestPair)
}

// round returns the integer nearest to x, whose size is below 2²². Adding 1.5 · 2²³
// leaves that integer in the low bits.
func round(x float32) int32 {
	const shift, shiftBits = 0x1.8p23, 0x4b400000
	return int32(math.Float32bits(x+shift)) - shiftBits
}

// A QuantizedLayer is an affine map whose weights are rounded to bytes. An output
// depends on its own row of inputs alone.
type QuantizedLayer struct {
	blocks, outputs int
	strips          []byte
	// finish has, for each strip, the units of its outputs and then their biases.
	finish []float32
}

// QuantizedLayerBytes returns the memory that the weights of a layer of that shape take.
func QuantizedLayerBytes(outputs, inputs int) int {
	return outputs / StripWidth * (inputs / BlockSize) * stripBlockBytes
}

// NewQuantizedLayer returns the layer whose output o is bias[o] plus the dot product
// of the input with row o of weights. The number of inputs is a multiple of
// [BlockSize], that of outputs is a multiple of [StripWidth], and the weights are finite.
//
// The rounded weights are kept in memory, which has [QuantizedLayerBytes] bytes. Applying
// a layer brings the bytes that follow them into the cache, so the next layer should lie there.
func NewQuantizedLayer(memory []byte, weights, bias []float32) *QuantizedLayer {
	outputs := len(bias)
	if outputs == 0 || outputs%StripWidth != 0 || len(weights) == 0 || len(weights)%(outputs*BlockSize) != 0 {
		panic("simd: bad shape of quantised layer")
	}
	inputs := len(weights) / outputs
	l := &QuantizedLayer{blocks: inputs / BlockSize, outputs: outputs, finish: make([]float32, 2*outputs)}
	l.strips = memory[:QuantizedLayerBytes(outputs, inputs)]

	steps := make([]float32, l.blocks)
	for o := range outputs {
		row, strip, column := weights[o*inputs:][:inputs], o/StripWidth, o%StripWidth
		for b := range steps {
			step, pair := leastStep((*[BlockSize]float32)(row[b*BlockSize:]))
			steps[b] = max(step, pair/maxPairSteps)
		}
		unit := slices.Max(steps) / (math.MaxInt16 - 1)
		l.finish[2*strip*StripWidth+column] = unit
		l.finish[(2*strip+1)*StripWidth+column] = bias[o]

		for b, step := range steps {
			dst := (*[stripBlockBytes]byte)(l.strips[(strip*l.blocks+b)*stripBlockBytes:])
			packWeights(dst, column, (*[BlockSize]float32)(row[b*BlockSize:]), int16(step/unit)+1, unit)
		}
	}
	return l
}

// packWeights writes one output's block, whose step is so many units.
func packWeights(dst *[stripBlockBytes]byte, column int, block *[BlockSize]float32, units int16, unit float32) {
	inverse := 1 / (float32(units) * unit)
	at := 4 * (column % StripWidth)
	var first, second int32
	for i := 0; i < BlockSize; i += 4 {
		a, b, c, d := round(block[i]*inverse), round(block[i+1]*inverse), round(block[i+2]*inverse), round(block[i+3]*inverse)
		*(*[4]byte)(dst[i*StripWidth+at:]) = [4]byte{byte(a), byte(b), byte(c), byte(d)}
		first, second = first+a+b, second+c+d
	}

	for half, sum := range [2]int32{first, second} {
		binary.LittleEndian.PutUint16(dst[stripStartsAt+at+2*half:], uint16(-inputZero*sum))
		binary.LittleEndian.PutUint16(dst[stripStepsAt+at+2*half:], uint16(units))
	}
}

// Apply writes the image of each row of x to dst, where rows start stride apart.
func (l *QuantizedLayer) Apply(dst []float32, stride int, x *QuantizedRows) {
	if x.blocks != l.blocks || stride < l.outputs {
		panic("simd: the rows do not fit the quantised layer")
	}
	_ = dst[(x.rows-1)*stride+l.outputs-1]

	stripBytes := l.blocks * stripBlockBytes
	for p := range l.outputs / StripWidth {
		finish := (*[2 * StripWidth]float32)(l.finish[2*p*StripWidth:])
		multiplyQuantized(dst[p*StripWidth:], stride, x, l.strips[p*stripBytes:][:stripBytes], finish)
	}
}
