// Package stack combines classifiers by stacked generalisation (Wolpert 1992):
// their scores become the features of a meta-classifier, which learns how far
// to trust each from items that they were not trained on.
//
// A base may abstain (see learn.Abstainer and learn.MapPartial). Then the
// meta-classifier is not asked, and the first base that has an opinion decides
// alone. This is how Filice and Moschitti (2016) let a classifier of ancillary
// text correct a paraphrase classifier on just the pairs that have such text.
//
// [Blend] is the other way to stack: it chooses among candidates by cross-validation,
// and weighs those that it keeps by logistic regression.
//
// Each base is fitted once for every fold. To compute a costly kernel only once,
// make the base a learn.Sharer, or stack over item numbers with the result of
// kernel.Precompute.
package stack

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
)

var errNoBases = errors.New("stack: there are no bases")

// Model is a fitted stack. It is immutable, and a learn.Abstainer: it abstains
// when all its bases do. To save one, save its parts and rebuild it with
// [NewModel] or [NewBlend].
type Model[T any] struct {
	bases     []learn.Classifier[T]
	meta      learn.Classifier[[]float64]
	blended   bool
	outOfFold []float64
}

var _ learn.Abstainer[int] = (*Model[int])(nil)

// NewModel assembles a stack. The meta-classifier takes the scores of the
// bases, in their order.
func NewModel[T any](bases []learn.Classifier[T], meta learn.Classifier[[]float64]) (*Model[T], error) {
	if len(bases) == 0 {
		return nil, errNoBases
	}
	for b, base := range bases {
		if base == nil {
			return nil, fmt.Errorf("stack: base %d is nil", b)
		}
	}
	if meta == nil {
		return nil, errors.New("stack: the meta-classifier is nil")
	}
	return &Model[T]{bases: slices.Clone(bases), meta: meta}, nil
}

// NewBlend is [NewModel] for a stack in which a base that abstains counts as a score
// of 0, as in those of [Blend]. It never abstains itself.
func NewBlend[T any](bases []learn.Classifier[T], meta learn.Classifier[[]float64]) (*Model[T], error) {
	m, err := NewModel(bases, meta)
	if err != nil {
		return nil, err
	}
	m.blended = true
	return m, nil
}

// Blended reports whether m came from [Blend] or [NewBlend].
func (m *Model[T]) Blended() bool { return m.blended }

// Bases returns the base classifiers, each as its learner returned it after
// fitting all the training items.
func (m *Model[T]) Bases() []learn.Classifier[T] { return slices.Clone(m.bases) }

// Meta returns the meta-classifier. By default it is a *svm.Linear[[]float64], and
// from [Blend] a *learn.Logistic.
func (m *Model[T]) Meta() learn.Classifier[[]float64] { return m.meta }

// OutOfFold returns a score for each training item from bases and a
// meta-classifier that were fitted to the other folds, for use in calibration.
// The meta-classifier's inputs came from bases that saw the item, so these
// scores are slightly optimistic; to measure a stack, cross-validate its
// [Learner]. The result is nil for a stack made by [NewModel].
func (m *Model[T]) OutOfFold() []float64 { return slices.Clone(m.outOfFold) }

// Score is positive when x belongs to the positive class, 0 when every base
// abstains, and NaN when one fails.
func (m *Model[T]) Score(x T) float64 {
	score, _ := m.TryScore(x)
	return score
}

// TryScore is like Score, and reports false when every base abstains.
func (m *Model[T]) TryScore(x T) (score float64, ok bool) {
	opinions := make([]float64, 0, len(m.bases))
	for _, base := range m.bases {
		score, ok := learn.TryScore(base, x)
		switch {
		case ok && !finite(score):
			return math.NaN(), true
		case ok || m.blended:
			opinions = append(opinions, score)
		}
	}
	return decide(m.meta, opinions, len(m.bases))
}

// decide combines the scores of those bases that did not abstain.
func decide(meta learn.Classifier[[]float64], opinions []float64, bases int) (score float64, ok bool) {
	switch len(opinions) {
	case 0:
		return 0, false
	case bases:
		return meta.Score(opinions), true
	}
	return opinions[0], true
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
