package factorize

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

func TestProjectOntoAKnownBasis(t *testing.T) {
	model := must(NewNonNegative(mat.NewDense(2, 3, []float64{1, 0, 1, 0, 1, 1})))
	rows := mat.NewDense(3, 3, []float64{2, 3, 5, 0, 0, 0, 4, 0, 0})
	batch := must(model.Project(t.Context(), rows, 0))
	for i, want := range [][]float64{{2, 3}, {0, 0}, {2, 0}} {
		alone := must(model.ProjectRow(sparse.FromDense(rows.RawRowView(i))))
		if !floats.EqualApprox(alone, want, 1e-14) || !floats.Equal(alone, batch.RawRowView(i)) {
			t.Errorf("row %d: %v alone and %v in a batch, want %v", i, alone, batch.RawRowView(i), want)
		}
	}
}

func TestARowHasTheSameCodeAloneAsInABatch(t *testing.T) {
	x := textLike(200, 500, 10)
	for name, fit := range fitters {
		model := must(fit(t, x, 13, 0))
		batch := must(model.Project(t.Context(), x, 3))
		for i := range 200 {
			if alone := must(model.ProjectRow(x.Row(i))); !floats.Equal(alone, batch.RawRowView(i)) {
				t.Fatalf("%s, row %d: %v alone, %v in a batch", name, i, alone, batch.RawRowView(i))
			}
		}
	}
}

func TestNonNegativeCodesAreOptimal(t *testing.T) {
	for seed := range uint64(200) {
		k := 2 + int(seed%19)
		basis := randomDense(seed, k, 22, 0.3+0.7*float64(seed%2))
		switch seed % 5 {
		case 0:
			basis.SetRow(0, basis.RawRowView(1))
		case 1:
			clear(basis.RawRowView(0))
		case 2: // rows that are all alike
			basis.Apply(func(_, _ int, v float64) float64 { return 1 + v/100 }, basis)
		}
		row := randomDense(seed+1000, 1, 22, 0.8)
		code := must(must(NewNonNegative(basis)).Project(t.Context(), row, 1))
		var residual, gradient mat.Dense
		residual.Mul(code, basis)
		residual.Sub(&residual, row)
		gradient.Mul(&residual, basis.T())
		for i, c := range code.RawRowView(0) {
			if g := gradient.At(0, i); !(c >= 0) || g < -1e-9 || c > 0 && math.Abs(g) > 1e-9 {
				t.Errorf("seed %d: entry %d is %v with gradient %v", seed, i, c, g)
			}
		}
	}
}
