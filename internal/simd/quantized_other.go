//go:build !amd64 || purego

package simd

func quantizeRow(tile []byte, row int, x []float32) { quantizeRowPortable(tile, row, x) }

func multiplyQuantized(dst []float32, stride int, x *QuantizedRows, strip []byte, finish *[2 * StripWidth]float32) {
	multiplyQuantizedPortable(dst, stride, x, strip, finish)
}
