//go:build !purego

package simd

//go:noescape
func geluAVX2(x []float32)

//go:noescape
func softmaxColumnsAVX2(strip []float32, scale, floor float32)

//go:noescape
func addAndNormalizeAVX2(x, delta, gain, bias *float32, n int, epsilon float32)

func gelu(x []float32) {
	if !Enabled {
		geluPortable(x)
		return
	}
	geluAVX2(x)
}

func softmaxColumns(strip []float32, scale float32) {
	if !Enabled {
		softmaxColumnsPortable(strip, scale)
		return
	}
	softmaxColumnsAVX2(strip, scale, minExp2)
}

func addAndNormalize(x, delta, gain, bias []float32, epsilon float32) {
	if !Enabled {
		addAndNormalizePortable(x, delta, gain, bias, epsilon)
		return
	}
	addAndNormalizeAVX2(&x[0], &delta[0], &gain[0], &bias[0], len(x), epsilon)
}
