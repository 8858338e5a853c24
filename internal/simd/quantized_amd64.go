//go:build !purego

package simd

// inputZero is the byte that stands for an input of 0. AVX2 wants one factor unsigned.
const inputZero = 128

//go:noescape
func quantizeRowAVX2(values, steps *byte, x *float32, blocks int)

//go:noescape
func multiplyQuantizedAVX2(dst *float32, stride int, tiles, strip *byte, finish *[2 * StripWidth]float32, rows, blocks int)

func quantizeRow(tile []byte, row int, x []float32) {
	if !Enabled {
		quantizeRowPortable(tile, row, x)
		return
	}
	quantizeRowAVX2(&tile[row*BlockSize], &tile[tileStepsAt+4*row], &x[0], len(x)/BlockSize)
}

func multiplyQuantized(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	if !Enabled {
		multiplyQuantizedPortable(dst, stride, x, strip, finish)
		return
	}
	multiplyQuantizedAVX2(&dst[0], stride, &x.data[0], &strip[0], finish, x.rows, x.blocks)
}
