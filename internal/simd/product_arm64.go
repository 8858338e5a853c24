//go:build !purego

package simd

//go:noescape
func multiplyStrip(dst, start *Strip, a *Strided, b *Strip, rows, depth int)

//go:noescape
func transposeNEON(dst, src *float32, stride, width int)

func transpose(dst, src []float32, stride int) {
	transposeNEON(&dst[0], &src[0], stride, len(dst)/StripWidth)
}
