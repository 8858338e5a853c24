//go:build !purego

package simd

//go:noescape
func expDecayAVX2(xs []float64, scale float64, constants *[18]float64)
