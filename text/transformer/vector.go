package transformer

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

var blas gonum.Implementation

// addScaled adds weight·x to the start of dst.
func addScaled(dst []float32, weight float32, x []float32) { blas.Saxpy(len(x), weight, x, 1, dst, 1) }

func scale(x []float32, factor float32) { blas.Sscal(len(x), factor, x, 1) }

func norm(x []float32) float64 {
	var squares float64
	for _, value := range x {
		squares += float64(value) * float64(value)
	}
	return math.Sqrt(squares)
}

// isSound reports whether every value is a number, and small enough for the sum of
// their squares to be one too. Only damage makes that false.
func isSound(x []float32) bool { return blas.Sdot(len(x), x, 1, x, 1) <= math.MaxFloat32 }
