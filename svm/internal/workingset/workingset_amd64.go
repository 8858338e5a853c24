//go:build !purego

package workingset

// In both loops n is a positive multiple of four.

//go:noescape
func descendAVX2(out *laneResults, f, a, b, rise, fall *float64, n int, step float64)

//go:noescape
func partnerAVX2(out *laneResults, f, fall, diagonal, row *float64, n int, highest, self, floor float64)
