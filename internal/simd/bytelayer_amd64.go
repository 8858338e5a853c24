//go:build !purego

package simd

//go:noescape
func applyBytesAVX2(dst *float32, x *uint8, weights *int8, scales, offset *float32, rows, inputs, outputs int)

//go:noescape
func sumToBytesAVX2(dst []uint8, rows [][]float32)

func (l *ByteLayer) apply(dst []float32, x []uint8, offset []float32, rows int) {
	if !Enabled {
		l.applyPortable(dst, x, offset, rows)
		return
	}
	applyBytesAVX2(&dst[0], &x[0], &l.weights[0], &l.scales[0], &offset[0], rows, l.inputs, l.outputs)
}

func sumToBytes(dst []uint8, rows [][]float32) {
	if !Enabled {
		sumToBytesPortable(dst, rows)
		return
	}
	sumToBytesAVX2(dst, rows)
}
