package factorize

import (
	"testing"

	"github.com/paraphrase/paraphrase/sparse"
)

// The benchmarks use one worker and K = 100. Package tfkld has the same ones on
// a real corpus.
var benchmarkMatrices = map[string]func() *sparse.Matrix{
	"text":  func() *sparse.Matrix { return textLike(10_000, 200_000, 50) },
	"large": largeSparse,
}

func benchmarkFit(b *testing.B, fit func(b *testing.B, x *sparse.Matrix) (*Model, error)) {
	for name, build := range benchmarkMatrices {
		b.Run(name, func(b *testing.B) {
			x := build()
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(must(fit(b, x)).Report().RelativeError, "error")
			}
		})
	}
}

func BenchmarkSVD(b *testing.B) {
	benchmarkFit(b, func(b *testing.B, x *sparse.Matrix) (*Model, error) {
		return SVD(b.Context(), x, 100, SVDSettings{Workers: 1})
	})
}

func BenchmarkNMF(b *testing.B) {
	benchmarkFit(b, func(b *testing.B, x *sparse.Matrix) (*Model, error) {
		return NMF(b.Context(), x, 100, NMFSettings{Workers: 1, MaxIterations: 20})
	})
}

func BenchmarkProjectRow(b *testing.B) {
	x := textLike(2000, 20_000, 50)
	for name, model := range map[string]*Model{
		"SVD": must(SVD(b.Context(), x, 100, SVDSettings{})),
		"NMF": must(NMF(b.Context(), x, 100, NMFSettings{MaxIterations: 20})),
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(model.ProjectRow(x.Row(i % 2000)))
			}
		})
	}
}
