//go:build !purego

package sequence

//go:noescape
func stepAVX2(sums, matches, in, out []float64, lengths []int32, w *Weights)

//go:noescape
func finishAVX2(values, totals, sums []float64, scale, offset float64)
