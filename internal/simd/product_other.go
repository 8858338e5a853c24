//go:build (!amd64 && !arm64) || purego

package simd

func multiplyStrip(dst, start *Strip, a *Strided, b *Strip, rows, depth int) {
	multiplyStripPortable(dst, start, a, b, rows, depth)
}

func transpose(dst, src []float32, stride int) { transposePortable(dst, src, stride) }
