package factorize

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/learn"
)

var nmfVariants = map[string]NMFSettings{
	"descent":               {},
	"descent random":        {Start: Random},
	"multiplicative":        {Solver: Multiplicative},
	"multiplicative random": {Solver: Multiplicative, Start: Random},
}

func TestNMFLossNeverRises(t *testing.T) {
	for name, s := range nmfVariants {
		t.Run(name, func(t *testing.T) {
			p, work := must(newProblem(textLike(80, 300, 10), 9, true)), pool{t.Context(), 1}
			w, h, err := p.start(work, 9, s)
			if err != nil {
				t.Fatal(err)
			}
			measure := func() float64 {
				var residual mat.Dense
				residual.Mul(w.dense(), h.dense().T())
				residual.Sub(&residual, p.x)
				return mat.Norm(&residual, 2) / mat.Norm(p.x, 2)
			}
			first := measure()
			last := first
			s.MaxIterations, s.Tolerance = 40, 1e-12
			s.Progress = func(done, _ int) {
				now := measure()
				if !(now <= last+1e-14) {
					t.Errorf("iteration %d raised the error from %v to %v", done, last, now)
				}
				last = now
			}
			report := must(p.alternate(work, w, h, s))
			if math.Abs(report.RelativeError-last) > 1e-12 || last > 0.99*first {
				t.Errorf("reported %v; measured %v, from %v", report.RelativeError, last, first)
			}
			if report.Stop != learn.IterationLimit || report.Iterations != 40 {
				t.Errorf("got %+v, want the iteration limit", report)
			}
		})
	}
}

func TestNMFRecoversAPlantedFactorization(t *testing.T) {
	const k = 5
	x, want := planted(1, 80, 60, k), randomDense(2, k, 60, 0.4)
	for name, s := range nmfVariants {
		t.Run(name, func(t *testing.T) {
			s.MaxIterations = 2000
			model := must(NMF(t.Context(), x, k, s))
			limit := 1e-6
			if s.Solver == Multiplicative {
				limit = 1e-2
			}
			if got := reconstructionError(t, model, x); !(got < limit) {
				t.Errorf("error %v after %+v", got, model.Report())
			}
			var cosines mat.Dense
			cosines.Mul(want, model.Basis().T())
			for i := range k {
				if c := floats.Max(cosines.RawRowView(i)) / floats.Norm(want.RawRowView(i), 2); math.Abs(c-1) > limit {
					t.Errorf("planted row %d is matched with cosine %v", i, c)
				}
			}
		})
	}
}

// The merged problem's error must be that of the matrix as given.
func TestNMFReportsTheErrorOfTheUnmergedMatrix(t *testing.T) {
	x := textLike(60, 2000, 10)
	model := must(NMF(t.Context(), x, 7, NMFSettings{Tolerance: 1e-13, MaxIterations: 2000}))
	if got, want := model.Report().RelativeError, reconstructionError(t, model, x); math.Abs(got-want) > 1e-9 {
		t.Errorf("reported %v, measured %v", got, want)
	}
	if model.Report().Stop != learn.Converged || mat.Min(model.Basis()) < 0 {
		t.Errorf("got %+v and a least entry of %v", model.Report(), mat.Min(model.Basis()))
	}
}
