package part

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
)

// StackSettings control [StackLearner].
type StackSettings struct {
	Settings
	// Meta learns from the bases' scores. The default is a linear SVM, as in Filice
	// and Moschitti (2016).
	Meta learn.Learner[[]float64]
}

// StackLearner learns a *[Stack] of the bases with stack.Train, over the [Folds] of the
// pairs. Where a base abstains, the first that does not decides alone. The first base
// also stands alone if some fold lacks a class for another, or if a linear
// meta-classifier would reverse it; both happen when few pairs have a fragment.
func StackLearner(s StackSettings, bases ...Learner) Learner {
	return stacking{slices.Clone(bases), func(ctx context.Context, bases []Learner, pairs []*Pair, labels []bool) (Classifier, error) {
		settings := stackSettings(s.Settings, pairs, labels)
		settings.Meta = s.Meta
		m, err := stack.Train(ctx, bases, pairs, labels, settings)
		if errors.Is(err, learn.ErrOneClass) || err == nil && reversesFirst(m) {
			return standAlone(ctx, bases[0], pairs, labels, s.Settings)
		}
		return validatedStack(m, labels, err)
	}}
}

// BlendLearner learns a *[Stack] of those candidates that cross-validation favours,
// with stack.Blend, over the [Folds] of the pairs.
func BlendLearner(s Settings, candidates ...Learner) Learner {
	return stacking{slices.Clone(candidates), func(ctx context.Context, candidates []Learner, pairs []*Pair, labels []bool) (Classifier, error) {
		m, err := stack.Blend(ctx, candidates, pairs, labels, stackSettings(s, pairs, labels))
		return validatedStack(m, labels, err)
	}}
}

// stacking is a learner made of others, whose shared work it passes through.
type stacking struct {
	bases []Learner
	train func(ctx context.Context, bases []Learner, pairs []*Pair, labels []bool) (Classifier, error)
}

var _ learn.Sharer[*Pair] = stacking{}

func (s stacking) Share(ctx context.Context, pairs []*Pair) (Learner, error) {
	if err := checkPairs(pairs); err != nil {
		return nil, err
	}
	bases := make([]Learner, len(s.bases))
	for b, base := range s.bases {
		var err error
		if bases[b], err = learn.Share(ctx, base, pairs); err != nil {
			return nil, fmt.Errorf("base %d: %w", b, err)
		}
	}
	return learn.LearnerFunc[*Pair](func(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
		return s.train(ctx, bases, pairs, labels)
	}), nil
}

func (s stacking) Fit(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
	if err := learn.CheckLabels(len(pairs), labels); err != nil {
		return nil, err
	}
	l, err := s.Share(ctx, pairs)
	if err != nil {
		return nil, err
	}
	return l.Fit(ctx, pairs, labels)
}

func stackSettings(s Settings, pairs []*Pair, labels []bool) stack.Settings {
	folds := Folds(pairs, labels, s)
	return stack.Settings{Folds: folds.Folds, Groups: folds.Groups, Seed: s.Seed, Workers: s.Workers, Progress: s.stage("stacking")}
}

func validatedStack(m *stack.Model[*Pair], labels []bool, err error) (Classifier, error) {
	if err != nil {
		return nil, err
	}
	return &Stack{m, heldOut{m.OutOfFold(), slices.Clone(labels)}}, nil
}

func reversesFirst(m *stack.Model[*Pair]) bool {
	sum, linear := asSum(m.Meta())
	return linear && sum.Weights[0] <= 0
}

// standAlone returns a stack whose score is that of its one base.
func standAlone(ctx context.Context, l Learner, pairs []*Pair, labels []bool, s Settings) (Classifier, error) {
	c, scores, labels, err := Validate(ctx, l, pairs, labels, s)
	if err != nil {
		return nil, err
	}
	m, err := stack.NewBlend([]Classifier{c}, &learn.Logistic{Weights: []float64{1}})
	return &Stack{m, heldOut{scores, slices.Clone(labels)}}, err
}

// Validate fits l to all the pairs, and returns the classifier with held-out scores and
// their labels, to which probabilities can be fitted. They are the classifier's own if
// it is [Validated], and otherwise come from cross-validation over the pairs' [Folds].
func Validate(ctx context.Context, l Learner, pairs []*Pair, labels []bool, s Settings) (c Classifier, scores []float64, truth []bool, err error) {
	if l, err = learn.Share(ctx, l, pairs); err != nil {
		return nil, nil, nil, err
	}
	if c, err = l.Fit(ctx, pairs, labels); err != nil {
		return nil, nil, nil, err
	}
	if v, ok := c.(Validated); ok {
		if scores, truth = v.HeldOut(); len(scores) > 0 {
			return c, scores, truth, nil
		}
	}

	folds := Folds(pairs, labels, s)
	folds.Progress = s.stage("cross-validating")
	scores, err = learn.OutOfFold(ctx, l, pairs, labels, folds)
	return c, scores, labels, err
}
