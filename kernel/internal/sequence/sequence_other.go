//go:build !amd64 || purego

package sequence

func stepAVX2(_, _, _, _ []float64, _ []int32, _ *Weights) {
	panic("sequence: no vector instructions")
}

func finishAVX2(_, _, _ []float64, _, _ float64) {
	panic("sequence: no vector instructions")
}
