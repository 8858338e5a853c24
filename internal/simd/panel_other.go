//go:build !amd64 || purego

package simd

func panelDotsAVX2(_ *[PanelWidth]float64, _, _ []float64) {
	panic("simd: no vector instructions")
}

func panelDistancesAVX2(_ *[PanelWidth]float64, _, _ []float64) {
	panic("simd: no vector instructions")
}

func panelCosinesAVX2(_ *[PanelWidth32]float32, _, _ []float32, _ float32) {
	panic("simd: no vector instructions")
}

func addCosinesAVX2(_ []float64, _ []float32) {
	panic("simd: no vector instructions")
}
