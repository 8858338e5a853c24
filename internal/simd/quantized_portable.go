package simd

import (
	"encoding/binary"
	"math"
)

// The portable product keeps an output in each 16-bit lane of a word, so that one
// multiplication gives four products. A strip's outputs take four words.
const laneCount, stripWords = 4, StripWidth / 4

// A laneHalf has the words for each input of half a block. A word is
// Σ weight[k] · 2^(16k), over four outputs.
type laneHalf [BlockSize / 2][stripWords]int64

// loadLanes reads a strip's block.
func loadLanes(halves *[2]laneHalf, block *[stripBlockBytes]byte) {
	// Flipping the sign bits adds 128 to each weight, which lets masks pick them out.
	const signs, evenBytes, lowLanes, excess = 0x8080808080808080, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x0080008000800080
	for group := range BlockSize / 4 {
		for word := range stripWords {
			// The bytes are the 4 inputs of each of 4 outputs, and the lanes need the transpose.
			bytes := block[4*(group*StripWidth+word*laneCount):][:4*laneCount]
			a, b := binary.LittleEndian.Uint64(bytes)^signs, binary.LittleEndian.Uint64(bytes[8:])^signs
			a, b = a&0xffffffff|b<<32, a>>32|b&^0xffffffff
			first, second := a&lowLanes|b&lowLanes<<16, a>>16&lowLanes|b&^lowLanes

			halves[0][2*group][word], halves[0][2*group+1][word] = int64(first&evenBytes)-excess, int64(first>>8&evenBytes)-excess
			halves[1][2*group][word], halves[1][2*group+1][word] = int64(second&evenBytes)-excess, int64(second>>8&evenBytes)-excess
		}
	}
}

// dot returns the words of sums for the half whose inputs start x.
//
//go:noinline
func (h *laneHalf) dot(x *[BlockSize - 2]byte) (s0, s1, s2, s3 int64) {
	for i := range uint(BlockSize / 4) {
		a, b, v, w := signed(x[4*i]), signed(x[4*i+1]), &h[2*i], &h[2*i+1]
		s0, s1, s2, s3 = s0+a*v[0]+b*w[0], s1+a*v[1]+b*w[1], s2+a*v[2]+b*w[2], s3+a*v[3]+b*w[3]
	}
	return s0, s1, s2, s3
}

func signed(input byte) int64 { return int64(int8(input - inputZero)) }

// addLanes adds the sums of two halves, times each output's unit and the step, to out.
func addLanes(out, units *[laneCount]float32, first, second int64, step float32) {
	// Each sum fits its lane. Raised by 2¹⁵, none has borrowed from the next.
	const raise, raises = 1 << 15, 0x8000800080008000
	a, b := uint64(first)+raises, uint64(second)+raises
	for k := range out {
		out[k] += float32(int32(uint16(a))+int32(uint16(b))-2*raise) * units[k] * step
		a, b = a>>16, b>>16
	}
}

// multiplyQuantizedPortable computes one strip's outputs for every row.
func multiplyQuantizedPortable(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	for r := range x.rows {
		copy(dst[r*stride:], finish[StripWidth:])
	}

	var (
		halves [2]laneHalf
		units  [stripWords][laneCount]float32
	)
	for b := range x.blocks {
		block := (*[stripBlockBytes]byte)(strip[b*stripBlockBytes:])
		loadLanes(&halves, block)
		for o := range StripWidth {
			units[o/laneCount][o%laneCount] = float32(binary.LittleEndian.Uint16(block[stripStepsAt+4*o:])) * finish[o]
		}

		for r := range x.rows {
			tile, row := x.data[(r/quantizedTileRows*x.blocks+b)*tileBlockBytes:], r%quantizedTileRows
			step := math.Float32frombits(binary.LittleEndian.Uint32(tile[tileStepsAt+4*row:]))
			var first, second [stripWords]int64
			first[0], first[1], first[2], first[3] = halves[0].dot((*[BlockSize - 2]byte)(tile[row*BlockSize:]))
			second[0], second[1], second[2], second[3] = halves[1].dot((*[BlockSize - 2]byte)(tile[row*BlockSize+2:]))
			for word := range stripWords {
				addLanes((*[laneCount]float32)(dst[r*stride+word*laneCount:]), &units[word], first[word], second[word], step)
			}
		}
	}
}
