package simd

import "math"

// QuantizeInt8 writes x to dst as signed bytes, scaled so that the largest is ±127, and
// returns the length of x, which must be finite.
func QuantizeInt8(dst []byte, x []float32) (norm float32) {
	dst = dst[:len(x)]
	largest, squares, done := extentBlocks(x)
	restLargest, restSquares := extentPortable(x[done:])
	largest = max(largest, restLargest)
	if largest == 0 {
		clear(dst)
		return 0
	}

	scale := math.MaxInt8 / largest
	done = roundInt8Blocks(dst, x, scale)
	roundInt8Portable(dst[done:], x[done:], scale)
	return float32(math.Sqrt(float64(squares + restSquares)))
}

// extentPortable returns the largest magnitude, and the sum of squares.
func extentPortable(x []float32) (largest, squares float32) {
	const signBit = 1 << 31
	var bits uint32 // Positive floats are ordered as their bits are.
	for _, value := range x {
		bits = max(bits, math.Float32bits(value)&^signBit)
		squares += value * value
	}
	return math.Float32frombits(bits), squares
}

func roundInt8Portable(dst []byte, x []float32, scale float32) {
	// Adding 1.5·2²³ rounds to an integer, and leaves it in the low bits.
	const rounder = 3 << 22
	dst = dst[:len(x)]
	for i, value := range x {
		dst[i] = byte(math.Float32bits(float32(value*scale) + rounder))
	}
}

// ScaleInt8 writes scale times the signed bytes of x to dst.
func ScaleInt8(dst []float32, x []byte, scale float32) {
	dst = dst[:len(x)]
	done := scaleInt8Blocks(dst, x, scale)
	scaleInt8Portable(dst[done:], x[done:], scale)
}

func scaleInt8Portable(dst []float32, x []byte, scale float32) {
	dst = dst[:len(x)]
	for i, b := range x {
		dst[i] = scale * float32(int8(b))
	}
}

// AllFinite reports whether no value is infinite or NaN.
func AllFinite(x []float32) bool {
	// A sum of squares is finite only if its terms are, but may also overflow.
	if _, squares, done := extentBlocks(x); squares <= math.MaxFloat32 {
		x = x[done:]
	}
	const exponent = 0x7f800000 // All ones in an infinity or a NaN.
	for _, value := range x {
		if math.Float32bits(value)&exponent == exponent {
			return false
		}
	}
	return true
}
