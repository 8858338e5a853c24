package simd

import "math"

// QuantizeInt8 writes x to dst as signed bytes, scaled so that the largest is ±127, and
// returns the length of x, which must be finite.
func QuantizeInt8(dst []byte, x []float32) (norm float32) {
	const signBit = 1 << 31
	var largest uint32 // Positive floats are ordered as their bits are.
	var squares float32
	for _, value := range x {
		largest = max(largest, math.Float32bits(value)&^signBit)
		squares += value * value
	}
	if largest == 0 {
		clear(dst)
		return 0
	}

	// Adding 1.5·2²³ rounds to an integer, and leaves it in the low bits.
	const rounder = 3 << 22
	scale := math.MaxInt8 / math.Float32frombits(largest)
	dst = dst[:len(x)]
	for i, value := range x {
		dst[i] = byte(math.Float32bits(float32(value*scale) + rounder))
	}
	return float32(math.Sqrt(float64(squares)))
}
