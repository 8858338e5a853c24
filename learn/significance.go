package learn

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// TTest is the result of [PairedTTest].
type TTest struct {
	Difference float64 // the mean of a − b
	T          float64 // infinite if every pair differs by the same non-zero amount
	P          float64 // two-sided
}

// PairedTTest asks whether two systems differ, given a measurement of each on
// the same folds. With n differences d, t = mean(d)·√n / deviation(d) has n − 1
// degrees of freedom. Folds share training items, so P is optimistic, and more
// so with repeats (Dietterich 1998); on one test set prefer [McNemar].
func PairedTTest(a, b []float64) (TTest, error) {
	if len(a) != len(b) || len(a) < 2 {
		return TTest{}, fmt.Errorf("learn: a paired t-test needs two lists of one length, at least 2; got %d and %d", len(a), len(b))
	}
	differences := make([]float64, len(a))
	for i := range a {
		if differences[i] = a[i] - b[i]; !finite(differences[i]) {
			return TTest{}, fmt.Errorf("learn: pair %d of the t-test is %v and %v", i, a[i], b[i])
		}
	}
	d, n := Summarize(differences), float64(len(a))
	if !finite(d.Deviation) {
		return TTest{}, fmt.Errorf("learn: the values are too large for a t-test (deviation %v)", d.Deviation)
	}
	if d.Mean == 0 {
		return TTest{P: 1}, nil
	}
	t := d.Mean * math.Sqrt(n) / d.Deviation
	return TTest{Difference: d.Mean, T: t, P: mathext.RegIncBeta((n-1)/2, 0.5, (n-1)/(n-1+t*t))}, nil
}

// McNemarTest is the result of [McNemar].
type McNemarTest struct {
	OnlyA, OnlyB int     // items that only this system gets right
	P            float64 // two-sided
}

// McNemar asks whether the predictions a and b differ in accuracy on the same
// items. It is the exact test: if they do not, OnlyA is binomial with
// OnlyA + OnlyB trials and chance one half.
func McNemar(a, b, ys []bool) (McNemarTest, error) {
	if len(a) != len(ys) || len(b) != len(ys) {
		return McNemarTest{}, fmt.Errorf("learn: %d and %d predictions but %d labels", len(a), len(b), len(ys))
	}
	test := McNemarTest{P: 1}
	for i, y := range ys {
		switch a[i] {
		case b[i]:
		case y:
			test.OnlyA++
		default:
			test.OnlyB++
		}
	}
	if fewer, more := min(test.OnlyA, test.OnlyB), max(test.OnlyA, test.OnlyB); more > fewer {
		test.P = min(1, 2*mathext.RegIncBeta(float64(more), float64(fewer+1), 0.5))
	}
	return test, nil
}

// BootstrapSettings controls [Bootstrap].
type BootstrapSettings struct {
	Resamples  int     // 2000 by default
	Confidence float64 // 0.95 by default
	Seed       uint64
}

// Interval is a confidence interval.
type Interval struct{ Low, High float64 }

// ProportionInterval returns Wilson's (1927) 95% interval for the share of successes in
// some trials. Unlike a bootstrap's, it has a width even if all the trials succeeded:
//
//	(k + z²/2 ± z·√(k(n−k)/n + z²/4)) / (n + z²)
func ProportionInterval(successes, trials int) (Interval, error) {
	const z = 1.959963984540054 // The normal distribution's 97.5th percentile.
	if trials < 1 || successes < 0 || successes > trials {
		return Interval{}, fmt.Errorf("learn: %d successes in %d trials", successes, trials)
	}
	k, n := float64(successes), float64(trials)
	centre, half := k+z*z/2, z*math.Sqrt(k*(n-k)/n+z*z/4)
	return Interval{Low: max(0, (centre-half)/(n+z*z)), High: min(1, (centre+half)/(n+z*z))}, nil
}

// Bootstrap returns a percentile interval (Efron 1979) for a statistic of n
// items. Each call of statistic gets n item numbers drawn with replacement, in
// a slice that it must not keep. For a paired comparison, return the
// difference between two systems on that sample.
func Bootstrap(n int, statistic func(sample []int) float64, s BootstrapSettings) (Interval, error) {
	resamples, confidence := cmp.Or(s.Resamples, 2000), cmp.Or(s.Confidence, 0.95)
	switch {
	case n < 1:
		return Interval{}, fmt.Errorf("learn: cannot resample %d items", n)
	case resamples < 0:
		return Interval{}, fmt.Errorf("learn: Resamples is %d; it must be positive", resamples)
	case !(confidence > 0 && confidence < 1):
		return Interval{}, fmt.Errorf("learn: Confidence is %v; it must be between 0 and 1", confidence)
	}
	random := rand.New(rand.NewPCG(s.Seed, 0))
	sample, values := make([]int, n), make([]float64, resamples)
	for r := range values {
		for k := range sample {
			sample[k] = random.IntN(n)
		}
		if values[r] = statistic(sample); !finite(values[r]) {
			return Interval{}, fmt.Errorf("learn: the statistic of resample %d is %v", r, values[r])
		}
	}
	slices.Sort(values)
	tail := int(float64(resamples-1) * (1 - confidence) / 2)
	return Interval{Low: values[tail], High: values[resamples-1-tail]}, nil
}
