//go:build !purego

package simd

func addRows(dst, table []float64, indexes []int32, weights []float64) {
	if Enabled {
		addRowsAVX2(&dst[0], &table[0], &indexes[0], &weights[0], len(dst), len(indexes))
		return
	}
	addRowsPortable(dst, table, indexes, weights)
}

func addTile(c, a, b []float64, depth, aRow, aStep, stride int) {
	if Enabled {
		addTileAVX2(&c[0], &a[0], &b[0], depth, aRow, aStep, stride)
		return
	}
	addTilePortable(c, a, b, depth, aRow, aStep, stride)
}

func descend(x, residual, gram, inverse []float64) {
	if Enabled {
		descendAVX2(&x[0], &residual[0], &gram[0], &inverse[0], len(x))
		return
	}
	descendPortable(x, residual, gram, inverse)
}

//go:noescape
func addRowsAVX2(dst, table *float64, indexes *int32, weights *float64, width, count int)

//go:noescape
func addTileAVX2(c, a, b *float64, depth, aRow, aStep, stride int)

//go:noescape
func descendAVX2(x, residual, gram, inverse *float64, n int)
