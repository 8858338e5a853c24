package treesvm

import (
	"cmp"
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

// A Trial is the result of cross-validating one C. Its metrics are of all the
// examples, each predicted by a model that was not trained on it.
type Trial struct {
	C float64
	Metrics
}

const (
	// The solvers' own rows get this share of CacheBytes, up to solverBytes each,
	// and the shared matrix the rest.
	solverShare = 8
	solverBytes = 32 << 20
)

// searchAndTrain cross-validates each C, and trains m with the best. All the fits
// read one store of kernel values.
func (t *trainer) searchAndTrain(ctx context.Context, m *Model) error {
	foldSettings := learn.FoldSettings{Folds: t.Folds, Seed: t.Seed}
	if t.Task == Rank {
		foldSettings.Groups = t.truth.queries
	}
	folds, err := learn.ClassFolds(t.truth.classes, foldSettings)
	if err != nil && t.Task == Rank {
		return fmt.Errorf("treesvm: each fold needs a query of its own: %w", err)
	} else if err != nil {
		return err
	}

	workers := parallel.Workers(t.Workers)
	forSolvers := min(t.CacheBytes/solverShare, int64(workers)*solverBytes)
	stored, err := kernel.Precompute(ctx, t.kernel, t.items, kernel.Settings{
		Workers: workers, CacheBytes: t.CacheBytes - forSolvers, Progress: parallel.Stage(t.Progress, "kernel matrix"),
	})
	if err != nil {
		return err
	}
	if _, whole := stored.(*kernel.Gram); !whole {
		t.note("the matrix of %d examples does not fit CacheBytes, so the folds compute some values again", len(t.items))
		workers = 1 // The cache shares out each row instead.
	}

	predictions := make([][]Prediction, len(t.C))
	for c := range predictions {
		predictions[c] = make([]Prediction, len(t.items))
	}
	jobs := len(t.C) * len(folds)
	finished := parallel.Counter(jobs, parallel.Stage(t.Progress, "cross-validating"))
	err = parallel.For(ctx, jobs, workers, func(_, job int) error {
		c, f := job/len(folds), job%len(folds)
		if err := t.testFold(ctx, stored, folds[f], t.C[c], forSolvers/int64(workers), predictions[c]); err != nil {
			return fmt.Errorf("treesvm: fold %d of %d: %w", f+1, len(folds), err)
		}
		finished(1)
		return nil
	})
	if err != nil {
		return err
	}

	best := 0
	for c, cost := range t.C {
		metrics, err := measure(t.Task, predictions[c], &t.truth, m.irrelevant)
		if err != nil {
			return err
		}
		m.trials = append(m.trials, Trial{cost, metrics})
		if metrics.merit() > m.trials[best].merit() {
			best = c
		}
	}
	m.c = t.C[best]

	numbers := make([]int, len(t.items))
	for i := range numbers {
		numbers[i] = i
	}
	s := t.solverSettings(m.c)
	s.CacheBytes = max(1, forSolvers)
	trained, err := train(ctx, stored, numbers, &t.truth, t.Task, t.classes, s)
	if err != nil {
		return err
	}
	m.machine = ofItems(trained, &t.dataset)
	return nil
}

// testFold trains on one part of a fold, and sets the predictions of the other.
func (t *trainer) testFold(ctx context.Context, k kernel.Kernel[int], fold learn.Fold, c float64, cacheBytes int64, predictions []Prediction) error {
	s := t.solverSettings(c)
	s.CacheBytes, s.Progress = max(1, cacheBytes), nil
	m, err := train(ctx, k, fold.Train, t.truth.subset(fold.Train), t.Task, t.classes, s)
	for _, i := range fold.Test {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		predictions[i], err = m.predict(i)
		predictions[i].Scores = nil
	}
	return err
}
