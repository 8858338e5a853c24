package learn_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[V any](_ V, err error) error { return err }

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// tiedScores returns few distinct scores, with both classes present.
func tiedScores(r *rand.Rand) (scores []float64, ys []bool) {
	for i := range 2 + r.IntN(30) {
		scores, ys = append(scores, float64(r.IntN(7))), append(ys, i == 0 || i > 1 && r.IntN(2) == 0)
	}
	return scores, ys
}

func TestF1DescribesThePositiveClass(t *testing.T) {
	gold := []bool{true, true, true, false}
	got := must(learn.Evaluate([]float64{1, 1, 1, 1}, gold, 0.5))
	want := learn.Metrics{TruePositives: 3, FalsePositives: 1, Accuracy: 0.75, Precision: 0.75, Recall: 1, F1: 6.0 / 7, AUC: 0.5}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	got = must(learn.Evaluate([]float64{0, 0}, []bool{false, false}, 0.5))
	if want := (learn.Metrics{TrueNegatives: 2, Accuracy: 1, AUC: 0.5}); got != want {
		t.Errorf("without positives got %+v, want %+v", got, want)
	}
}

func TestAUCCountsOrderedPairs(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		scores, ys := tiedScores(r)
		var wins, pairs float64
		for i, a := range scores {
			for j, b := range scores {
				if ys[i] && !ys[j] {
					wins += max(0, min(1, a-b+0.5))
					pairs++
				}
			}
		}
		near(t, "AUC", must(learn.Evaluate(scores, ys, 0)).AUC, wins/pairs, 1e-12)
	}
}

func TestThresholdsAgreeWithExhaustiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		scores, ys := tiedScores(r)
		const target = 0.6
		var accuracy, recall float64
		for threshold := range 8 {
			m := must(learn.Evaluate(scores, ys, float64(threshold)))
			if accuracy = max(accuracy, m.Accuracy); m.Precision >= target {
				recall = max(recall, m.Recall)
			}
		}
		accurate := must(learn.ThresholdForAccuracy(scores, ys))
		precise, err := learn.ThresholdForPrecision(scores, ys, target)
		if accurate.Accuracy != accuracy || precise.Recall != recall || (err != nil) != (recall == 0) {
			t.Fatalf("got %+v and %+v (%v), want accuracy %v and recall %v", accurate, precise, err, accuracy, recall)
		}
		for _, p := range append(must(learn.PrecisionRecallCurve(scores, ys)), accurate) {
			if m := must(learn.Evaluate(scores, ys, p.Threshold)); p.Precision != m.Precision || p.Recall != m.Recall || p.Accuracy != m.Accuracy {
				t.Fatalf("the point %+v really gives %+v", p, m)
			}
		}
	}
}

func TestThresholdSeparatesNeighbouringFloats(t *testing.T) {
	for _, low := range []float64{0, 1, math.Nextafter(1, 2), -math.MaxFloat64} {
		high := math.Nextafter(low, 2)
		if p := must(learn.ThresholdForAccuracy([]float64{low, high}, []bool{false, true})); p.Threshold != high {
			t.Errorf("between %v and %v the threshold is %v", low, high, p.Threshold)
		}
	}
}

// The expected values are SciPy's ttest_rel and binomtest.
func TestSignificance(t *testing.T) {
	test := must(learn.PairedTTest([]float64{0.77, 0.79, 0.75, 0.80, 0.78}, []float64{0.75, 0.78, 0.76, 0.76, 0.75}))
	near(t, "t", test.T, 2.09245749739, 1e-9)
	near(t, "p", test.P, 0.104539999778, 1e-9)
	near(t, "p of equal lists", must(learn.PairedTTest([]float64{1, 2}, []float64{1, 2})).P, 1, 0)
	near(t, "p of a constant gain", must(learn.PairedTTest([]float64{2, 3}, []float64{1, 2})).P, 0, 0)

	for _, c := range []struct {
		OnlyA, OnlyB int
		P            float64
	}{{0, 0, 1}, {4, 4, 1}, {0, 5, 0.0625}, {25, 12, 0.0470310274395}, {4900, 5100, 0.0465855277049}} {
		a, b, ys := []bool{true, false}, []bool{true, false}, []bool{true, true}
		for i := range c.OnlyA + c.OnlyB {
			a, b, ys = append(a, i >= c.OnlyA), append(b, i < c.OnlyA), append(ys, false)
		}
		if got := must(learn.McNemar(a, b, ys)); got.OnlyA != c.OnlyA || got.OnlyB != c.OnlyB || math.Abs(got.P-c.P) > 1e-9 {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
}

func TestBootstrapApproachesTheNormalInterval(t *testing.T) {
	const n, right = 1000, 750
	got := must(learn.Bootstrap(n, func(sample []int) (accuracy float64) {
		for _, i := range sample {
			if i < right {
				accuracy += 1.0 / n
			}
		}
		return accuracy
	}, learn.BootstrapSettings{}))
	margin := 1.96 * math.Sqrt(0.75*0.25/n)
	near(t, "Low", got.Low, 0.75-margin, 0.003)
	near(t, "High", got.High, 0.75+margin, 0.003)
}

func TestBadInputIsNamed(t *testing.T) {
	ys, nan := []bool{true, false}, math.NaN()
	ctx, rows := t.Context(), [][]float64{{1}, {2}}
	for want, err := range map[string]error{
		"1 scores but 2 labels":      failure(learn.Evaluate([]float64{1}, ys, 0)),
		"no scores":                  failure(learn.Evaluate(nil, nil, 0)),
		"threshold is NaN":           failure(learn.Evaluate([]float64{1, 2}, ys, nan)),
		"item 1 is NaN":              failure(learn.FitPlatt([]float64{1, nan}, ys)),
		"all 2 labels are positive":  failure(learn.FitPlatt([]float64{1, 2}, []bool{true, true})),
		"too large to calibrate":     failure(learn.FitPlatt([]float64{1e200, -1e200}, ys)),
		"the highest is 0.5":         failure(learn.ThresholdForPrecision([]float64{1, 2}, ys, 0.9)),
		"target precision is 90":     failure(learn.ThresholdForPrecision([]float64{1, 2}, ys, 90)),
		"probability of item 1 is 2": failure(learn.MeasureReliability([]float64{1, 2}, ys, 10)),
		"0 bins":                     failure(learn.MeasureReliability([]float64{1, 0}, ys, 0)),
		"got 1 and 1":                failure(learn.PairedTTest([]float64{1}, []float64{2})),
		"2 and 0 predictions":        failure(learn.McNemar(ys, nil, ys)),
		"Confidence is 95":           failure(learn.Bootstrap(3, nil, learn.BootstrapSettings{Confidence: 95})),
		"resample 0 is NaN":          failure(learn.Bootstrap(3, func([]int) float64 { return nan }, learn.BootstrapSettings{})),
		"2 items are too few":        failure(learn.Folds(ys, learn.FoldSettings{})),
		"1 groups are too few":       failure(learn.Folds(ys, learn.FoldSettings{Folds: 2, Groups: []int{7, 7}})),
		"1 entries in Groups":        failure(learn.Folds(ys, learn.FoldSettings{Groups: []int{7}})),
		"Folds is 1":                 failure(learn.Folds(ys, learn.FoldSettings{Folds: 1})),
		"fold 1 of 2":                failure(learn.OutOfFold(ctx, learn.LogisticSettings{}, rows, ys, learn.FoldSettings{Folds: 2})),
		"row 1 has 0 features":       failure(learn.Standardize([][]float64{{1}, {}}, 0)),
		"feature 0 of row 1 is NaN":  failure(learn.TrainLogistic(ctx, [][]float64{{1}, {nan}}, ys, learn.LogisticSettings{})),
		"too large for logistic":     failure(learn.TrainLogistic(ctx, [][]float64{{1}, {1e200}}, ys, learn.LogisticSettings{})),
		"C (-1)":                     failure(learn.TrainLogistic(ctx, rows, ys, learn.LogisticSettings{C: -1})),
		"item 0 is NaN":              failure(learn.Scores(ctx, &learn.Logistic{Weights: []float64{1, 2}}, rows, 0)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// The values are the roots of (k/n − p)² = z²·p(1−p)/n.
func TestProportionInterval(t *testing.T) {
	for _, c := range []struct {
		successes, trials int
		low, high         float64
	}{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		got, err := learn.ProportionInterval(c.successes, c.trials)
		if err != nil || math.Abs(got.Low-c.low) > 1e-4 || math.Abs(got.High-c.high) > 1e-4 {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}
