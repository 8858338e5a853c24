//go:build !purego

package main

import "github.com/paraphrase/paraphrase/internal/simd"

//go:noescape
func adamAVX2(s *adamStep, weights, gradient, mean, square *float32, n int)

func (s *adamStep) applyFastest(weights, gradient, mean, square []float32) {
	if !simd.Enabled {
		s.applyPortable(weights, gradient, mean, square)
		return
	}
	adamAVX2(s, &weights[0], &gradient[0], &mean[0], &square[0], len(weights))
}
