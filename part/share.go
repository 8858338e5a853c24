package part

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// A sharer is a learner in two stages. The first does what needs no label for a whole
// set of pairs; the second fits to some of them, by their numbers.
type sharer func(ctx context.Context, pairs []*Pair) (fitter, error)

type fitter func(ctx context.Context, items []int, labels []bool) (fit, error)

// A fit can make the classifier that stands alone. Where that is costly, it can also
// score the set's pairs by number.
type fit struct {
	standalone func() (Classifier, error)
	score      func(item int) float64
}

var _ learn.Sharer[*Pair] = sharer(nil)

func ready(c Classifier) fit { return fit{standalone: func() (Classifier, error) { return c, nil }} }

func (s sharer) Fit(ctx context.Context, pairs []*Pair, labels []bool) (Classifier, error) {
	if err := learn.CheckLabels(len(pairs), labels); err != nil {
		return nil, err
	}
	l, err := s.Share(ctx, pairs)
	if err != nil {
		return nil, err
	}
	return l.Fit(ctx, pairs, labels)
}

func (s sharer) Share(ctx context.Context, pairs []*Pair) (Learner, error) {
	if err := checkPairs(pairs); err != nil {
		return nil, err
	}
	fitItems, err := s(ctx, slices.Clone(pairs))
	if err != nil {
		return nil, err
	}
	numbers := make(map[*Pair]int, len(pairs))
	for i, p := range pairs {
		numbers[p] = i
	}

	return learn.LearnerFunc[*Pair](func(ctx context.Context, some []*Pair, labels []bool) (Classifier, error) {
		items := make([]int, len(some))
		for i, p := range some {
			item, known := numbers[p]
			if !known {
				return s.Fit(ctx, some, labels)
			}
			items[i] = item
		}
		f, err := fitItems(ctx, items, labels)
		if err != nil {
			return nil, err
		}
		if f.score == nil || len(items) >= len(numbers) {
			return f.standalone()
		}
		return &sharedFit{numbers, f.score, sync.OnceValues(f.standalone)}, nil
	}), nil
}

func checkPairs(pairs []*Pair) error {
	if len(pairs) == 0 {
		return errors.New("part: there are no pairs")
	}
	for i, p := range pairs {
		if p == nil || p.a == nil {
			return fmt.Errorf("part: pair %d did not come from NewPair", i)
		}
		if len(p.row) != len(pairs[0].row) {
			return fmt.Errorf("part: pair %d has %d features, but pair 0 has %d", i, len(p.row), len(pairs[0].row))
		}
	}
	return nil
}

// A sharedFit is a classifier fitted to part of a set. It scores the rest of the set
// from the shared work, and any other pair as the classifier that stands alone does.
type sharedFit struct {
	numbers    map[*Pair]int
	score      func(item int) float64
	standalone func() (Classifier, error)
}

func (f *sharedFit) Score(p *Pair) float64 {
	if item, known := f.numbers[p]; known {
		return f.score(item)
	}
	c, err := f.standalone()
	if err != nil {
		p.Fail(err)
		return math.NaN()
	}
	return c.Score(p)
}

// kernelFitter fits SVMs to a kernel over the pairs' numbers, which export turns into
// classifiers of any pair.
func kernelFitter(k kernel.Kernel[int], s svm.Settings, export func(*svm.Model[int]) (Classifier, error)) fitter {
	return func(ctx context.Context, items []int, labels []bool) (fit, error) {
		m, err := svm.Train(ctx, k, items, labels, s)
		if err != nil {
			return fit{}, err
		}
		return fit{func() (Classifier, error) { return export(m) }, m.Score}, nil
	}
}
