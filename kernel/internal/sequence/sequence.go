// Package sequence runs the partial tree kernel's recurrence over child
// sequences for many pairs of nodes at once, with AVX2 where there is any.
package sequence

import "github.com/paraphrase/paraphrase/internal/simd"

// Lanes is the number of child lists that Step advances together.
const Lanes = 8

// Weights are the constants of one Step.
type Weights struct {
	Start  float64 // the weight of starting a sequence
	Extend float64 // the weight of extending one from the table in
	Keep   float64 // what is left of the table out
	Lambda float64 // the cost of skipping a child
	Again  bool    // leave the matches as they are, for another step
}

// Step computes one row of the partial tree kernel's dynamic programme
// for many child lists. The lists come in blocks of Lanes; block b has
// lengths[b] >= 1 steps, each with one cell for every lane. Along each lane,
// starting from r = 0:
//
//	t = matches[cell] * (Start + Extend*in[cell])
//	out[cell] = r + Keep*out[cell]
//	r = t + Lambda*r
//	sums[list] += t
//
// It leaves matches all zero, unless Again is set. The tables in and out may be
// the same. The lengths must add up to len(matches)/Lanes.
func Step(sums, matches, in, out []float64, lengths []int32, w Weights) {
	sums, in, out = sums[:len(lengths)*Lanes], in[:len(matches)], out[:len(matches)]
	if simd.Enabled && len(lengths) > 0 {
		stepAVX2(sums, matches, in, out, lengths, &w)
		return
	}
	cell := 0
	for block, length := range lengths {
		var running [Lanes]float64
		sum := (*[Lanes]float64)(sums[block*Lanes:])
		for range length {
			match := (*[Lanes]float64)(matches[cell:])
			from, to := (*[Lanes]float64)(in[cell:]), (*[Lanes]float64)(out[cell:])
			for lane := range Lanes {
				t, r := match[lane]*(w.Start+w.Extend*from[lane]), running[lane]
				to[lane] = r + w.Keep*to[lane]
				running[lane] = t + w.Lambda*r
				sum[lane] += t
			}
			if !w.Again {
				*match = [Lanes]float64{}
			}
			cell += Lanes
		}
	}
}

// Finish sets values[i] to scale*sums[i] + offset and adds that to
// totals[i]. The length of values must be a multiple of Lanes.
func Finish(values, totals, sums []float64, scale, offset float64) {
	totals, sums = totals[:len(values)], sums[:len(values)]
	if simd.Enabled && len(values) >= Lanes {
		finishAVX2(values, totals, sums, scale, offset)
		return
	}
	for i, sum := range sums {
		value := scale*sum + offset
		values[i] = value
		totals[i] += value
	}
}
