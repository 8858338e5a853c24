package simd

import "math"

// The routines in this file train a neural network in single precision.

// AddTile32 adds a·b to the 4 by 16 tile that starts at c[0]. Element (i, k) of
// a is a[i*aRow+k*aStep]; b has depth rows; rows of b and c are stride apart.
func AddTile32(c, a, b []float32, depth, aRow, aStep, stride int) {
	if depth <= 0 || aRow < 0 || aStep < 0 || stride < 0 {
		panic("simd: bad tile shape")
	}
	_, _, _ = c[3*stride+15], a[3*aRow+(depth-1)*aStep], b[(depth-1)*stride+15]
	addTile32(c, a, b, depth, aRow, aStep, stride)
}

func addTile32Portable(c, a, b []float32, depth, aRow, aStep, stride int) {
	for i := range 4 {
		sums := (*[16]float32)(c[i*stride:])
		for k := range depth {
			x := a[i*aRow+k*aStep]
			for j, y := range (*[16]float32)(b[k*stride:]) {
				sums[j] += x * y
			}
		}
	}
}

// An AdamStep holds the coefficients of one update by Adam with decoupled
// weight decay (Loshchilov and Hutter, 2019).
type AdamStep struct {
	Beta1, Beta2 float32
	Rate         float32 // with the bias correction folded in
	Epsilon      float32
	Shrink       float32 // multiplies each weight first
}

// Apply updates the weights, whose number is a multiple of 8, and the moving
// averages of the gradient and its square, then clears the gradient.
func (s *AdamStep) Apply(weights, gradient, mean, square []float32) {
	n := len(weights)
	if n == 0 || n%8 != 0 {
		panic("simd: bad number of weights")
	}
	s.apply(weights, gradient[:n], mean[:n], square[:n])
}

// adamFloor keeps idle averages from decaying into slow subnormal numbers.
const adamFloor = 0x1p-50

func (s *AdamStep) applyPortable(weights, gradient, mean, square []float32) {
	for i, g := range gradient {
		g += adamFloor
		mean[i] = g + s.Beta1*(mean[i]-g)
		square[i] = g*g + s.Beta2*(square[i]-g*g)
		weights[i] = weights[i]*s.Shrink - s.Rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
		gradient[i] = 0
	}
}
