package kernel

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/sparse"
)

// Linear returns the kernel a·b. Like the other kernels on dense vectors, it is
// NaN for vectors of different lengths.
func Linear() Kernel[[]float64] { return denseKernel{linearCurve} }

// Polynomial returns the kernel (gamma a·b + offset)^degree. A degree below 1
// makes every value NaN.
func Polynomial(degree int, gamma, offset float64) Kernel[[]float64] {
	return denseKernel{polynomialCurve(degree, gamma, offset)}
}

// RBF returns the Gaussian kernel exp(-gamma |a-b|²). For standardised vectors,
// one over their length is a usual gamma. A negative one makes every value NaN.
func RBF(gamma float64) Kernel[[]float64] { return denseKernel{radialCurve(gamma)} }

// SparseLinear is [Linear] for sparse vectors. Like the other sparse kernels,
// it is NaN for a vector that fails [sparse.Vector.Validate], and its cost
// follows the stored entries, not the largest index.
func SparseLinear() Kernel[sparse.Vector] { return sparseKernel{linearCurve} }

// SparsePolynomial is [Polynomial] for sparse vectors.
func SparsePolynomial(degree int, gamma, offset float64) Kernel[sparse.Vector] {
	return sparseKernel{polynomialCurve(degree, gamma, offset)}
}

// SparseRBF is [RBF] for sparse vectors.
func SparseRBF(gamma float64) Kernel[sparse.Vector] { return sparseKernel{radialCurve(gamma)} }

// A curve turns an inner product, or if radial a squared distance, into a
// kernel value.
type curve struct {
	radial        bool
	degree        int
	gamma, offset float64
}

var linearCurve = curve{degree: 1, gamma: 1}

func polynomialCurve(degree int, gamma, offset float64) curve {
	if degree < 1 {
		gamma = math.NaN()
	}
	return curve{degree: max(degree, 1), gamma: gamma, offset: offset}
}

func radialCurve(gamma float64) curve {
	if gamma < 0 {
		gamma = math.NaN()
	}
	return curve{radial: true, gamma: gamma}
}

func (c curve) at(x float64) float64 {
	if c.radial {
		return math.Exp(-c.gamma * x)
	}
	return power(c.gamma*x+c.offset, c.degree)
}

func (c curve) apply(xs []float64) {
	switch {
	case c.radial:
		simd.ExpDecay(xs, c.gamma)
	case c != linearCurve:
		for i, x := range xs {
			xs[i] = power(c.gamma*x+c.offset, c.degree)
		}
	}
}

func power(base float64, exponent int) float64 {
	result := 1.0
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result *= base
		}
		base *= base
	}
	return result
}
