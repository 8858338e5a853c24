package svm

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

// OneAgainstAll chooses among several classes, with one binary model for each.
// The models share their support vectors, so scoring costs one kernel row.
type OneAgainstAll[T any] struct {
	support *supportSet[T]
	classes []string
	models  []classModel
}

type classModel struct {
	coefficients []float64 // one for each shared support vector
	bias         float64
	report       Report
}

// TrainOneAgainstAll calls [Train] for each distinct label, with that label's
// items as the positive class. All the fits share one store of kernel values,
// within CacheBytes. The model refers to some of the items, so they must not
// change later.
func TrainOneAgainstAll[T any](ctx context.Context, k kernel.Kernel[T], xs []T, labels []string, s Settings) (*OneAgainstAll[T], error) {
	classes := slices.Compact(slices.Sorted(slices.Values(labels)))
	switch {
	case k == nil:
		return nil, errNoKernel
	case len(xs) != len(labels):
		return nil, fmt.Errorf("svm: %d items but %d labels", len(xs), len(labels))
	case len(classes) < 2:
		return nil, fmt.Errorf("svm: the only labels are %q: %w", classes, learn.ErrOneClass)
	}
	_, err := classCosts(nil, s.C, s.PositiveWeight, s.NegativeWeight, false)
	if err := cmp.Or(err, s.check()); err != nil {
		return nil, err
	}
	fitted, err := trainClasses(ctx, k, xs, labels, classes, s)
	if err != nil {
		return nil, err
	}
	var used []int
	for _, f := range fitted {
		used = append(used, f.support.items...)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	m := &OneAgainstAll[T]{support: newSupportSet(k, learn.Subset(xs, used)), classes: classes}
	for _, f := range fitted {
		coefficients := make([]float64, len(used))
		for i, item := range f.support.items {
			at, _ := slices.BinarySearch(used, item)
			coefficients[at] = f.coefficients[i]
		}
		m.models = append(m.models, classModel{coefficients, f.bias, f.report})
	}
	return m, nil
}

// trainClasses returns a model over item numbers for each class. The classes
// take turns, each solver having a small share of the cache.
func trainClasses[T any](ctx context.Context, k kernel.Kernel[T], xs []T, labels, classes []string, s Settings) ([]*Model[int], error) {
	advance := parallel.Counter(gaugeSteps*(len(classes)+1), s.Progress)
	// stage returns a callback that turns one stage's progress into gaugeSteps.
	stage := func() func(done, total int) {
		reported := 0
		return func(done, total int) {
			if now := int(int64(done) * gaugeSteps / int64(max(total, 1))); now > reported {
				advance(now - reported)
				reported = now
			}
		}
	}
	cacheBytes := cmp.Or(s.CacheBytes, defaultCacheBytes)
	s.CacheBytes = max(1, min(cacheBytes/8, besideStoredBytes))
	precomputing := stage()
	shared, err := kernel.Precompute(ctx, k, xs, kernel.Settings{Workers: s.Workers, CacheBytes: max(1, cacheBytes-s.CacheBytes), Progress: precomputing})
	if err != nil {
		return nil, err
	}
	precomputing(1, 1)
	numbers, ys := make([]int, len(xs)), make([]bool, len(xs))
	models := make([]*Model[int], len(classes))
	for c, class := range classes {
		for i, label := range labels {
			numbers[i], ys[i] = i, label == class
		}
		s.Progress = stage()
		if models[c], err = Train(ctx, shared, numbers, ys, s); err != nil {
			return nil, fmt.Errorf("%w (class %q)", err, class)
		}
	}
	return models, nil
}

// Classes returns the labels in increasing order.
func (m *OneAgainstAll[T]) Classes() []string { return slices.Clone(m.classes) }

// Scores returns the score of x for each of [OneAgainstAll.Classes].
func (m *OneAgainstAll[T]) Scores(x T) []float64 {
	row := m.support.row(x)
	defer m.support.rows.Put(row)
	scores := make([]float64, len(m.models))
	for c, model := range m.models {
		scores[c] = floats.Dot(model.coefficients, *row) + model.bias
	}
	return scores
}

// Predict returns the class with the highest score, the first among equals. It
// fails only if the kernel does.
func (m *OneAgainstAll[T]) Predict(x T) (string, error) {
	scores := m.Scores(x)
	for c, score := range scores {
		if !finite(score) {
			return "", fmt.Errorf("svm: the score for class %q is %v; the kernel failed on this item", m.classes[c], score)
		}
	}
	return m.classes[floats.MaxIdx(scores)], nil
}

// Model returns the binary model of a class, and false if there is no such class.
func (m *OneAgainstAll[T]) Model(class string) (*Model[T], bool) {
	c, ok := slices.BinarySearch(m.classes, class)
	if !ok {
		return nil, false
	}
	model := m.models[c]
	support, coefficients := withoutZeros(m.support.items, model.coefficients)
	return &Model[T]{newSupportSet(m.support.kernel, support), coefficients, model.bias, model.report}, true
}
