//go:build (!amd64 && !arm64) || purego

package simd

// inputZero is the byte that stands for an input of 0.
const inputZero = 0

func quantizeRow(tile []byte, row int, x []float32) { quantizeRowPortable(tile, row, x) }

func multiplyQuantized(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	multiplyQuantizedPortable(dst, stride, x, strip, finish)
}
