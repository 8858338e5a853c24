//go:build !amd64 || purego

package simd

func descendSMO(_ *smoLanes, _, _, _, _, _ *float64, _ int, _ float64) {
	panic("simd: no vector instructions")
}

func partnerSMO(_ *smoLanes, _, _, _, _ *float64, _ int, _, _, _ float64) {
	panic("simd: no vector instructions")
}
