package learn

import (
	"errors"
	"fmt"
	"math"
)

// Standardizer gives features a common scale: feature j becomes
// (x[j] − Mean[j]) · Scale[j], kept within ±Clip unless Clip is 0.
type Standardizer struct {
	Mean, Scale []float64
	Clip        float64
}

// Standardize returns the Standardizer that gives each column of rows mean 0
// and variance 1. A constant column gets scale 0: nothing can be learned about
// it, so new values of it must not sway a model. Clipping, at about 5, limits
// the pull of outliers.
func Standardize(rows [][]float64, clip float64) (Standardizer, error) {
	if !(clip >= 0 && finite(clip)) {
		return Standardizer{}, fmt.Errorf("learn: clip is %v; it must be positive, or 0 for none", clip)
	}
	if err := checkRows(rows); err != nil {
		return Standardizer{}, err
	}
	mean, squares := make([]float64, len(rows[0])), make([]float64, len(rows[0]))
	for i, row := range rows {
		for j, x := range row {
			step := x - mean[j]
			mean[j] += step / float64(i+1)
			squares[j] += step * (x - mean[j])
		}
	}
	const roundingNoise = 1e-12
	scale := make([]float64, len(mean))
	for j := range scale {
		deviation := math.Sqrt(squares[j] / float64(len(rows)))
		if !finite(deviation) {
			return Standardizer{}, fmt.Errorf("learn: the values of column %d are too large to standardise", j)
		}
		if deviation > roundingNoise*math.Abs(mean[j]) {
			scale[j] = 1 / deviation
		}
	}
	return Standardizer{Mean: mean, Scale: scale, Clip: clip}, nil
}

// Append appends the standardised features of x to dst; pass x[:0] to work in
// place. A value that is not finite becomes NaN, so clipping hides no failure.
// It panics if x has the wrong length.
func (s Standardizer) Append(dst, x []float64) []float64 {
	if len(x) != len(s.Mean) {
		panic(fmt.Sprintf("learn: a row has %d features, but the Standardizer has %d", len(x), len(s.Mean)))
	}
	for j, value := range x {
		z := (value - s.Mean[j]) * s.Scale[j]
		switch {
		case !finite(value):
			z = math.NaN()
		case s.Clip > 0 && math.Abs(z) > s.Clip:
			z = math.Copysign(s.Clip, z)
		}
		dst = append(dst, z)
	}
	return dst
}

// Fold returns the model of raw rows that scores as m does their standardised form, but
// for clipping. It panics if m has another number of features.
func (s Standardizer) Fold(m *Logistic) *Logistic {
	if len(m.Weights) != len(s.Mean) {
		panic(fmt.Sprintf("learn: a model has %d features, but the Standardizer has %d", len(m.Weights), len(s.Mean)))
	}
	raw := &Logistic{Weights: make([]float64, len(m.Weights)), Bias: m.Bias, Iterations: m.Iterations, Stop: m.Stop}
	for j, weight := range m.Weights {
		raw.Weights[j] = weight * s.Scale[j]
		raw.Bias -= raw.Weights[j] * s.Mean[j]
	}
	return raw
}

// checkRows accepts a non-empty, rectangular table of finite values.
func checkRows(rows [][]float64) error {
	if len(rows) == 0 {
		return errors.New("learn: there are no rows")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return fmt.Errorf("learn: row %d has %d features, but row 0 has %d", i, len(row), len(rows[0]))
		}
		for j, x := range row {
			if !finite(x) {
				return fmt.Errorf("learn: feature %d of row %d is %v", j, i, x)
			}
		}
	}
	return nil
}
