package simd

// SequenceLanes is the number of child lists that SequenceStep advances together.
const SequenceLanes = 8

// SequenceWeights are the constants of one SequenceStep.
type SequenceWeights struct {
	Start  float64 // the weight of starting a sequence
	Extend float64 // the weight of extending one from the table in
	Keep   float64 // what is left of the table out
	Lambda float64 // the cost of skipping a child
	Again  bool    // leave the matches as they are, for another step
}

// SequenceStep computes one row of the partial tree kernel's dynamic programme
// for many child lists. The lists come in blocks of SequenceLanes; block b has
// lengths[b] >= 1 steps, each with one cell for every lane. Along each lane,
// starting from r = 0:
//
//	t = matches[cell] * (Start + Extend*in[cell])
//	out[cell] = r + Keep*out[cell]
//	r = t + Lambda*r
//	sums[list] += t
//
// It leaves matches all zero, unless Again is set. The tables in and out may be
// the same. The lengths must add up to len(matches)/SequenceLanes.
func SequenceStep(sums, matches, in, out []float64, lengths []int32, w SequenceWeights) {
	sums, in, out = sums[:len(lengths)*SequenceLanes], in[:len(matches)], out[:len(matches)]
	if Enabled && len(lengths) > 0 {
		sequenceStepAVX2(sums, matches, in, out, lengths, &w)
		return
	}
	cell := 0
	for block, length := range lengths {
		var running [SequenceLanes]float64
		sum := (*[SequenceLanes]float64)(sums[block*SequenceLanes:])
		for range length {
			match := (*[SequenceLanes]float64)(matches[cell:])
			from, to := (*[SequenceLanes]float64)(in[cell:]), (*[SequenceLanes]float64)(out[cell:])
			for lane := range SequenceLanes {
				t, r := match[lane]*(w.Start+w.Extend*from[lane]), running[lane]
				to[lane] = r + w.Keep*to[lane]
				running[lane] = t + w.Lambda*r
				sum[lane] += t
			}
			if !w.Again {
				*match = [SequenceLanes]float64{}
			}
			cell += SequenceLanes
		}
	}
}

// SequenceFinish sets values[i] to scale*sums[i] + offset and adds that to
// totals[i]. The length of values must be a multiple of SequenceLanes.
func SequenceFinish(values, totals, sums []float64, scale, offset float64) {
	totals, sums = totals[:len(values)], sums[:len(values)]
	if Enabled && len(values) >= SequenceLanes {
		sequenceFinishAVX2(values, totals, sums, scale, offset)
		return
	}
	for i, sum := range sums {
		value := scale*sum + offset
		values[i] = value
		totals[i] += value
	}
}
