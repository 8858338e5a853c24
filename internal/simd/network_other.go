//go:build !amd64 || purego

package simd

func addTile32(c, a, b []float32, depth, aRow, aStep, stride int) {
	addTile32Portable(c, a, b, depth, aRow, aStep, stride)
}

func (s *AdamStep) apply(weights, gradient, mean, square []float32) {
	s.applyPortable(weights, gradient, mean, square)
}
