package learn_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/learntest"
)

// logisticData draws labels whose log odds are 2·x[0] − x[1] + 1.
func logisticData(n, dim int) (rows [][]float64, ys []bool) {
	r := rand.New(rand.NewPCG(5, 5))
	for range n {
		row := make([]float64, dim)
		for j := range row {
			row[j] = r.NormFloat64()
		}
		rows, ys = append(rows, row), append(ys, r.Float64() < 1/(1+math.Exp(-2*row[0]+row[1]-1)))
	}
	return rows, ys
}

func TestLogisticGradientVanishes(t *testing.T) {
	rows, ys := logisticData(400, 6)
	for _, row := range rows { // badly scaled, and one column repeated
		row[2], row[3], row[4] = 100+row[2], 50*row[3], row[0]
	}
	for _, s := range []learn.LogisticSettings{{C: 0.03}, {C: 1, Balanced: true}, {C: 1000}} {
		s.Tolerance = 1e-9
		m := must(learn.TrainLogistic(t.Context(), rows, ys, s))
		gradient := append(floats.ScaleTo(make([]float64, 6), 1/s.C, m.Weights), 0)
		for i, row := range rows {
			residual := m.Probability(row)
			if ys[i] {
				residual--
			}
			if ys[i] && s.Balanced {
				residual *= 1/positiveShare(ys) - 1
			}
			floats.AddScaled(gradient, residual, append(row, 1))
		}
		if norm := floats.Norm(gradient, 2); norm > 1e-4 || m.Stop == learn.IterationLimit {
			t.Errorf("C %v: the gradient has length %v after %d steps (%v)", s.C, norm, m.Iterations, m.Stop)
		}
	}
	if m := must(learn.TrainLogistic(t.Context(), rows, ys, learn.LogisticSettings{MaxIterations: 1})); m.Stop != learn.IterationLimit {
		t.Errorf("after one step the stop is %v", m.Stop)
	}
}

func TestLearnersKeepTheContract(t *testing.T) {
	rows, ys := logisticData(80, 3)
	logistic := learn.LogisticSettings{}
	for name, l := range map[string]learn.Learner[[]float64]{
		"logistic":   logistic,
		"Map":        learn.Map(logistic, func(x []float64) []float64 { return x[:1] }),
		"MapPartial": learn.MapPartial(logistic, func(x []float64) ([]float64, bool) { return x, x[2] > 0 }),
	} {
		if err := learntest.Check(t.Context(), l, rows, ys); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStandardize(t *testing.T) {
	rows, _ := logisticData(100, 2)
	for _, row := range rows {
		row[0], row[1] = 1e6+3*row[0], 0.1
	}
	s := must(learn.Standardize(rows, 5))
	var column []float64
	for _, row := range rows {
		column = append(column, s.Append(nil, row)[0])
	}
	mean, deviation := stat.PopMeanStdDev(column, nil)
	near(t, "mean", mean, 0, 1e-9)
	near(t, "deviation", deviation, 1, 1e-9)
	if got := s.Append(nil, []float64{0, 7}); got[0] != -5 || got[1] != 0 {
		t.Errorf("an outlier and a constant column give %v, want [-5 0]", got)
	}
	if got := s.Append(nil, []float64{math.Inf(1), math.NaN()}); !math.IsNaN(got[0]) || !math.IsNaN(got[1]) {
		t.Errorf("values that are not finite give %v, want NaN", got)
	}
}

func BenchmarkTrainLogistic(b *testing.B) {
	rows, ys := logisticData(4000, 136)
	for b.Loop() {
		must(learn.TrainLogistic(b.Context(), rows, ys, learn.LogisticSettings{C: 0.03}))
	}
}
