package svm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	models  []solution
}

// A solution is a model without its items.
type solution struct {
	coefficients []float64 // one for each item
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
	if err := cmp.Or(err, s.check(), checkClassWeights(s.ClassWeights, classes)); err != nil {
		return nil, err
	}
	fitted, err := trainClasses(ctx, k, xs, labels, classes, s)
	if err != nil {
		return nil, err
	}

	used := slices.DeleteFunc(count(len(xs)), func(i int) bool {
		return !slices.ContainsFunc(fitted, func(f solution) bool { return f.coefficients[i] != 0 })
	})
	for c := range fitted {
		fitted[c].coefficients = learn.Subset(fitted[c].coefficients, used)
	}
	return &OneAgainstAll[T]{support: newSupportSet(k, learn.Subset(xs, used)), classes: classes, models: fitted}, nil
}

func checkClassWeights(weights map[string]float64, classes []string) error {
	for _, class := range slices.Sorted(maps.Keys(weights)) {
		if !slices.Contains(classes, class) {
			return fmt.Errorf("svm: ClassWeights names the class %q, which no item has", class)
		}
		if weight := weights[class]; !(weight > 0) || !finite(weight) {
			return fmt.Errorf("svm: the weight of the class %q is %v; it must be positive and finite", class, weight)
		}
	}
	return nil
}

// trainClasses returns each class's model, with a coefficient for every item. The
// classes take turns at one store of rows.
func trainClasses[T any](ctx context.Context, k kernel.Kernel[T], xs []T, labels, classes []string, s Settings) ([]solution, error) {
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
	precomputing := stage()
	matrix, err := sharedMatrix(ctx, k, xs, s, precomputing)
	if err != nil {
		return nil, err
	}
	precomputing(1, 1)

	rows := newRowStore(matrix)
	ys := make([]bool, len(xs))
	models := make([]solution, len(classes))
	for c, class := range classes {
		for i, label := range labels {
			ys[i] = label == class
		}
		problem, err := classification(ys, s)
		if err != nil {
			return nil, fmt.Errorf("%w (class %q)", err, class)
		}
		for i, label := range labels {
			weight := cmp.Or(s.ClassWeights[label], 1)
			problem.floor[i] *= weight
			problem.ceiling[i] *= weight
		}

		s.Progress = stage()
		if models[c], err = solveDual(ctx, matrix, rows, problem, s); err != nil {
			return nil, fmt.Errorf("%w (class %q)", err, class)
		}
	}
	return models, nil
}

// sharedMatrix computes the whole matrix in advance if it fits the cache, since the
// classes together need most of its rows, and half of it is a mirror image.
func sharedMatrix[T any](ctx context.Context, k kernel.Kernel[T], xs []T, s Settings, progress func(done, total int)) (*kernelMatrix, error) {
	n, cacheBytes := int64(len(xs)), cmp.Or(s.CacheBytes, defaultCacheBytes)
	forSolver := max(1, min(cacheBytes/8, besideStoredBytes))
	if stored(k) || 8*n*n > cacheBytes-forSolver {
		return newKernelMatrix(ctx, k, xs, count(len(xs)), s)
	}
	gram, err := kernel.NewGram(ctx, k, xs, kernel.Settings{Workers: s.Workers, CacheBytes: cacheBytes, Progress: progress})
	if err != nil {
		return nil, err
	}
	s.CacheBytes = forSolver
	return newKernelMatrix(ctx, gram, count(len(xs)), count(len(xs)), s)
}

// count returns the numbers from 0 to n−1.
func count(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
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
	return ofSupport(m.support.kernel, m.support.items, m.models[c]), true
}

// Support returns the items that are support vectors of any class, in the order
// of the training items.
func (m *OneAgainstAll[T]) Support() []T { return m.support.list() }

// ConvertOneAgainstAll is [ConvertModel] for several classes.
func ConvertOneAgainstAll[T, U any](m *OneAgainstAll[T], k kernel.Kernel[U], convert func(T) U) *OneAgainstAll[U] {
	return &OneAgainstAll[U]{support: convertSupport(m.support, k, convert), classes: m.classes, models: m.models}
}
