package sequence

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// stepAndFinish runs both loops on random tables, and returns all their memory.
func stepAndFinish(seed uint64) []float64 {
	r := rand.New(rand.NewPCG(seed, 0))
	lengths, cells := make([]int32, r.IntN(5)), 0
	for b := range lengths {
		lengths[b] = 1 + r.Int32N(9)
		cells += Lanes * int(lengths[b])
	}
	lists := Lanes * len(lengths)
	all := make([]float64, 3*lists+3*cells)
	for i := range all {
		all[i] = r.Float64()
	}

	sums, values, totals := all[:lists], all[lists:2*lists], all[2*lists:3*lists]
	matches, in, out := all[3*lists:][:cells], all[3*lists+cells:][:cells], all[3*lists+2*cells:]
	if r.IntN(2) == 0 {
		in = out
	}
	Step(sums, matches, in, out, lengths, Weights{Start: 0.9, Extend: 0.7, Keep: 0.2, Lambda: 0.4, Again: r.IntN(2) == 0})
	Finish(values, totals, sums, 0.3, 0.1)
	return all
}

func TestLoopsAgreeWithPortable(t *testing.T) {
	if !simd.Enabled {
		t.Skip("no vector instructions")
	}
	for seed := range uint64(50) {
		got := stepAndFinish(seed)
		simd.Enabled = false
		want := stepAndFinish(seed)
		simd.Enabled = true
		if !floats.EqualApprox(got, want, 1e-14) {
			t.Fatalf("seed %d: %v with vector instructions, %v without", seed, got, want)
		}
	}
}
