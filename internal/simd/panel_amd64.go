//go:build !purego

package simd

//go:noescape
func panelDotsAVX2(dst *[PanelWidth]float64, panel, query []float64)

//go:noescape
func panelDistancesAVX2(dst *[PanelWidth]float64, panel, query []float64)

//go:noescape
func panelCosinesAVX2(dst *[PanelWidth32]float32, panel, query []float32, threshold float32)

//go:noescape
func addCosinesAVX2(sums []float64, values []float32)
