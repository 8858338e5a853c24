package learn

import (
	"fmt"
	"math"
)

// Point is the outcome of the rule "positive when score >= Threshold".
type Point struct{ Threshold, Precision, Recall, Accuracy float64 }

// PrecisionRecallCurve returns one point for each distinct score, from the
// highest threshold to the lowest. Each threshold lies midway between the
// lowest score accepted and the highest rejected, which carries over best to
// new items; the last, which accepts everything, is the lowest score.
func PrecisionRecallCurve(scores []float64, ys []bool) ([]Point, error) {
	if err := checkRanking(scores, ys); err != nil {
		return nil, err
	}
	all := cuts(scores, ys)
	total := all[len(all)-1]
	curve := make([]Point, len(all))
	for i, c := range all {
		curve[i] = Point{
			Threshold: c.score,
			Precision: fraction(c.positives, c.positives+c.negatives),
			Recall:    fraction(c.positives, total.positives),
			Accuracy:  fraction(c.positives+total.negatives-c.negatives, len(ys)),
		}
		if i+1 < len(all) {
			// Neighbouring floats have no midpoint.
			if rejected := all[i+1].score; c.score/2+rejected/2 > rejected {
				curve[i].Threshold = min(c.score/2+rejected/2, c.score)
			}
		}
	}
	return curve, nil
}

// ThresholdForPrecision returns the point with the highest recall among those
// whose precision is at least target. If there is none, the error says what
// precision can be reached.
func ThresholdForPrecision(scores []float64, ys []bool, target float64) (Point, error) {
	if !(target > 0 && target <= 1) {
		return Point{}, fmt.Errorf("learn: the target precision is %v; it must be above 0 and at most 1", target)
	}
	curve, err := PrecisionRecallCurve(scores, ys)
	if err != nil {
		return Point{}, err
	}
	var best Point
	var reachable float64
	for _, p := range curve {
		reachable = max(reachable, p.Precision)
		if p.Precision >= target && p.Recall > best.Recall {
			best = p
		}
	}
	if best.Recall == 0 {
		return Point{}, fmt.Errorf("learn: no threshold reaches precision %v; the highest is %.4g", target, reachable)
	}
	return best, nil
}

// ThresholdForAccuracy returns the most accurate point, and among equals the
// one with the lowest threshold. When rejecting everything is best, the
// threshold is just above the highest score.
func ThresholdForAccuracy(scores []float64, ys []bool) (Point, error) {
	curve, err := PrecisionRecallCurve(scores, ys)
	if err != nil {
		return Point{}, err
	}
	best := Point{Threshold: math.Inf(-1), Accuracy: fraction(len(ys)-countTrue(ys), len(ys))}
	for _, s := range scores {
		best.Threshold = max(best.Threshold, math.Nextafter(s, math.Inf(1)))
	}
	for _, p := range curve {
		if p.Accuracy >= best.Accuracy {
			best = p
		}
	}
	return best, nil
}
