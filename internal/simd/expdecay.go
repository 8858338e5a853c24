package simd

import "math"

// ExpDecay replaces each x by exp(-rate*x). The products rate*x must not be
// negative. A result below 1e-307 may become 0, and NaN stays NaN. A result
// does not depend on its place in the slice.
func ExpDecay(xs []float64, rate float64) {
	if !Enabled {
		for i, x := range xs {
			xs[i] = math.Exp(-rate * x)
		}
		return
	}
	whole := len(xs) &^ 15
	if whole > 0 {
		expDecayAVX2(xs[:whole], -rate, &expDecayConstants)
	}
	if whole < len(xs) {
		var tail [16]float64
		copy(tail[:], xs[whole:])
		expDecayAVX2(tail[:], -rate, &expDecayConstants)
		copy(xs[whole:], tail[:])
	}
}

// exp(x) = 2^n exp(r), with n the integer nearest to x/ln 2 and r = x - n ln 2.
var expDecayConstants = [...]float64{
	-1023 * math.Ln2, // the lowest x: its 2^n has the bits of zero
	math.Log2E,       // 1/ln 2
	3<<51 + 1023,     // adding it leaves the biased exponent n+1023 in the low bits
	0x1.62e42feep-1,  // ln 2, in two parts
	math.Ln2 - 0x1.62e42feep-1,
	// The Taylor series of exp(r), from the 12th power down.
	1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040,
	1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}
