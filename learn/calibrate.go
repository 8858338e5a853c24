package learn

import (
	"fmt"
	"math"
)

// Platt turns scores into probabilities: 1 / (1 + exp(−(Slope·score + Intercept))).
type Platt struct{ Slope, Intercept float64 }

// Probability returns the probability of the positive class. Derive a label
// from this value, not from the score's sign, or the two can disagree.
func (p Platt) Probability(score float64) float64 { return sigmoid(p.Slope*score + p.Intercept) }

// FitPlatt fits a sigmoid to held-out scores, such as those of [OutOfFold].
//
// It maximises the likelihood of Platt's (1999) smoothed targets, (P+1)/(P+2)
// for P positives and 1/(N+2) for N negatives, by Newton's method with
// backtracking (Lin, Lin and Weng 2007). The smoothing keeps the fit finite on
// small or separable samples. Unlike theirs, the slope is never negative:
// scores that rank no better than chance give the constant base rate.
func FitPlatt(scores []float64, ys []bool) (Platt, error) {
	if err := checkRanking(scores, ys); err != nil {
		return Platt{}, err
	}
	positives := float64(countTrue(ys))
	targets := make([]float64, len(ys))
	for i, y := range ys {
		targets[i] = 1 / (float64(len(ys)) - positives + 2)
		if y {
			targets[i] = (positives + 1) / (positives + 2)
		}
	}
	rate := Summarize(targets).Mean
	constant := Platt{Intercept: math.Log(rate / (1 - rate))}
	spread := Summarize(scores)
	if !finite(spread.Deviation) {
		return Platt{}, fmt.Errorf("learn: the scores are too large to calibrate (deviation %v)", spread.Deviation)
	}
	if spread.Deviation == 0 {
		return constant, nil
	}
	standard := make([]float64, len(scores))
	for i, s := range scores {
		standard[i] = (s - spread.Mean) / spread.Deviation
	}
	p := constant.refine(standard, targets)
	if p.Slope <= 0 {
		return constant, nil
	}
	slope := p.Slope / spread.Deviation
	return Platt{Slope: slope, Intercept: p.Intercept - slope*spread.Mean}, nil
}

// refine takes Newton steps from p until the loss stops falling.
func (p Platt) refine(scores, targets []float64) Platt {
	const maxSteps, ridge = 100, 1e-12
	loss := p.loss(scores, targets)
	for range maxSteps {
		gradSlope, gradIntercept, hSlope, hBoth, hIntercept := 0.0, 0.0, ridge, 0.0, ridge
		for i, s := range scores {
			q := p.Probability(s)
			residual, curvature := q-targets[i], q*(1-q)
			gradSlope, gradIntercept = gradSlope+residual*s, gradIntercept+residual
			hSlope, hBoth, hIntercept = hSlope+curvature*s*s, hBoth+curvature*s, hIntercept+curvature
		}
		det := hSlope*hIntercept - hBoth*hBoth
		dSlope := (hBoth*gradIntercept - hIntercept*gradSlope) / det
		dIntercept := (hBoth*gradSlope - hSlope*gradIntercept) / det
		descent := gradSlope*dSlope + gradIntercept*dIntercept
		for step := 1.0; ; step /= 2 {
			if step < minStep {
				return p
			}
			next := Platt{p.Slope + step*dSlope, p.Intercept + step*dIntercept}
			if l := next.loss(scores, targets); l < loss+armijo*step*descent {
				p, loss = next, l
				break
			}
		}
	}
	return p
}

func (p Platt) loss(scores, targets []float64) float64 {
	var sum float64
	for i, s := range scores {
		z := p.Slope*s + p.Intercept
		sum += softplus(z) - targets[i]*z
	}
	return sum
}

// A line search accepts a step that gains this share of the predicted descent,
// and gives up below minStep.
const armijo, minStep = 1e-4, 1e-10

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// softplus returns log(1 + exp(z)) without overflow.
func softplus(z float64) float64 { return max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) }

// Bin is one bar of a reliability diagram: the items whose probability is at
// least Low and below High (or is 1, in the last bin).
type Bin struct {
	Low, High float64
	Count     int
	Predicted float64 // their mean probability; 0 if there are none
	Observed  float64 // the share of them that is positive; 0 if there are none
}

// Reliability says how well probabilities match observed frequencies.
type Reliability struct {
	Bins []Bin
	// Error is the expected calibration error (Naeini et al. 2015): the mean
	// of |Predicted − Observed| over the bins, weighted by Count.
	Error float64
}

// MeasureReliability sorts probabilities of the positive class into bins of
// equal width. Ten bins are usual.
func MeasureReliability(probabilities []float64, ys []bool, bins int) (Reliability, error) {
	if err := checkScores(probabilities, ys); err != nil {
		return Reliability{}, err
	}
	if bins < 1 {
		return Reliability{}, fmt.Errorf("learn: %d bins; there must be at least one", bins)
	}
	r := Reliability{Bins: make([]Bin, bins)}
	for i, p := range probabilities {
		if p < 0 || p > 1 {
			return Reliability{}, fmt.Errorf("learn: the probability of item %d is %v", i, p)
		}
		bin := &r.Bins[min(int(p*float64(bins)), bins-1)]
		bin.Count++
		bin.Predicted += p
		if ys[i] {
			bin.Observed++
		}
	}
	for b := range r.Bins {
		bin := &r.Bins[b]
		bin.Low, bin.High = fraction(b, bins), fraction(b+1, bins)
		r.Error += math.Abs(bin.Predicted-bin.Observed) / float64(len(ys))
		bin.Predicted /= float64(max(bin.Count, 1))
		bin.Observed /= float64(max(bin.Count, 1))
	}
	return r, nil
}
