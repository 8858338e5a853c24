package recipe

import (
	"cmp"
	"context"

	"github.com/paraphrase/paraphrase/internal/disjoint"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

const defaultCacheBytes = 1 << 30

// training is one run of a recipe. Its learners work on the pairs' numbers, so that
// folds can share kernel values.
type training struct {
	*Trainer
	pairs []*Pair
	items []int // 0 to len(pairs)-1.
	folds learn.FoldSettings
	// kernels is the number of kernel matrices that share CacheBytes, if more than one.
	kernels int64
}

// A learner's classifiers have type *fitted.
type learner = learn.Learner[int]

// A fitted classifier scores training pairs by number, and can make the part that
// scores any pair.
type fitted struct {
	try  func(item int) (float64, bool)
	part func() (part, error)
}

func (f *fitted) TryScore(item int) (float64, bool) { return f.try(item) }

func (f *fitted) Score(item int) float64 {
	score, _ := f.try(item)
	return score
}

// An outcome is a trained part, and held-out scores with their labels.
type outcome struct {
	part   part
	scores []float64
	labels []bool
}

// learner adapts a function that makes a part.
func (t *training) learner(fit func(ctx context.Context, items []int, labels []bool) (part, error)) learner {
	return learn.LearnerFunc[int](func(ctx context.Context, items []int, labels []bool) (learn.Classifier[int], error) {
		p, err := fit(ctx, items, labels)
		if err != nil {
			return nil, err
		}
		return &fitted{
			try:  func(item int) (float64, bool) { return p.score(t.pairs[item]) },
			part: func() (part, error) { return p, nil },
		}, nil
	})
}

// kernelSVM adapts an SVM over a kernel of the pairs' numbers.
func (t *training) kernelSVM(k kernel.Kernel[int], export func(*svm.Model[int]) (part, error)) learner {
	return learn.LearnerFunc[int](func(ctx context.Context, items []int, labels []bool) (learn.Classifier[int], error) {
		m, err := svm.Train(ctx, k, items, labels, t.svmSettings())
		if err != nil {
			return nil, err
		}
		return &fitted{
			try:  func(item int) (float64, bool) { return m.Score(item), true },
			part: func() (part, error) { return export(m) },
		}, nil
	})
}

func (t *training) svmSettings() svm.Settings {
	return svm.Settings{C: 1, CacheBytes: t.CacheBytes, Workers: t.Workers}
}

func (t *training) kernelSettings(stage string) kernel.Settings {
	share := cmp.Or(t.CacheBytes, defaultCacheBytes) / max(t.kernels, 1)
	return kernel.Settings{Workers: t.Workers, CacheBytes: share, Progress: t.stage(stage)}
}

func (t *training) stage(name string) func(done, total int) {
	return parallel.Stage(t.Progress, name)
}

// heldOut returns each pair's score from a fit to the other folds.
func (t *training) heldOut(ctx context.Context, l learner, stage string) ([]float64, error) {
	folds := t.folds
	folds.Progress = t.stage(stage)
	return learn.OutOfFold(ctx, l, t.items, t.labels, folds)
}

// fit fits l to all the pairs.
func (t *training) fit(ctx context.Context, l learner) (part, error) {
	c, err := l.Fit(ctx, t.items, t.labels)
	if err != nil {
		return nil, err
	}
	return c.(*fitted).part()
}

// alone is the outcome of a recipe with one learner.
func (t *training) alone(ctx context.Context, l learner) (outcome, error) {
	scores, err := t.heldOut(ctx, l, "cross-validating")
	if err != nil {
		return outcome{}, err
	}
	p, err := t.fit(ctx, l)
	return outcome{p, scores, t.labels}, err
}

const (
	mostFolds = 5
	// groupShare is how many times its largest group the smaller class must be for
	// folds to keep groups whole and still be even.
	groupShare = 10
)

// chooseFolds keeps pairs that share a text in one fold, since a held-out score is
// too confident if training saw one of its texts. A group that would grow too large
// is split, and repeats of one pair are the last to be parted.
func (t *training) chooseFolds() {
	sets, largest := disjoint.New(len(t.pairs)), t.minority/groupShare
	latest := map[[2]string]int{}
	link := func(i int, key [2]string) {
		if j, seen := latest[key]; seen && sets.Size(i)+sets.Size(j) <= largest {
			sets.Join(j, i)
		}
		latest[key] = i
	}
	for i, p := range t.pairs {
		link(i, [2]string{p.a.sentence.String(), p.b.sentence.String()})
	}
	for i, p := range t.pairs {
		link(i, [2]string{p.a.sentence.String()})
		link(i, [2]string{p.b.sentence.String()})
	}
	t.folds = learn.FoldSettings{Folds: min(mostFolds, t.minority), Groups: make([]int, len(t.pairs)), Seed: t.Seed, Workers: t.Workers}
	for i := range t.pairs {
		t.folds.Groups[i] = sets.Root(i)
	}
}
