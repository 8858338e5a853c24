package simd

import "math/bits"

// Bits512 is a string of 512 bits.
type Bits512 [8]uint64

// HeavyBit is what a bit of the mask counts for in [WeightedHamming].
const HeavyBit = 3

// WeightedHamming writes, for each row, the number of bits in which it differs from
// query. A bit that is set in heavy counts [HeavyBit] times.
func WeightedHamming(dst []uint16, rows []Bits512, query, heavy *Bits512) {
	if len(rows) > 0 {
		weightedHamming(dst[:len(rows)], rows, query, heavy)
	}
}

func weightedHammingPortable(dst []uint16, rows []Bits512, query, heavy *Bits512) {
	for i := range rows {
		sum := 0
		for j, word := range &rows[i] {
			differ := word ^ query[j]
			sum += bits.OnesCount64(differ) + (HeavyBit-1)*bits.OnesCount64(differ&heavy[j])
		}
		dst[i] = uint16(sum)
	}
}
