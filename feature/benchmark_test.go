package feature_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	newsA = "The regional carrier said on Tuesday that it would cut 1,200 jobs and close two of its three maintenance bases by the end of next year."
	newsB = "Two maintenance bases will shut and about 1,200 workers will lose their jobs before next year is out, the struggling airline announced."
)

// longWords returns 2,000 words of 98 letters that differ only in their last six.
func longWords(ending string) string {
	var words []string
	for i := range 2000 {
		words = append(words, fmt.Sprintf("%s%c%c%c%s", strings.Repeat("ab", 46), 'a'+i%26, 'a'+i/26%26, 'a'+i/26/26, ending))
	}
	return strings.Join(words, " ")
}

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
		{"2000 long words", longWords("klm"), longWords("nop")},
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
