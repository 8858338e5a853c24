package treesvm

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// A machine is a model of package svm for any task, over items or their numbers.
type machine[T any] struct {
	single  *svm.Model[T]         // unless there are more than two classes
	several *svm.OneAgainstAll[T] // if there are
	classes []string              // nil unless it classifies; of two, the second is positive
}

// train fits a machine. The classes are those of the whole set, of which the
// examples may be a fold.
func train[T any](ctx context.Context, k kernel.Kernel[T], xs []T, truth *answers, task Task, classes []string, s svm.Settings) (m machine[T], err error) {
	switch {
	case task == Regress:
		m.single, err = svm.TrainRegression(ctx, k, xs, truth.values, s)
	case task == Rank:
		m.single, err = svm.TrainRanking(ctx, k, xs, truth.values, truth.queries, s)
	case len(classes) == 2:
		ys := make([]bool, len(xs))
		for i, class := range truth.classes {
			ys[i] = class == classes[1]
		}
		s.NegativeWeight, s.PositiveWeight = s.ClassWeights[classes[0]], s.ClassWeights[classes[1]]
		m.classes = classes
		m.single, err = svm.Train(ctx, k, xs, ys, s)
	default:
		weights := map[string]float64{} // A fold may lack a rare class.
		for _, class := range truth.classes {
			if weight, ok := s.ClassWeights[class]; ok {
				weights[class] = weight
			}
		}
		s.ClassWeights = weights
		if m.several, err = svm.TrainOneAgainstAll(ctx, k, xs, truth.classes, s); err == nil {
			m.classes = m.several.Classes()
		}
	}
	return m, err
}

// ofItems turns a machine over the numbers of a dataset's items into one over items.
func ofItems(m machine[int], d *dataset) machine[*item] {
	itemOf := func(i int) *item { return d.items[i] }
	if m.several != nil {
		return machine[*item]{several: svm.ConvertOneAgainstAll(m.several, d.kernel, itemOf), classes: m.classes}
	}
	return machine[*item]{single: svm.ConvertModel(m.single, d.kernel, itemOf), classes: m.classes}
}

// A Prediction is what a model says of one example.
type Prediction struct {
	// Score is the predicted number or the rank's score. Between two classes it is
	// positive for the second of [Model.Classes]. Among more, it is Label's.
	Score float64
	// Label is the predicted class, and is empty for the other tasks.
	Label string
	// Scores has the score of each class, if there are more than two.
	Scores []float64
}

func (m machine[T]) predict(x T) (p Prediction, err error) {
	if m.several != nil {
		p.Scores = m.several.Scores(x)
		best := floats.MaxIdx(p.Scores)
		p.Score, p.Label = p.Scores[best], m.classes[best]
	} else {
		p.Score = m.single.Score(x)
	}
	if !finite(p.Score + floats.Sum(p.Scores)) {
		return Prediction{}, errOverflow
	}
	if m.single != nil && m.classes != nil {
		p.Label = m.classes[0]
		if p.Score > 0 {
			p.Label = m.classes[1]
		}
	}
	return p, nil
}

// binary returns the model whose score is for a class, times sign. The empty class
// asks for the only model.
func (m machine[T]) binary(class string) (model *svm.Model[T], sign float64, err error) {
	switch {
	case m.several != nil:
		if model, ok := m.several.Model(class); ok {
			return model, 1, nil
		}
	case class == "" || m.classes != nil && class == m.classes[1]:
		return m.single, 1, nil
	case m.classes != nil && class == m.classes[0]:
		return m.single, -1, nil
	}
	return nil, 0, errors.New("the model has no class " + quoteAll([]string{class}))
}

// converged reports whether every solver met its tolerance.
func (m machine[T]) converged() bool {
	if m.several == nil {
		return m.single.Report().Stop == learn.Converged
	}
	for _, class := range m.classes {
		model, _ := m.several.Model(class)
		if model.Report().Stop != learn.Converged {
			return false
		}
	}
	return true
}
