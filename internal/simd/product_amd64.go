//go:build !purego

package simd

//go:noescape
func multiplyStripAVX2(dst, start *Strip, a *Strided, b *Strip, rows, depth int)

//go:noescape
func transposeAVX2(dst, src *float32, stride, width int)

func multiplyStrip(dst, start *Strip, a *Strided, b *Strip, rows, depth int) {
	if !Enabled {
		multiplyStripPortable(dst, start, a, b, rows, depth)
		return
	}
	multiplyStripAVX2(dst, start, a, b, rows, depth)
}

func transpose(dst, src []float32, stride int) {
	if !Enabled {
		transposePortable(dst, src, stride)
		return
	}
	transposeAVX2(&dst[0], &src[0], stride, len(dst)/StripWidth)
}
