//go:build !amd64 || purego

package simd

func expDecayAVX2(_ []float64, _ float64, _ *[18]float64) {
	panic("simd: no vector instructions")
}
