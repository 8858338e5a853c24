//go:build !purego

package simd

func weightedHamming(dst []uint16, rows []Bits512, query, heavy *Bits512) {
	if !Enabled {
		weightedHammingPortable(dst, rows, query, heavy)
		return
	}
	weightedHammingAVX2(&dst[0], &rows[0], len(rows), query, heavy)
}

//go:noescape
func weightedHammingAVX2(dst *uint16, rows *Bits512, n int, query, heavy *Bits512)
