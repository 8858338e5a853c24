package svm_test

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/svm"
)

// thirds labels rows by their first feature.
func thirds(rows [][]float64) []string {
	labels := make([]string, len(rows))
	for i, row := range rows {
		labels[i] = [...]string{"low", "middle", "high"}[int(max(0, min(2, row[0]+1.5)))]
	}
	return labels
}

func TestOneAgainstAllEqualsSeparateModels(t *testing.T) {
	all, _ := denseData(250, 3)
	rows, fresh := all[:200], all[200:]
	labels := thirds(rows)
	var calls atomic.Int64
	k := kernel.Func[[]float64](func(a, b []float64) float64 { calls.Add(1); return gaussian(a, b) })
	s := svm.Settings{Balanced: true, Tolerance: 1e-8}
	m := must(svm.TrainOneAgainstAll(t.Context(), k, rows, labels, s))
	if distinct := int64(len(rows) * (len(rows) + 1) / 2); calls.Load() > distinct {
		t.Errorf("%d kernel calls for %d distinct values", calls.Load(), distinct)
	}
	s.CacheBytes = 50_000
	cramped := must(svm.TrainOneAgainstAll(t.Context(), k, rows, labels, s))
	for c, class := range m.Classes() {
		ys := make([]bool, len(rows))
		for i := range ys {
			ys[i] = labels[i] == class
		}
		separate := must(svm.Train(t.Context(), k, rows, ys, s))
		part, _ := m.Model(class)
		for _, x := range fresh {
			near(t, "shared score", m.Scores(x)[c], separate.Score(x), 1e-6)
			near(t, "score with a small cache", cramped.Scores(x)[c], separate.Score(x), 1e-6)
			near(t, "score of the part", part.Score(x), separate.Score(x), 1e-6)
		}
	}
	for want, x := range map[string][]float64{"low": {-1.2, 0, 0}, "middle": {0, 0, 0}, "high": {1.2, 0, 0}} {
		if got := must(m.Predict(x)); got != want {
			t.Errorf("%v is %q, want %q", x, got, want)
		}
	}
	if class, err := m.Predict([]float64{math.NaN(), 0, 0}); err == nil {
		t.Errorf("a failing kernel predicts %q", class)
	}
	if _, ok := m.Model("other"); ok {
		t.Error("an unknown class has a model")
	}
}
