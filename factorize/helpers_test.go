package factorize

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomDense has uniform entries, of which about the given fraction is kept.
func randomDense(seed uint64, m, n int, density float64) *mat.Dense {
	rng := rand.New(rand.NewPCG(seed, 7))
	x := mat.NewDense(m, n, nil)
	x.Apply(func(_, _ int, _ float64) float64 {
		if rng.Float64() >= density {
			return 0
		}
		return rng.Float64()
	}, x)
	return x
}

// planted is a non-negative product of inner dimension k.
func planted(seed uint64, m, n, k int) *mat.Dense {
	var x mat.Dense
	x.Mul(randomDense(seed, m, k, 0.4), randomDense(seed+1, k, n, 0.4))
	return &x
}

// randomSparse draws the columns of each row's entries with the given function.
func randomSparse(m, n, entries int, column func() int) *sparse.Matrix {
	rows := make([]sparse.Vector, m)
	for i := range rows {
		row := map[int32]float64{}
		for len(row) < entries {
			j := column()
			row[int32(j)] = float64(1+i%7) * float64(1+j%5) / 10
		}
		rows[i] = sparse.FromMap(row)
	}
	return must(sparse.NewMatrix(n, rows))
}

// textLike has columns of Zipfian frequency, so many are parallel or empty.
func textLike(m, n, entries int) *sparse.Matrix {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 3, uint64(n-1))
	return randomSparse(m, n, entries, func() int { return int(zipf.Uint64()) })
}

// reconstructionError forms the whole residual, with gonum alone.
func reconstructionError(t *testing.T, model *Model, x mat.Matrix) float64 {
	t.Helper()
	var residual mat.Dense
	residual.Mul(must(model.Project(t.Context(), x, 0)), mat.DenseCopyOf(model.Basis()))
	residual.Sub(&residual, x)
	return mat.Norm(&residual, 2) / mat.Norm(x, 2)
}

// fitters runs each method with the given number of workers.
var fitters = map[string]func(t *testing.T, x mat.Matrix, k, workers int) (*Model, error){
	"SVD": func(t *testing.T, x mat.Matrix, k, workers int) (*Model, error) {
		return SVD(t.Context(), x, k, SVDSettings{Workers: workers})
	},
	"NMF": func(t *testing.T, x mat.Matrix, k, workers int) (*Model, error) {
		return NMF(t.Context(), x, k, NMFSettings{Workers: workers, MaxIterations: 20})
	},
}
