//go:build !amd64 || purego

package workingset

func descendAVX2(_ *laneResults, _, _, _, _, _ *float64, _ int, _ float64) {
	panic("workingset: no vector instructions")
}

func partnerAVX2(_ *laneResults, _, _, _, _ *float64, _ int, _, _, _ float64) {
	panic("workingset: no vector instructions")
}
