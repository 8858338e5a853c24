//go:build !purego

package simd

//go:noescape
func sequenceStepAVX2(sums, matches, in, out []float64, lengths []int32, w *SequenceWeights)

//go:noescape
func sequenceFinishAVX2(values, totals, sums []float64, scale, offset float64)
