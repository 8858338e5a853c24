package feature_test

import (
	"strings"
	"testing"
)

const (
	newsA = "The regional carrier said on Tuesday that it would cut 1,200 jobs and close two of its three maintenance bases by the end of next year."
	newsB = "Two maintenance bases will shut and about 1,200 workers will lose their jobs before next year is out, the struggling airline announced."
)

func BenchmarkPrepare(b *testing.B) {
	e, s := standard(b), analyze(b, newsA)
	b.ReportAllocs()
	for b.Loop() {
		e.Prepare(s)
	}
}

func BenchmarkFeatures(b *testing.B) {
	for _, c := range []struct{ name, a, b string }{
		{"news", newsA, newsB},
		{"2000 tokens", strings.Repeat(newsA+" ", 75), strings.Repeat(newsB+" ", 80)},
		{"2000 unrelated tokens", strings.Repeat(newsA+" ", 75), strings.Repeat("Fresh basil gives homemade tomato soup a sweet smell. ", 200)},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := standard(b)
			x, y := e.Prepare(analyze(b, c.a)), e.Prepare(analyze(b, c.b))
			var row []float64
			b.ReportAllocs()
			for b.Loop() {
				row = e.Append(row[:0], e.Pair(x, y))
			}
		})
	}
}
