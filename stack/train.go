package stack

import (
	"context"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// Settings controls [Train] and [Blend].
type Settings struct {
	// Meta learns from the scores of the bases. The default is a linear SVM
	// with default settings, as in Filice and Moschitti (2016).
	Meta learn.Learner[[]float64]
	// Folds is the number of parts that are held out in turn, 5 by default.
	// With 2 they are that paper's swapped halves.
	Folds int
	// Groups, if not nil, gives each item a group that no fold divides.
	Groups []int
	// Seed chooses the folds.
	Seed uint64
	// Workers is the number of fits at once; 0 means every core.
	Workers int
	// Progress, if not nil, is told the number of finished fits of bases.
	Progress func(done, total int)
}

// Train fits each base to every fold and scores the items held out. It fits the
// meta-classifier to those scores, on the items where no base abstains, and
// each base once more to all the items. The error wraps learn.ErrOneClass if
// any of these fits lacks a class.
func Train[T any](ctx context.Context, bases []learn.Learner[T], xs []T, ys []bool, s Settings) (*Model[T], error) {
	bases, err := share(ctx, bases, xs, ys)
	if err != nil {
		return nil, err
	}
	folds, err := learn.Folds(ys, learn.FoldSettings{Folds: s.Folds, Groups: s.Groups, Seed: s.Seed})
	if err != nil {
		return nil, err
	}
	if s.Meta == nil {
		s.Meta = svm.LinearLearner[[]float64](svm.LinearSettings{Seed: s.Seed})
	}
	// The first fold trains on everything, and gives the classifiers to keep.
	everything := learn.Fold{Train: make([]int, len(xs))}
	for i := range xs {
		everything.Train[i] = i
	}
	t := trainer[T]{bases: bases, xs: xs, ys: ys, settings: s, folds: slices.Insert(folds, 0, everything)}
	m := &Model[T]{}
	if m.bases, err = t.fitBases(ctx); err != nil {
		return nil, err
	}
	if m.meta, m.outOfFold, err = t.fitMeta(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// share checks the bases and labels, and lets each base do the work that its fits share.
func share[T any](ctx context.Context, bases []learn.Learner[T], xs []T, ys []bool) ([]learn.Learner[T], error) {
	if len(bases) == 0 {
		return nil, errNoBases
	}
	if b := slices.Index(bases, nil); b >= 0 {
		return nil, fmt.Errorf("stack: base %d is nil", b)
	}
	if err := learn.CheckLabels(len(xs), ys); err != nil {
		return nil, err
	}
	shared := make([]learn.Learner[T], len(bases))
	for b, base := range bases {
		var err error
		if shared[b], err = learn.Share(ctx, base, xs); err != nil {
			return nil, fmt.Errorf("stack: base %d: %w", b, err)
		}
	}
	return shared, nil
}

// Learner returns a learner that calls [Train], without Progress since fits may
// overlap. Its classifiers have type *[Model][T]. Groups would have to describe
// whichever items Fit is given, so leave it nil under cross-validation.
func Learner[T any](bases []learn.Learner[T], s Settings) learn.Learner[T] {
	bases, s.Progress = slices.Clone(bases), nil
	return learn.LearnerFunc[T](func(ctx context.Context, xs []T, ys []bool) (learn.Classifier[T], error) {
		m, err := Train(ctx, bases, xs, ys, s)
		if err != nil {
			return nil, err
		}
		return m, nil
	})
}

type trainer[T any] struct {
	bases    []learn.Learner[T]
	xs       []T
	ys       []bool
	settings Settings
	folds    []learn.Fold
	opinions [][]float64 // by item: the held-out scores of the bases that gave one
}

// fitBases fills t.opinions and returns the bases fitted to all the items.
func (t *trainer[T]) fitBases(ctx context.Context) ([]learn.Classifier[T], error) {
	width := len(t.bases)
	fitted := make([]learn.Classifier[T], width)
	scores, given := make([]float64, len(t.xs)*width), make([]bool, len(t.xs)*width)
	jobs := len(t.folds) * width
	finished := parallel.Counter(jobs, t.settings.Progress)
	err := parallel.For(ctx, jobs, t.settings.Workers, func(_, job int) error {
		f, b := job/width, job%width
		fold := t.folds[f]
		c, err := t.bases[b].Fit(ctx, learn.Subset(t.xs, fold.Train), learn.Subset(t.ys, fold.Train))
		if err != nil {
			return fmt.Errorf("stack: base %d%s: %w", b, t.place(f), err)
		}
		if f == 0 {
			fitted[b] = c
		}
		for _, i := range fold.Test {
			if err := ctx.Err(); err != nil {
				return err
			}
			at := i*width + b
			if scores[at], given[at] = learn.TryScore(c, t.xs[i]); given[at] && !finite(scores[at]) {
				return fmt.Errorf("stack: base %d%s: the score of item %d is %v", b, t.place(f), i, scores[at])
			}
		}
		finished(1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	t.opinions = make([][]float64, len(t.xs))
	for at, score := range scores {
		if given[at] {
			t.opinions[at/width] = append(t.opinions[at/width], score)
		}
	}
	return fitted, nil
}

// fitMeta returns the meta-classifier and the stack's held-out scores.
func (t *trainer[T]) fitMeta(ctx context.Context) (fitted learn.Classifier[[]float64], scores []float64, err error) {
	meta := learn.MapPartial(t.settings.Meta, func(opinions []float64) ([]float64, bool) {
		return opinions, len(opinions) == len(t.bases)
	})
	scores = make([]float64, len(t.xs))
	err = parallel.For(ctx, len(t.folds), t.settings.Workers, func(_, f int) error {
		fold := t.folds[f]
		c, err := meta.Fit(ctx, learn.Subset(t.opinions, fold.Train), learn.Subset(t.ys, fold.Train))
		if err != nil {
			return fmt.Errorf("stack: the meta-classifier%s: %w", t.place(f), err)
		}
		if f == 0 {
			fitted = c.(learn.Mapped[[]float64, []float64]).Inner
		}
		for _, i := range fold.Test {
			if scores[i], _ = decide(c, t.opinions[i], len(t.bases)); !finite(scores[i]) {
				return fmt.Errorf("stack: the meta-classifier%s: the score of item %d is %v", t.place(f), i, scores[i])
			}
		}
		return nil
	})
	return fitted, scores, err
}

func (t *trainer[T]) place(fold int) string {
	if fold == 0 {
		return ""
	}
	return fmt.Sprintf(", fold %d of %d", fold, len(t.folds)-1)
}
