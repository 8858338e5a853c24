package learn_test

import (
	"testing"

	"github.com/paraphrase/paraphrase/learn"
)

func TestPlattRecoversTheTrueSigmoidAtAnyScale(t *testing.T) {
	rows, ys := logisticData(20000, 2)
	for _, scale := range []float64{1e-9, 1, 1e9} {
		scores, probabilities := make([]float64, len(rows)), make([]float64, len(rows))
		for i, x := range rows {
			scores[i] = scale * (2*x[0] - x[1])
		}
		p := must(learn.FitPlatt(scores, ys))
		near(t, "slope", p.Slope*scale, 1, 0.05)
		near(t, "intercept", p.Intercept, 1, 0.05)
		for i, s := range scores {
			probabilities[i] = p.Probability(s)
		}
		near(t, "calibration error", must(learn.MeasureReliability(probabilities, ys, 10)).Error, 0, 0.015)
	}
}

func TestPlattOnDegenerateScores(t *testing.T) {
	ys := []bool{true, true, true, false}
	separable := must(learn.FitPlatt([]float64{1, 1, 1, -1}, ys))
	near(t, "smoothed positive", separable.Probability(1), 4.0/5, 1e-6)
	near(t, "smoothed negative", separable.Probability(-1), 1.0/3, 1e-6)
	for _, useless := range [][]float64{{2, 2, 2, 2}, {-1, -1, -1, 1}} {
		p := must(learn.FitPlatt(useless, ys))
		near(t, "slope", p.Slope, 0, 0)
		near(t, "base rate", p.Probability(0), (3*4.0/5+1.0/3)/4, 1e-12)
	}
	near(t, "far below", separable.Probability(-1e300), 0, 0)
	near(t, "far above", separable.Probability(1e300), 1, 0)
}

func TestReliability(t *testing.T) {
	r := must(learn.MeasureReliability([]float64{0, 0.25, 0.75, 1}, []bool{false, true, true, true}, 3))
	near(t, "error", r.Error, (0.375*2+0.125*2)/4, 1e-15)
	low, middle, high := r.Bins[0], r.Bins[1], r.Bins[2]
	if low.Predicted != 0.125 || low.Observed != 0.5 || middle != (learn.Bin{Low: 1.0 / 3, High: 2.0 / 3}) || high.Count != 2 {
		t.Errorf("got %+v", r.Bins)
	}
}
