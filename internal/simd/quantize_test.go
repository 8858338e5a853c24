package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQuantizingAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 100; n++ {
		x := make([]float32, n)
		for i := range x {
			x[i] = float32(random.NormFloat64())
		}
		largest, squares := extentPortable(x)
		got, want := make([]byte, n), make([]byte, n)
		norm := QuantizeInt8(got, x)
		roundInt8Portable(want, x, math.MaxInt8/largest)
		if !slices.Equal(got, want) || math.Abs(float64(norm*norm/squares)-1) > 1e-5 {
			t.Fatalf("length %d: got %v and norm %v, want %v and the root of %v", n, got, norm, want, squares)
		}

		step, restored := largest/math.MaxInt8, make([]float32, n)
		ScaleInt8(restored, got, step)
		for i := range x {
			if math.Abs(float64(restored[i]-x[i])) > 0.51*float64(step) {
				t.Fatalf("length %d: component %d is restored as %v, and was %v", n, i, restored[i], x[i])
			}
		}
	}
}

func TestAllFinite(t *testing.T) {
	for at := range 20 {
		for _, value := range []float64{math.MaxFloat32, math.Inf(1), math.Inf(-1), math.NaN()} {
			x := make([]float32, 20)
			x[at] = float32(value)
			if AllFinite(x) != (value == math.MaxFloat32) {
				t.Errorf("%v at %d", value, at)
			}
		}
	}
}
