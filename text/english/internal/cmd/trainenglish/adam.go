package main

import "math"

// An adamStep holds the coefficients of one update by Adam with decoupled
// weight decay (Loshchilov and Hutter, 2019).
type adamStep struct {
	Beta1, Beta2 float32
	Rate         float32 // with the bias correction folded in
	Epsilon      float32
	Shrink       float32 // multiplies each weight first
}

// apply updates the weights, whose number is a multiple of 8, and the moving
// averages of the gradient and its square, then clears the gradient.
func (s *adamStep) apply(weights, gradient, mean, square []float32) {
	n := len(weights)
	if n == 0 || n%8 != 0 {
		panic("trainenglish: bad number of weights")
	}
	s.applyFastest(weights, gradient[:n], mean[:n], square[:n])
}

// adamFloor keeps idle averages from decaying into slow subnormal numbers.
const adamFloor = 0x1p-50

func (s *adamStep) applyPortable(weights, gradient, mean, square []float32) {
	for i, g := range gradient {
		g += adamFloor
		mean[i] = g + s.Beta1*(mean[i]-g)
		square[i] = g*g + s.Beta2*(square[i]-g*g)
		weights[i] = weights[i]*s.Shrink - s.Rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
		gradient[i] = 0
	}
}
