package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

// pathsAgree compares what compute returns with and without vector instructions.
func pathsAgree(t *testing.T, tolerance float64, compute func(r *rand.Rand) []float64) {
	t.Helper()
	if !Enabled {
		t.Skip("no vector instructions")
	}
	for seed := range uint64(50) {
		got := compute(rand.New(rand.NewPCG(seed, 0)))
		Enabled = false
		want := compute(rand.New(rand.NewPCG(seed, 0)))
		Enabled = true
		for i := range want {
			if math.IsNaN(got[i]) != math.IsNaN(want[i]) || math.Abs(got[i]-want[i]) > tolerance*math.Abs(want[i])+1e-307 {
				t.Fatalf("seed %d, value %d: %v with vector instructions, %v without", seed, i, got[i], want[i])
			}
		}
	}
}

func unitInterval[T float32 | float64](r *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(r.Float64())
	}
	return values
}

func TestPanelDotsAndDistances(t *testing.T) {
	pathsAgree(t, 1e-14, func(r *rand.Rand) []float64 {
		dim := r.IntN(20)
		panel, query := unitInterval[float64](r, dim*PanelWidth), unitInterval[float64](r, dim)
		var dots, distances [PanelWidth]float64
		PanelDots(&dots, panel, query)
		PanelDistances(&distances, panel, query)
		return append(dots[:], distances[:]...)
	})
}

func TestPanelCosines(t *testing.T) {
	pathsAgree(t, 1e-6, func(r *rand.Rand) []float64 {
		dim := 1 + r.IntN(6)
		panel, query := unitInterval[float32](r, dim*PanelWidth32), unitInterval[float32](r, dim)
		panel[3], panel[4] = float32(math.NaN()), -9
		var cosines [PanelWidth32]float32
		PanelCosines(&cosines, panel, query, 0.3)
		sums := unitInterval[float64](r, PanelWidth32)
		AddCosines(sums, cosines[:])
		return sums
	})
}

func TestExpDecay(t *testing.T) {
	pathsAgree(t, 1e-15, func(r *rand.Rand) []float64 {
		xs := []float64{0, 1e-300, 1410, 1417, 1418.2, 1419, 1500, 1e300, math.Inf(1), math.NaN()}
		for _, x := range unitInterval[float64](r, r.IntN(100)) {
			xs = append(xs, 1400*x*x*x*x)
		}
		ExpDecay(xs, 0.5)
		if xs[0] != 1 || xs[8] != 0 {
			t.Fatalf("exp(0) = %v and exp(-Inf) = %v", xs[0], xs[8])
		}
		return xs
	})
}
