package learn

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// Metrics compares predictions with labels. Rates are fractions and never NaN.
type Metrics struct {
	TruePositives, FalsePositives, TrueNegatives, FalseNegatives int

	Accuracy float64
	// Precision, Recall and F1 describe the positive class alone, as the
	// paraphrase literature does. Each is 0 when its denominator is.
	Precision, Recall, F1 float64
	// AUC is the chance that a positive item outscores a negative one, with
	// ties counting half. It is 0.5 when one of the classes is absent.
	AUC float64
}

// Evaluate measures the rule "positive when score >= threshold".
func Evaluate(scores []float64, ys []bool, threshold float64) (Metrics, error) {
	if err := checkScores(scores, ys); err != nil {
		return Metrics{}, err
	}
	if math.IsNaN(threshold) {
		return Metrics{}, errors.New("learn: the threshold is NaN")
	}
	return evaluate(scores, ys, threshold), nil
}

func evaluate(scores []float64, ys []bool, threshold float64) Metrics {
	var m Metrics
	for i, y := range ys {
		switch predicted := scores[i] >= threshold; {
		case predicted && y:
			m.TruePositives++
		case predicted:
			m.FalsePositives++
		case y:
			m.FalseNegatives++
		default:
			m.TrueNegatives++
		}
	}
	m.Accuracy = fraction(m.TruePositives+m.TrueNegatives, len(ys))
	m.Precision = fraction(m.TruePositives, m.TruePositives+m.FalsePositives)
	m.Recall = fraction(m.TruePositives, m.TruePositives+m.FalseNegatives)
	m.F1 = fraction(2*m.TruePositives, 2*m.TruePositives+m.FalsePositives+m.FalseNegatives)
	m.AUC = areaUnderROC(cuts(scores, ys))
	return m
}

func fraction(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// cut counts the items of each class that score at least score.
type cut struct {
	score                float64
	positives, negatives int
}

// cuts returns one cut for each distinct score, highest first.
func cuts(scores []float64, ys []bool) []cut {
	items := make([]cut, len(scores))
	for i, y := range ys {
		items[i] = cut{score: scores[i], negatives: 1}
		if y {
			items[i] = cut{score: scores[i], positives: 1}
		}
	}
	slices.SortFunc(items, func(a, b cut) int { return cmp.Compare(b.score, a.score) })
	merged := items[:0]
	var total cut
	for i, item := range items {
		total = cut{item.score, total.positives + item.positives, total.negatives + item.negatives}
		if i+1 == len(items) || items[i+1].score != item.score {
			merged = append(merged, total)
		}
	}
	return merged
}

func areaUnderROC(cuts []cut) float64 {
	var area float64
	var last cut
	for _, c := range cuts {
		area += float64(c.negatives-last.negatives) * float64(c.positives+last.positives) / 2
		last = c
	}
	if last.positives == 0 || last.negatives == 0 {
		return 0.5
	}
	return area / float64(last.positives) / float64(last.negatives)
}
