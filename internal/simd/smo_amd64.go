//go:build !purego

package simd

// In both loops n is a positive multiple of four.

//go:noescape
func descendSMO(out *smoLanes, f, a, b, rise, fall *float64, n int, step float64)

//go:noescape
func partnerSMO(out *smoLanes, f, fall, diagonal, row *float64, n int, highest, self, floor float64)
