//go:build !purego

package simd

import "golang.org/x/sys/cpu"

//go:noescape
func applyBytesNEON(dst *float32, x *uint8, weights *int8, scales, offset *float32, rows, inputs, outputs int)

func (l *ByteLayer) apply(dst []float32, x []uint8, offset []float32, rows int) {
	if !cpu.ARM64.HasASIMDDP {
		l.applyPortable(dst, x, offset, rows)
		return
	}
	applyBytesNEON(&dst[0], &x[0], &l.weights[0], &l.scales[0], &offset[0], rows, l.inputs, l.outputs)
}

func sumToBytes(dst []uint8, rows [][]float32) { sumToBytesPortable(dst, rows) }
