package factorize

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/learn"
)

func TestSVDAgreesWithGonum(t *testing.T) {
	signed := randomDense(3, 40, 60, 1)
	signed.Apply(func(_, _ int, v float64) float64 { return v - 0.5 }, signed)
	graded := randomDense(4, 50, 30, 1)
	graded.Apply(func(_, j int, v float64) float64 { return v * math.Pow(0.3, float64(j)) }, graded)
	for name, x := range map[string]mat.Matrix{
		"tall": randomDense(1, 70, 33, 1), "wide": randomDense(2, 33, 70, 0.3), "signed": signed, "graded": graded,
		"small": randomDense(5, 7, 9, 1), "text": textLike(60, 400, 8), "transposed": textLike(60, 400, 8).T(),
		"banded": mat.NewDiagDense(8, []float64{1, 8, 2, 7, 3, 6, 4, 5}),
	} {
		t.Run(name, func(t *testing.T) {
			const k = 6
			model := must(SVD(t.Context(), x, k, SVDSettings{Tolerance: 1e-15, MaxIterations: 300}))
			var full mat.SVD
			if !full.Factorize(x, mat.SVDThin) {
				t.Fatal("gonum failed")
			}
			want := full.Values(nil)
			if got := model.SingularValues(); !floats.EqualApprox(got, want[:k], 1e-10) {
				t.Errorf("singular values %v, want %v", got, want[:k])
			}
			var v, cosines mat.Dense
			full.VTo(&v)
			cosines.Mul(model.Basis(), &v)
			for i := range k {
				if c := math.Abs(cosines.At(i, i)); math.Abs(c-1) > 1e-9 {
					t.Errorf("vector %d has cosine %v with gonum's", i, c)
				}
			}
			best := floats.Norm(want[k:], 2) / floats.Norm(want, 2)
			for _, got := range []float64{model.Report().RelativeError, reconstructionError(t, model, x)} {
				if math.Abs(got-best) > 1e-9 {
					t.Errorf("error %v, want %v", got, best)
				}
			}
		})
	}
}

func TestSVDDefaultsAreNearTheBest(t *testing.T) {
	x := textLike(300, 900, 12)
	var full mat.SVD
	full.Factorize(x, mat.SVDNone)
	values := full.Values(nil)
	best := floats.Norm(values[20:], 2) / floats.Norm(values, 2)
	if report := must(SVD(t.Context(), x, 20, SVDSettings{})).Report(); report.RelativeError > 1.002*best || report.Stop != learn.Converged {
		t.Errorf("got %+v; the best error is %v", report, best)
	}
}

func TestSVDBeyondTheRankGivesZeros(t *testing.T) {
	for _, x := range []mat.Matrix{planted(1, 40, 50, 3), planted(1, 50, 40, 3)} {
		model := must(SVD(t.Context(), x, 5, SVDSettings{}))
		if values := model.SingularValues(); values[2] == 0 || values[3] != 0 || values[4] != 0 {
			t.Errorf("singular values %v, want three that are not zero", values)
		}
		if got := reconstructionError(t, model, x); !(got < 1e-12) {
			t.Errorf("error %v", got)
		}
	}
}

func TestTruncateKeepsTheLeadingCodes(t *testing.T) {
	x := textLike(60, 200, 8)
	model := must(SVD(t.Context(), x, 12, SVDSettings{}))
	got, want := must(must(model.Truncate(5)).ProjectRow(x.Row(3))), must(model.ProjectRow(x.Row(3)))[:5]
	if !floats.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := model.Truncate(13); err == nil {
		t.Error("a basis of 12 was cut to 13")
	}
	if _, err := must(NMF(t.Context(), x, 3, NMFSettings{})).Truncate(2); err == nil {
		t.Error("NMF was truncated")
	}
}
