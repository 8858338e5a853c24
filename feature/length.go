package feature

import "math"

var lengthGroup = &builtin{"length", append(both("log_words"), "difference", "ratio", "punctuation_difference"), appendLength}

func appendLength(dst []float64, p *Pair) []float64 {
	x, y := float64(len(p.x.words)), float64(len(p.y.words))
	dst = appendBoth(dst, math.Log1p(x), math.Log1p(y))
	return append(dst, math.Abs(x-y), (min(x, y)+1)/(max(x, y)+1), math.Abs(float64(p.x.breaks-p.y.breaks)))
}
