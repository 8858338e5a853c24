package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// checkInPlace runs a routine and its portable twin on copies of x.
func checkInPlace(t *testing.T, x []float32, fast, portable func([]float32), want func(i int) float64) {
	t.Helper()
	for name, apply := range map[string]func([]float32){"fast": fast, "portable": portable} {
		got := slices.Clone(x)
		apply(got)
		for i := range got {
			if w := want(i); !(math.Abs(float64(got[i])-w) <= 2e-6*max(1, math.Abs(w))) {
				t.Fatalf("%s: element %d of %d, %g, gave %g, want %g", name, i, len(x), x[i], got[i], w)
			}
		}
	}
}

func TestGELU(t *testing.T) {
	x := make([]float32, 4096)
	for i := range x {
		x[i] = float32(i-len(x)/2) / 200
	}
	copy(x, []float32{1e3, -1e3, 1e30, -1e30, 1e-30})
	checkInPlace(t, x, GELU, geluPortable, func(i int) float64 { return float64(x[i]) * math.Erfc(-float64(x[i])/math.Sqrt2) / 2 })
}

func TestSoftmaxColumns(t *testing.T) {
	const scale = 0.3
	random := rand.New(rand.NewPCG(1, 2))
	for rows, spread := range map[int]float64{1: 1, 2: 5, 7: 1e4, 40: 8} {
		x := normalSingles(random, rows*StripWidth, spread)
		fast, portable := func(x []float32) { SoftmaxColumns(x, scale) }, func(x []float32) { softmaxColumnsPortable(x, scale*math.Log2E) }
		checkInPlace(t, x, fast, portable, func(i int) float64 {
			var sum float64
			for j := i % StripWidth; j < len(x); j += StripWidth {
				sum += math.Exp(scale * (float64(x[j]) - float64(x[i])))
			}
			return 1 / sum
		})
	}
}

func TestAddAndNormalize(t *testing.T) {
	const n, epsilon = 96, 0.5
	random := rand.New(rand.NewPCG(3, 4))
	x, delta, gain, bias := normalSingles(random, n, 2), normalSingles(random, n, 1), normalSingles(random, n, 1), normalSingles(random, n, 1)
	var mean, square float64
	for i := range x {
		x[i] += 3
		y := float64(x[i]) + float64(delta[i])
		mean, square = mean+y/n, square+y*y/n
	}

	fast := func(x []float32) { AddAndNormalize(x, delta, gain, bias, epsilon) }
	portable := func(x []float32) { addAndNormalizePortable(x, delta, gain, bias, epsilon) }
	checkInPlace(t, x, fast, portable, func(i int) float64 {
		return (float64(x[i])+float64(delta[i])-mean)/math.Sqrt(square-mean*mean+epsilon)*float64(gain[i]) + float64(bias[i])
	})
}
