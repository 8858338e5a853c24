package model

import "math"

// Each floating-point operation here is rounded on its own, never fused, so that every
// processor gives the same bits.

// Squash is y(2-|y|) for y = x clipped to [-1, 1]: a smooth, cheap stand-in for tanh(2x).
func Squash(x float32) float32 {
	const sign, one = 1 << 31, 0x3f800000
	bits := math.Float32bits(x)
	size := min(bits&^sign, one)
	return float32(math.Float32frombits(size|bits&sign) * (2 - math.Float32frombits(size)))
}

// stepCells advances LSTM cells whose input and forget gates are coupled. The
// gates hold the forget, candidate and output activations one after another;
// with f, g and o their Squash values,
//
//	cell = g + (f+1)/2 · (cell - g),   hidden = 64 + round(63 · (o+1)/2 · cell).
//
// The number of cells is a multiple of 8.
func stepCells(hidden []uint8, cells, gates []float32) {
	if len(cells) == 0 || len(cells)%8 != 0 {
		panic("model: bad number of cells")
	}
	stepCellsFastest(hidden[:len(cells)], cells, gates[:3*len(cells)])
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
