//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// inputZero is the byte that stands for an input of 0. SDOT takes both factors signed.
const inputZero = 0

//go:noescape
func quantizeRowNEON(values, steps *byte, x *float32, blocks int)

//go:noescape
func multiplyQuantizedNEON(dst *float32, stride int, values, steps, strip *byte, finish *[2 * StripWidth]float32, rows, blocks int)

func quantizeRow(tile []byte, row int, x []float32) {
	quantizeRowNEON(&tile[row*BlockSize], &tile[tileStepsAt+4*row], &x[0], len(x)/BlockSize)
}

func multiplyQuantized(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	if !cpu.ARM64.HasASIMDDP {
		multiplyQuantizedPortable(dst, stride, x, strip, finish)
		return
	}
	// The registers hold the sums of half a tile. The assembly does no more rows than that.
	for r := 0; r < x.rows; r += quantizedTileRows / 2 {
		tile, row := x.data[r/quantizedTileRows*x.blocks*tileBlockBytes:], r%quantizedTileRows
		multiplyQuantizedNEON(&dst[r*stride], stride, &tile[row*BlockSize], &tile[tileStepsAt+4*row], &strip[0], finish, x.rows-r, x.blocks)
	}
}
