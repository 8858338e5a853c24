package simd

import (
	"encoding/binary"
	"math"
)

// laneCount is the number of 16-bit lanes in a word. The portable product keeps an
// output in each, so that one multiplication gives four products.
const laneCount = 4

// laneWeights has a word for each input of a block: Σ weight[k] · 2^(16k) over four outputs.
type laneWeights [BlockSize]int64

// load reads the outputs that start at the given column of a strip's block.
func (w *laneWeights) load(block []byte, column int) {
	for i := 0; i < BlockSize; i += 4 {
		group := (*[4 * laneCount]byte)(block[i*StripWidth+4*column:])
		for j := range 4 {
			w[i+j] = int64(int8(group[j])) + int64(int8(group[4+j]))<<16 + int64(int8(group[8+j]))<<32 + int64(int8(group[12+j]))<<48
		}
	}
}

// dot returns the dot product of each of the four outputs' weights with x.
func (w *laneWeights) dot(x *[BlockSize]byte) (sums [laneCount]int32) {
	var first, second int64
	for i := 0; i <= BlockSize-8; i += 8 {
		a, b := (*[8]byte)(x[i:]), (*[8]int64)(w[i:])
		first += signed(a[0])*b[0] + signed(a[1])*b[1] + signed(a[4])*b[4] + signed(a[5])*b[5]
		second += signed(a[2])*b[2] + signed(a[3])*b[3] + signed(a[6])*b[6] + signed(a[7])*b[7]
	}

	// Each half's sum fits its lane, but a negative one has borrowed from the next.
	for k := range sums {
		a, b := int16(first), int16(second)
		sums[k] = int32(a) + int32(b)
		first, second = (first-int64(a))>>16, (second-int64(b))>>16
	}
	return sums
}

func signed(input byte) int64 { return int64(int8(input - inputZero)) }

// multiplyQuantizedPortable computes one strip's outputs for every row.
func multiplyQuantizedPortable(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	for r := range x.rows {
		clear(dst[r*stride:][:StripWidth])
	}

	var weights laneWeights
	for b := range x.blocks {
		block := strip[b*stripBlockBytes:][:stripBlockBytes]
		for column := 0; column < StripWidth; column += laneCount {
			weights.load(block, column)
			units := (*[4 * laneCount]byte)(block[stripStepsAt+4*column:])
			for r := range x.rows {
				tile, row := x.data[(r/quantizedTileRows*x.blocks+b)*tileBlockBytes:], r%quantizedTileRows
				step := math.Float32frombits(binary.LittleEndian.Uint32(tile[tileStepsAt+4*row:]))
				out := (*[laneCount]float32)(dst[r*stride+column:])
				for k, sum := range weights.dot((*[BlockSize]byte)(tile[row*BlockSize:])) {
					out[k] += float32(sum*int32(binary.LittleEndian.Uint16(units[4*k:]))) * step
				}
			}
		}
	}

	for r := range x.rows {
		out := dst[r*stride:][:StripWidth]
		for o, sum := range out {
			out[o] = sum*finish[o] + finish[StripWidth+o]
		}
	}
}
