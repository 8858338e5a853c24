//go:build !purego

package simd

// The functions named for blocks work on as many whole blocks of eight as they can, and
// return how many components that was.

func wholeBlocks(length int) int {
	if !Enabled {
		return 0
	}
	return length &^ 7
}

func extentBlocks(x []float32) (largest, squares float32, done int) {
	done = wholeBlocks(len(x))
	if done > 0 {
		largest, squares = extentAVX2(&x[0], done)
	}
	return largest, squares, done
}

func roundInt8Blocks(dst []byte, x []float32, scale float32) (done int) {
	done = wholeBlocks(len(x))
	if done > 0 {
		roundInt8AVX2(&dst[0], &x[0], done, scale)
	}
	return done
}

func scaleInt8Blocks(dst []float32, x []byte, scale float32) (done int) {
	done = wholeBlocks(len(x))
	if done > 0 {
		scaleInt8AVX2(&dst[0], &x[0], done, scale)
	}
	return done
}

//go:noescape
func extentAVX2(x *float32, n int) (largest, squares float32)

//go:noescape
func roundInt8AVX2(dst *byte, x *float32, n int, scale float32)

//go:noescape
func scaleInt8AVX2(dst *float32, x *byte, n int, scale float32)
