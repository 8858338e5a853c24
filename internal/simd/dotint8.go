package simd

// DotInt8 returns the dot product of two equally long vectors whose bytes are
// signed 8-bit integers. It is exact for up to 131,071 components.
func DotInt8(a, b string) int32 {
	b = b[:len(a)]
	sum, done := dotInt8Blocks(a, b)
	return sum + dotInt8Portable(a[done:], b[done:])
}

func dotInt8Portable(a, b string) int32 {
	b = b[:len(a)]
	var sum int32
	for i := range len(a) {
		sum += int32(int8(a[i])) * int32(int8(b[i]))
	}
	return sum
}
