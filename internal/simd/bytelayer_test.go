package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func normalSingles(random *rand.Rand, n int, spread float64) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(spread * random.NormFloat64())
	}
	return values
}

func TestByteLayerIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		inputs, outputs, rows := 16*(1+random.IntN(16)), 16*(1+random.IntN(5)), 1+random.IntN(7)
		weights, x := make([]int8, inputs*outputs), make([]uint8, rows*inputs)
		for i := range weights {
			// The first trials use the extremes, which must not saturate.
			weights[i] = [...]int8{MaxByteWeight, -MaxByteWeight, int8(random.IntN(127) - 63)}[min(trial/5, 2)]
		}
		for i := range x {
			x[i] = [...]uint8{MaxByteInput, uint8(random.IntN(128))}[min(trial/10, 1)]
		}
		scales, offset := normalSingles(random, outputs, 1), normalSingles(random, outputs, 1)
		want := make([]float32, rows*outputs)
		for at := range want {
			r, o, sum := at/outputs, at%outputs, 0
			for i := range inputs {
				sum += int(x[r*inputs+i]) * int(weights[o*inputs+i])
			}
			want[at] = float32(float32(sum)*scales[o]) + offset[o]
		}
		layer := NewByteLayer(weights, scales)
		fast, portable := make([]float32, len(want)), make([]float32, len(want))
		layer.Apply(fast, x, offset)
		layer.applyPortable(portable, x, offset, rows)
		if !slices.Equal(fast, want) || !slices.Equal(portable, want) {
			t.Fatalf("%d rows of %d by %d:\nfast %v\nportable %v\nwant %v", rows, inputs, outputs, fast, portable, want)
		}
	}
}

func TestSumToBytesAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var rows [][]float32
	got, want := make([]uint8, 48), make([]uint8, 48)
	for range 20 {
		rows = append(rows, normalSingles(random, len(got), 50))
		SumToBytes(got, rows)
		sumToBytesPortable(want, rows)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
