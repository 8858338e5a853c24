//go:build !amd64 || purego

package simd

func weightedHamming(dst []uint16, rows []Bits512, query, heavy *Bits512) {
	weightedHammingPortable(dst, rows, query, heavy)
}
