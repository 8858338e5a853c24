//go:build (!amd64 && !arm64) || purego

package simd

func (l *ByteLayer) apply(dst []float32, x []uint8, offset []float32, rows int) {
	l.applyPortable(dst, x, offset, rows)
}

func sumToBytes(dst []uint8, rows [][]float32) { sumToBytesPortable(dst, rows) }
