package learn

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// RegressionMetrics compares predicted numbers with the true ones.
type RegressionMetrics struct {
	// Pearson is their correlation, and Spearman that of their ranks. Both are 0
	// if either list is constant.
	Pearson, Spearman float64
	MeanSquaredError  float64
}

// EvaluateRegression measures predictions of finite targets.
func EvaluateRegression(predicted, targets []float64) (RegressionMetrics, error) {
	if err := checkScores(predicted, make([]bool, len(targets))); err != nil {
		return RegressionMetrics{}, err
	}
	var squares float64
	for i, target := range targets {
		if !finite(target) {
			return RegressionMetrics{}, fmt.Errorf("learn: the target of item %d is %v", i, target)
		}
		squares += (predicted[i] - target) * (predicted[i] - target)
	}
	return RegressionMetrics{
		Pearson:          correlation(predicted, targets),
		Spearman:         correlation(ranks(predicted), ranks(targets)),
		MeanSquaredError: squares / float64(len(targets)),
	}, nil
}

func correlation(x, y []float64) float64 {
	if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return 0
	}
	return min(max(floats.Dot(direction(x), direction(y)), -1), 1)
}

// direction returns the values less their mean, scaled to length 1.
func direction(values []float64) []float64 {
	centred := slices.Clone(values)
	floats.AddConst(-floats.Sum(values)/float64(len(values)), centred)
	floats.Scale(1/floats.Norm(centred, 2), centred)
	return centred
}

// ranks returns each value's rank from 0. Equal values share their mean rank.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	result := make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		end, _ := slices.BinarySearchFunc(sorted, value, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
		result[i] = float64(first+end-1) / 2
	}
	return result
}
