package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAdamAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	step := adamStep{Beta1: 0.9, Beta2: 0.98, Rate: 0.1, Epsilon: 0.01, Shrink: 0.9}
	var fast, portable struct{ weights, gradient, mean, square [80]float32 }
	for range 5 {
		for i := range fast.gradient {
			fast.gradient[i] = float32(random.NormFloat64())
		}
		portable.gradient = fast.gradient
		step.apply(fast.weights[:], fast.gradient[:], fast.mean[:], fast.square[:])
		step.applyPortable(portable.weights[:], portable.gradient[:], portable.mean[:], portable.square[:])

		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }
		if !slices.EqualFunc(fast.weights[:], portable.weights[:], near) || fast.gradient != [80]float32{} {
			t.Fatalf("got %v, want %v, gradient left %v", fast.weights, portable.weights, fast.gradient)
		}
	}
}
