//go:build !amd64 || purego

package simd

func addRows(dst, table []float64, indexes []int32, weights []float64) {
	addRowsPortable(dst, table, indexes, weights)
}

func addTile(c, a, b []float64, depth, aRow, aStep, stride int) {
	addTilePortable(c, a, b, depth, aRow, aStep, stride)
}

func descend(x, residual, gram, inverse []float64) {
	descendPortable(x, residual, gram, inverse)
}
