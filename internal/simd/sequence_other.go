//go:build !amd64 || purego

package simd

func sequenceStepAVX2(_, _, _, _ []float64, _ []int32, _ *SequenceWeights) {
	panic("simd: no vector instructions")
}

func sequenceFinishAVX2(_, _, _ []float64, _, _ float64) {
	panic("simd: no vector instructions")
}
