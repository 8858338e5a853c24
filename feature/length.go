package feature

import "math"

var lengthGroup = &builtin{"length", []string{"log_min", "log_max"}, appendLength}

func appendLength(dst []float64, p *Pair) []float64 {
	a, b := math.Log1p(float64(len(p.a.sentence.Tokens))), math.Log1p(float64(len(p.b.sentence.Tokens)))
	return append(dst, min(a, b), max(a, b))
}
