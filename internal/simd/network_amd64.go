//go:build !purego

package simd

//go:noescape
func addTile32AVX2(c, a, b *float32, depth, aRow, aStep, stride int)

//go:noescape
func adamAVX2(s *AdamStep, weights, gradient, mean, square *float32, n int)

func addTile32(c, a, b []float32, depth, aRow, aStep, stride int) {
	if !Enabled {
		addTile32Portable(c, a, b, depth, aRow, aStep, stride)
		return
	}
	addTile32AVX2(&c[0], &a[0], &b[0], depth, aRow, aStep, stride)
}

func (s *AdamStep) apply(weights, gradient, mean, square []float32) {
	if !Enabled {
		s.applyPortable(weights, gradient, mean, square)
		return
	}
	adamAVX2(s, &weights[0], &gradient[0], &mean[0], &square[0], len(weights))
}
