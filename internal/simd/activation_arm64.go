//go:build !purego

package simd

//go:noescape
func gelu(x []float32)

//go:noescape
func softmaxColumnsNEON(strip []float32, scale, floor float32)

//go:noescape
func addAndNormalizeNEON(x, delta, gain, bias *float32, n int, epsilon float32)

func softmaxColumns(strip []float32, scale float32) { softmaxColumnsNEON(strip, scale, minExp2) }

func addAndNormalize(x, delta, gain, bias []float32, epsilon float32) {
	addAndNormalizeNEON(&x[0], &delta[0], &gain[0], &bias[0], len(x), epsilon)
}
