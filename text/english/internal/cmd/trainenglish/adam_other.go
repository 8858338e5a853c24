//go:build !amd64 || purego

package main

func (s *adamStep) applyFastest(weights, gradient, mean, square []float32) {
	s.applyPortable(weights, gradient, mean, square)
}
