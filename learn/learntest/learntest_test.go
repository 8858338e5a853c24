package learntest_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/learntest"
)

type (
	classifier = learn.Classifier[float64]
	scorer     = learn.ClassifierFunc[float64]
	learner    = learn.LearnerFunc[float64]
)

// nearestMean scores a number by how much closer it is to the mean of the
// positive items than to that of the negative ones.
func nearestMean(ctx context.Context, xs []float64, ys []bool) (classifier, error) {
	if err := cmp.Or(ctx.Err(), learn.CheckLabels(len(xs), ys)); err != nil {
		return nil, err
	}
	classes := map[bool][]float64{}
	for i, x := range xs {
		classes[ys[i]] = append(classes[ys[i]], x)
	}
	positive, negative := learn.Summarize(classes[true]).Mean, learn.Summarize(classes[false]).Mean
	return scorer(func(x float64) float64 { return math.Abs(x-negative) - math.Abs(x-positive) }), nil
}

func ExampleCheck() {
	l := learn.LearnerFunc[float64](nearestMean)
	fmt.Println(learntest.Check(context.Background(), l, []float64{1, 2, 8, 9}, []bool{false, false, true, true}))
	// Output: <nil>
}

func TestBreachesAreFound(t *testing.T) {
	// distorted applies change to the scores of an honest fit.
	distorted := func(change func(score float64, xs []float64, ys []bool) float64) learner {
		return func(ctx context.Context, xs []float64, ys []bool) (classifier, error) {
			c, err := nearestMean(ctx, xs, ys)
			return scorer(func(x float64) float64 { return change(c.Score(x), xs, ys) }), err
		}
	}
	var fits, fitted atomic.Int64
	for want, l := range map[string]learner{
		"is NaN":              distorted(func(float64, []float64, []bool) float64 { return math.NaN() }),
		"0 of 2 positive":     distorted(func(s float64, _ []float64, _ []bool) float64 { return -s }),
		"reuses the training": distorted(func(s float64, xs []float64, _ []bool) float64 { return s * xs[0] }),
		"items reversed": distorted(func(s float64, _ []float64, ys []bool) float64 {
			return map[bool]float64{false: s, true: -s}[ys[0]]
		}),
		"a later fit": func(ctx context.Context, xs []float64, ys []bool) (classifier, error) {
			fits.Add(1)
			return distorted(func(s float64, _ []float64, _ []bool) float64 { return s * float64(fits.Load()) })(ctx, xs, ys)
		},
		"changed during Fit": func(ctx context.Context, xs []float64, ys []bool) (classifier, error) {
			if fitted.Add(1) == 1 { // just once, so that the other checks do not race
				slices.Sort(xs)
			}
			return nearestMean(ctx, xs, ys)
		},
		"context.Canceled": func(_ context.Context, xs []float64, ys []bool) (classifier, error) {
			return nearestMean(context.Background(), xs, ys)
		},
		"bad input: panic": func(ctx context.Context, xs []float64, ys []bool) (classifier, error) {
			return nearestMean(ctx, xs[:1+len(xs[1:])], ys)
		},
		"no error for no items": func(ctx context.Context, _ []float64, _ []bool) (classifier, error) {
			return nearestMean(ctx, []float64{0, 9}, []bool{false, true})
		},
	} {
		err := learntest.Check(t.Context(), l, []float64{2, 1, 8, 9}, []bool{false, false, true, true})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a breach with %q", err, want)
		}
	}
}
