package factorize

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/sparse"
)

func errorOf[T any](_ T, err error) error { return err }

func TestBadInputIsNamed(t *testing.T) {
	ctx := t.Context()
	with := func(v float64) mat.Matrix { return mat.NewDense(2, 3, []float64{1, 2, 3, 4, 5, v}) }
	nmf := must(NMF(ctx, with(7), 2, NMFSettings{}))
	huge := sparse.FromDense([]float64{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64})
	for want, err := range map[string]error{
		"row 1, column 2 is -1; NMF needs":     errorOf(NMF(ctx, with(-1), 1, NMFSettings{})),
		"row 1, column 2 is NaN":               errorOf(NMF(ctx, with(math.NaN()), 1, NMFSettings{})),
		"row 1, column 2 is +Inf":              errorOf(SVD(ctx, with(math.Inf(1)), 1, SVDSettings{})),
		"K is 0, but must be from 1 to 2":      errorOf(SVD(ctx, with(6), 0, SVDSettings{})),
		"K is 3, but must be from 1 to 2":      errorOf(NMF(ctx, with(6), 3, NMFSettings{})),
		"is nil":                               errorOf(SVD(ctx, nil, 1, SVDSettings{})),
		"is empty":                             errorOf(SVD(ctx, &mat.Dense{}, 1, SVDSettings{})),
		"Tolerance is NaN":                     errorOf(SVD(ctx, with(6), 1, SVDSettings{Tolerance: math.NaN()})),
		"Oversampling is -1":                   errorOf(SVD(ctx, with(6), 1, SVDSettings{Oversampling: -1})),
		"MaxIterations is -1":                  errorOf(NMF(ctx, with(6), 1, NMFSettings{MaxIterations: -1})),
		"unknown Solver":                       errorOf(NMF(ctx, with(6), 1, NMFSettings{Solver: 9})),
		"unknown Start":                        errorOf(NMF(ctx, with(6), 1, NMFSettings{Start: 9})),
		"row 1, column 2 is -2":                errorOf(nmf.Project(ctx, with(-2), 0)),
		"has 2 columns, but the basis has 3":   errorOf(nmf.Project(ctx, with(6).T(), 0)),
		"has index 3, but the basis has 3":     errorOf(nmf.ProjectRow(sparse.FromDense([]float64{0, 0, 0, 1}))),
		"column 0 is -1":                       errorOf(nmf.ProjectRow(sparse.FromDense([]float64{-1}))),
		"overflows":                            errorOf(nmf.ProjectRow(huge)),
		"a basis of 2 columns cannot have 3 r": errorOf(NewNonNegative(with(6).T())),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), "factorize: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestDegenerateMatrices(t *testing.T) {
	for name, fit := range fitters {
		for _, scale := range []float64{1, 1e-200, 1e200} {
			for _, x := range []*mat.Dense{
				mat.NewDense(1, 1, []float64{2}),
				mat.NewDense(3, 3, []float64{1, 1, 1, 1, 1, 1, 1, 1, 1}),
				mat.NewDense(3, 4, []float64{0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0}),
				mat.NewDense(3, 3, []float64{1, 0, 0, 0, 2, 0, 0, 0, 3}),
			} {
				x.Scale(scale, x)
				if got := reconstructionError(t, must(fit(t, x, x.RawMatrix().Rows, 0)), x); !(got < 1e-6) {
					t.Errorf("%s of %v: error %v", name, x.RawMatrix().Data, got)
				}
			}
		}
		model := must(fit(t, mat.NewDense(30, 30, nil), 2, 0))
		if mat.Norm(model.Basis(), 2) != 0 || model.Report().RelativeError != 0 {
			t.Errorf("%s of zeros: %+v", name, model.Report())
		}
	}
}

func TestParallelColumnsAreMerged(t *testing.T) {
	x := mat.NewDense(2, 5, []float64{0.1, 0, 0.3, 1, 0, 0.7, 0, 2.1, 1, 4})
	p := must(newProblem(x, 1, false))
	if _, n := p.x.Dims(); n != 3 || p.group[0] != p.group[2] || p.group[1] != -1 {
		t.Errorf("%d merged columns, groups %v", n, p.group)
	}
}

func TestWorkersDoNotChangeTheModel(t *testing.T) {
	x := textLike(2*gramPartRows+5, 3000, 4)
	for name, fit := range fitters {
		one, many := must(fit(t, x, 4, 1)), must(fit(t, x, 4, 5))
		if !mat.Equal(one.Basis(), many.Basis()) || one.Report() != many.Report() {
			t.Errorf("%s differs between 1 and 5 workers", name)
		}
	}
}

func TestCancellation(t *testing.T) {
	x := textLike(200, 500, 10)
	for name, fit := range map[string]func(context.Context, func(int, int)) error{
		"SVD": func(ctx context.Context, progress func(int, int)) error {
			return errorOf(SVD(ctx, x, 5, SVDSettings{Progress: progress}))
		},
		"NMF": func(ctx context.Context, progress func(int, int)) error {
			return errorOf(NMF(ctx, x, 5, NMFSettings{Progress: progress}))
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		for range 2 { // in mid-run, then before the start
			if err := fit(ctx, func(int, int) { calls++; cancel() }); !errors.Is(err, context.Canceled) || calls != 1 {
				t.Errorf("%s: error %v after %d iterations", name, err, calls)
			}
		}
		cancel()
	}
}

func largeSparse() *sparse.Matrix {
	rng := rand.New(rand.NewPCG(1, 1))
	return randomSparse(100_000, 50_000, 10, func() int { return rng.IntN(50_000) })
}

// All that is ever allocated bounds the peak. The dense form would take 40 GB.
func TestLargeSparseMatrixFitsInAGigabyte(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	x := largeSparse()
	// Further iterations reuse the memory of the first.
	for name, fit := range map[string]func() (*Model, error){
		"SVD": func() (*Model, error) { return SVD(t.Context(), x, 100, SVDSettings{MaxIterations: 1}) },
		"NMF": func() (*Model, error) { return NMF(t.Context(), x, 100, NMFSettings{Start: Random, MaxIterations: 1}) },
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		model := must(fit())
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; megabytes > 600 || model.K() != 100 {
			t.Errorf("%s allocated %d MB for K = %d", name, megabytes, model.K())
		}
	}
}
