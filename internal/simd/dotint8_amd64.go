//go:build !purego

package simd

// dotInt8Blocks sums the products of as many whole blocks as it can, and
// returns how many components that was.
func dotInt8Blocks(a, b string) (sum int32, done int) {
	done = len(a) &^ 31
	if !Enabled || done == 0 {
		return 0, 0
	}
	return dotInt8AVX2(a[:done], b[:done]), done
}

// dotInt8AVX2 needs a length that is a positive multiple of 32.
//
//go:noescape
func dotInt8AVX2(a, b string) int32
