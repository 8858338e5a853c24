//go:build (!amd64 && !arm64) || purego

package simd

func gelu(x []float32) { geluPortable(x) }

func softmaxColumns(strip []float32, scale float32) { softmaxColumnsPortable(strip, scale) }

func addAndNormalize(x, delta, gain, bias []float32, epsilon float32) {
	addAndNormalizePortable(x, delta, gain, bias, epsilon)
}
