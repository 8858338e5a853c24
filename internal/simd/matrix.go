package simd

// The shape of the block that AddTile updates.
const (
	TileRows    = 4
	TileColumns = 8
)

// AddRows adds Σ weights[k] · (row indexes[k] of table) to dst. Rows of table
// are as long as dst, whose length is a multiple of TileColumns.
func AddRows(dst, table []float64, indexes []int32, weights []float64) {
	if len(dst) == 0 || len(indexes) == 0 {
		return
	}
	if len(dst)%TileColumns != 0 || len(weights) < len(indexes) {
		panic("simd: AddRows with a bad length")
	}
	var highest uint32
	for _, i := range indexes {
		highest = max(highest, uint32(i))
	}
	if (uint64(highest)+1)*uint64(len(dst)) > uint64(len(table)) {
		panic("simd: AddRows with a row outside the table")
	}
	addRows(dst, table, indexes, weights)
}

func addRowsPortable(dst, table []float64, indexes []int32, weights []float64) {
	for k, i := range indexes {
		row, weight := table[int(i)*len(dst):][:len(dst)], weights[k]
		for j, value := range row {
			dst[j] += weight * value
		}
	}
}

// AddTile is the inner step of a matrix product. For i < TileRows and
// j < TileColumns it does
//
//	c[i·stride+j] += Σ_{p<depth} a[i·aRow+p·aStep] · b[p·stride+j].
func AddTile(c, a, b []float64, depth, aRow, aStep, stride int) {
	if depth <= 0 {
		return
	}
	if aRow < 0 || aStep < 0 || stride < 0 {
		panic("simd: AddTile with a negative stride")
	}
	_ = c[(TileRows-1)*stride+TileColumns-1]
	_ = a[(TileRows-1)*aRow+(depth-1)*aStep]
	_ = b[(depth-1)*stride+TileColumns-1]
	addTile(c, a, b, depth, aRow, aStep, stride)
}

func addTilePortable(c, a, b []float64, depth, aRow, aStep, stride int) {
	for i := range TileRows {
		var s0, s1, s2, s3, s4, s5, s6, s7 float64
		for p := range depth {
			x, y := a[i*aRow+p*aStep], (*[TileColumns]float64)(b[p*stride:])
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
		}
		for j, sum := range [TileColumns]float64{s0, s1, s2, s3, s4, s5, s6, s7} {
			c[i*stride+j] += sum
		}
	}
}

// Descend makes one pass of coordinate descent on ½ xᵀGx − bᵀx over x ≥ 0.
// residual holds b − Gx before and after. Rows of gram are as long as x, whose
// length is a multiple of TileColumns. x[t] moves by inverse[t]·residual[t]:
// to its best value if inverse[t] is 1/G[t][t], and not at all if it is 0.
func Descend(x, residual, gram, inverse []float64) {
	n := len(x)
	if n%TileColumns != 0 || len(residual) != n || len(inverse) != n || len(gram) < n*n {
		panic("simd: Descend with a bad length")
	}
	if n > 0 {
		descend(x, residual, gram, inverse)
	}
}

func descendPortable(x, residual, gram, inverse []float64) {
	for t, old := range x {
		next := old + residual[t]*inverse[t]
		if next < 0 {
			next = 0
		}
		if next == old {
			continue
		}
		x[t] = next
		step := old - next
		for j, g := range gram[t*len(x):][:len(residual)] {
			residual[j] += step * g
		}
	}
}
