package workingset

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/internal/simd"
)

func TestLoopsAgreeWithPortable(t *testing.T) {
	if !simd.Enabled {
		t.Skip("no vector instructions")
	}
	defer func() { simd.Enabled = true }()
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 2000 {
		draw := func(choices ...float64) []float64 { // few values, so ties are common
			x := make([]float64, trial%41)
			for k := range x {
				x[k] = choices[r.IntN(len(choices))]
			}
			return x
		}
		f, a, b, diagonal := draw(-1, 0.3, 2), draw(0, 0.7, 3), draw(0.1, 1), draw(1, 2)
		rise, fall := draw(0, math.Inf(-1), math.Inf(-1)), draw(0, math.Inf(1), math.Inf(1))
		run := func(vector bool) ([]float64, Extremes, int) {
			simd.Enabled = vector
			g := slices.Clone(f)
			e := Descend(g, a, b, rise, fall, 0.3)
			return g, e, Partner(g, fall, diagonal, a, 1.5, 1, 1e-12)
		}
		gotF, got, gotPartner := run(true)
		wantF, want, wantPartner := run(false)
		same := slices.EqualFunc(gotF, wantF, func(x, y float64) bool { return math.Abs(x-y) < 1e-15 })
		if !same || got.At != want.At || gotPartner != wantPartner ||
			float32(got.Highest) != float32(want.Highest) || float32(got.Lowest) != float32(want.Lowest) {
			t.Fatalf("trial %d: got %v and %d, want %v and %d", trial, got, gotPartner, want, wantPartner)
		}
	}
}
