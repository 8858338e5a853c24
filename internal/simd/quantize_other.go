//go:build !amd64 || purego

package simd

func extentBlocks([]float32) (largest, squares float32, done int) { return 0, 0, 0 }

func roundInt8Blocks([]byte, []float32, float32) (done int) { return 0 }

func scaleInt8Blocks([]float32, []byte, float32) (done int) { return 0 }
