package sparse_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

// mostlyZeros returns small integers, so that all arithmetic on them is exact.
func mostlyZeros(r *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		if r.IntN(3) == 0 {
			x[i] = float64(r.IntN(9) - 4)
		}
	}
	return x
}

func TestVectorAgreesWithDenseArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n := r.IntN(12)
		x, y := mostlyZeros(r, n), mostlyZeros(r, n)
		v, w := sparse.FromDense(x), sparse.FromDense(y)
		if err := v.Validate(); err != nil {
			t.Fatal(err)
		}
		difference := floats.SubTo(make([]float64, n), y, x)
		for name, got := range map[string][2]float64{
			"Dot":             {v.Dot(w), floats.Dot(x, y)},
			"DotDense":        {v.DotDense(y), floats.Dot(x, y)},
			"DotDense, short": {v.DotDense(y[:n/2]), floats.Dot(x[:n/2], y[:n/2])},
			"Norm":            {v.Norm(), math.Sqrt(floats.Dot(x, x))},
			"SquaredDistance": {v.SquaredDistance(w), floats.Dot(difference, difference)},
		} {
			if got[0] != got[1] {
				t.Fatalf("%s of %v and %v = %v, want %v", name, x, y, got[0], got[1])
			}
		}
		if v.AddTo(y, -1); !floats.Equal(y, difference) {
			t.Fatalf("AddTo gave %v, want %v", y, difference)
		}
	}
}

func TestMatrixAgreesWithDense(t *testing.T) {
	const height, width = 7, 11
	dense := mat.NewDense(height, width, mostlyZeros(rand.New(rand.NewPCG(3, 4)), height*width))
	rows := make([]sparse.Vector, height)
	for i := range rows {
		rows[i] = sparse.FromDense(dense.RawRowView(i))
	}
	m, err := sparse.NewMatrix(width, rows)
	if err != nil {
		t.Fatal(err)
	}
	visited, visits := mat.NewDense(height, width, nil), 0
	m.DoNonZero(func(i, j int, v float64) { visited.Set(i, j, v); visits++ })
	if !mat.Equal(visited, dense) || visits != m.NNZ() {
		t.Errorf("DoNonZero visited %d of %d entries:\n%v", visits, m.NNZ(), mat.Formatted(visited))
	}
	if !mat.Equal(m, dense) || !mat.Equal(m.T(), dense.T()) || !mat.Equal(m.Transpose(), dense.T()) {
		t.Error("the matrix or its transpose differs from the dense one")
	}
}

func TestBadRowsAreRefused(t *testing.T) {
	for want, row := range map[string]sparse.Vector{
		"1 indexes but 0 values": {Indexes: []int32{1}},
		"index -1 is negative":   {Indexes: []int32{-1}, Values: []float64{1}},
		"index 2 follows 2":      {Indexes: []int32{2, 2}, Values: []float64{1, 1}},
		"index 0 is NaN":         {Indexes: []int32{0}, Values: []float64{math.NaN()}},
		"index 0 is -Inf":        {Indexes: []int32{0}, Values: []float64{math.Inf(-1)}},
		"there are 5 columns":    {Indexes: []int32{5}, Values: []float64{1}},
	} {
		_, err := sparse.NewMatrix(5, []sparse.Vector{{}, row})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "row 1") {
			t.Errorf("got %v, want an error with %q and the row", err, want)
		}
	}
}
