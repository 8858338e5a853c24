package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func matrixValues(rng *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

func TestAddRowsAgreesWithPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for width := 8; width <= 112; width += 8 {
		table, got := matrixValues(rng, 9*width), matrixValues(rng, width)
		indexes, weights := []int32{8, 0, 3, 3}, matrixValues(rng, 4)
		want := slices.Clone(got)
		AddRows(got, table, indexes, weights)
		addRowsPortable(want, table, indexes, weights)
		if !floats.EqualApprox(got, want, 1e-13) {
			t.Errorf("width %d: got %v, want %v", width, got, want)
		}
	}
}

func TestAddRowsPanicsOutsideTheTable(t *testing.T) {
	for _, index := range []int32{-1, 2} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("row %d of 2 was accepted", index)
				}
			}()
			AddRows(make([]float64, 8), make([]float64, 16), []int32{index}, []float64{1})
		}()
	}
}

func TestAddTileAgreesWithPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	const stride = 24
	for depth := 1; depth <= stride; depth++ {
		for _, steps := range [][2]int{{stride, 1}, {1, stride}} {
			a, b := matrixValues(rng, stride*stride), matrixValues(rng, stride*stride)
			got := matrixValues(rng, TileRows*stride)
			want := slices.Clone(got)
			AddTile(got, a, b, depth, steps[0], steps[1], stride)
			addTilePortable(want, a, b, depth, steps[0], steps[1], stride)
			if !floats.EqualApprox(got, want, 1e-13) {
				t.Errorf("depth %d, steps %v: got %v, want %v", depth, steps, got, want)
			}
		}
	}
}

func TestDescendAgreesWithPortable(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for n := 8; n <= 48; n += 8 {
		gram, inverse, x := matrixValues(rng, n*n), make([]float64, n), make([]float64, n)
		for i := range n - 1 {
			gram[i*n+i], inverse[i], x[i] = 9, 1.0/9, max(rng.NormFloat64(), 0)
		}
		residual := matrixValues(rng, n)
		wantX, wantResidual := slices.Clone(x), slices.Clone(residual)
		Descend(x, residual, gram, inverse)
		descendPortable(wantX, wantResidual, gram, inverse)
		if !floats.EqualApprox(x, wantX, 1e-13) || !floats.EqualApprox(residual, wantResidual, 1e-13) {
			t.Errorf("n = %d: got %v, want %v", n, x, wantX)
		}
	}
}
