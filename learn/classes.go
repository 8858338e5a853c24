package learn

import (
	"errors"
	"fmt"
	"slices"
)

// ClassMetrics compares predicted classes with the true ones. Rates are
// fractions, and are 0 when their denominator is.
type ClassMetrics struct {
	// Classes are those that occur in either list, in increasing order of name.
	Classes []ClassScore
	// Confusion[i][j] counts the items of Classes[i] predicted as Classes[j].
	Confusion [][]int

	Accuracy float64
	// MacroF1 is the mean of the classes' F1, in which a rare class counts as
	// much as a common one.
	MacroF1 float64
}

// ClassScore measures one class against all the others.
type ClassScore struct {
	Class string
	// Items is the number that truly have the class.
	Items                 int
	Precision, Recall, F1 float64
}

// EvaluateClasses measures predictions among any number of classes. Its memory
// is the square of that number.
func EvaluateClasses(predicted, truth []string) (ClassMetrics, error) {
	switch {
	case len(predicted) != len(truth):
		return ClassMetrics{}, fmt.Errorf("learn: %d predictions but %d labels", len(predicted), len(truth))
	case len(truth) == 0:
		return ClassMetrics{}, errors.New("learn: there are no predictions")
	}
	classes := slices.Concat(predicted, truth)
	slices.Sort(classes)
	classes = slices.Compact(classes)

	m := ClassMetrics{Classes: make([]ClassScore, len(classes)), Confusion: make([][]int, len(classes))}
	for c := range classes {
		m.Confusion[c] = make([]int, len(classes))
	}
	chosen := make([]int, len(classes))
	for item := range truth {
		i, _ := slices.BinarySearch(classes, truth[item])
		j, _ := slices.BinarySearch(classes, predicted[item])
		m.Confusion[i][j]++
		m.Classes[i].Items++
		chosen[j]++
	}

	allRight := 0
	for c, class := range classes {
		right, items := m.Confusion[c][c], m.Classes[c].Items
		m.Classes[c] = ClassScore{
			Class: class, Items: items,
			Precision: fraction(right, chosen[c]), Recall: fraction(right, items), F1: fraction(2*right, chosen[c]+items),
		}
		allRight += right
		m.MacroF1 += m.Classes[c].F1
	}
	m.MacroF1 /= float64(len(classes))
	m.Accuracy = fraction(allRight, len(truth))
	return m, nil
}
