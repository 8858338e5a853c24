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

// searchAndTrain cross-validates each C, and trains m with the best.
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

	stored, solvers, forSolvers, err := t.shareValues(ctx)
	if err != nil {
		return err
	}

	predictions := make([][]Prediction, len(t.C))
	for c := range predictions {
		predictions[c] = make([]Prediction, len(t.items))
	}
	jobs := len(t.C) * len(folds)
	finished := parallel.Counter(jobs, parallel.Stage(t.Progress, "cross-validating"))
	err = parallel.For(ctx, jobs, solvers, func(_, job int) error {
		c, f := job/len(folds), job%len(folds)
		if err := t.testFold(ctx, stored, folds[f], t.C[c], forSolvers/int64(solvers), predictions[c]); err != nil {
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

// shareValues returns the kernel on the items' numbers, how many solvers may run at
// once, and the memory for their rows. Where the matrix does not fit, one solver with
// all the memory computes far fewer values than several that share it.
func (t *trainer) shareValues(ctx context.Context) (k kernel.Kernel[int], solvers int, forSolvers int64, err error) {
	n, solvers := int64(len(t.items)), parallel.Workers(t.Workers)
	forSolvers = min(t.CacheBytes/solverShare, int64(solvers)*solverBytes)
	if 8*n*n > t.CacheBytes-forSolvers {
		t.note("the matrix of %d examples does not fit CacheBytes, so each fold computes its own values", n)
		return kernel.Project(t.kernel, func(i int) *item { return t.items[i] }), 1, t.CacheBytes, nil
	}
	gram, err := kernel.NewGram(ctx, t.kernel, t.items, kernel.Settings{
		Workers: t.Workers, CacheBytes: t.CacheBytes, Progress: parallel.Stage(t.Progress, "kernel matrix"),
	})
	return gram, solvers, forSolvers, err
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
