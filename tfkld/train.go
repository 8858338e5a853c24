package tfkld

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
)

// Settings controls [Train]. The zero value gives the defaults.
type Settings struct {
	Weights WeightSettings
	// Factorization defaults to SVD, which serves every K with one fit.
	Factorization Factorization
	// K lists the lengths of latent vector to try: by default 50, 100, 200, 300
	// and 400. Each shrinks as [SpaceSettings.K] does.
	K []int
	// C lists the SVM's costs to try: by default 0.01, 0.03, 0.1, 0.3, 1 and 3.
	C []float64
	// ExtraScale is the standard deviation given to each extra column, beside
	// latent vectors of length 1. The default is 1. Values more than five
	// deviations from the mean are clipped.
	ExtraScale float64
	// Tolerance and MaxIterations go to the factorisation, and have its defaults.
	Tolerance     float64
	MaxIterations int
	// Seed chooses the split and the factorisation's start.
	Seed uint64
	// Workers is the number of goroutines; 0 means one for every core.
	Workers int
	// Progress, if set, is told how many of the values of K have been tried,
	// counting the final fit as one more.
	Progress func(done, total int)
}

// Selection is the outcome of holding pairs out.
type Selection struct {
	// K and C are the values chosen.
	K int
	C float64
	// HeldOut numbers the samples that were held out. Scores and Labels are
	// theirs. The scores come from models that never saw those labels, so they
	// suit [learn.FitPlatt].
	HeldOut []int
	Scores  []float64
	Labels  []bool
}

// Train holds out a stratified 20% of the samples from both the weights and the
// SVM, chooses K and C on them, and fits again to all the samples. Each label
// must occur twice. With fewer than 2,500 samples it holds out further fifths in
// turn, until 500 samples or all of them have been scored.
//
// The choice goes by squared hinge loss, a steadier guide than accuracy. Since a
// model's size is proportional to K, it takes the smallest K whose loss is
// within one standard error of the least.
func Train(ctx context.Context, samples []Sample, labels []bool, s Settings) (*Model, Selection, error) {
	t, err := newTrainer(samples, labels, s)
	if err != nil {
		return nil, Selection{}, fmt.Errorf("tfkld: %w", err)
	}
	folds, err := splits(labels, s.Seed)
	if err != nil {
		return nil, Selection{}, err
	}
	advance := parallel.Counter(len(folds)*len(t.K)+1, s.Progress)
	selection, err := t.choose(ctx, folds, advance)
	if err != nil {
		return nil, Selection{}, err
	}
	model, err := t.fit(ctx, selection.K, selection.C)
	if err != nil {
		return nil, Selection{}, err
	}
	advance(1)
	selection.K = model.space.K()
	return model, selection, nil
}

// Learner returns a learner of the *[Model] that [Train] would give. Given a single K
// and a single C it holds nothing out.
func Learner(s Settings) learn.Learner[Sample] { return s }

// Fit makes s the learner that [Learner] returns.
func (s Settings) Fit(ctx context.Context, samples []Sample, labels []bool) (learn.Classifier[Sample], error) {
	t, err := newTrainer(samples, labels, s)
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	var model *Model
	if len(t.K) == 1 && len(t.C) == 1 {
		model, err = t.fit(ctx, t.K[0], t.C[0])
	} else {
		model, _, err = Train(ctx, samples, labels, s)
	}
	if err != nil {
		return nil, err
	}
	return model, nil
}

// trainer holds checked data, and settings with their defaults filled in.
type trainer struct {
	Settings
	pairs  []text.Pair
	extras [][]float64
	labels []bool
}

func newTrainer(samples []Sample, labels []bool, s Settings) (*trainer, error) {
	if err := learn.CheckLabels(len(samples), labels); err != nil {
		return nil, err
	}
	if len(s.K) == 0 {
		s.K = []int{50, 100, 200, 300, 400}
	}
	if len(s.C) == 0 {
		s.C = []float64{0.01, 0.03, 0.1, 0.3, 1, 3}
	}
	s.K, s.C = slices.Compact(slices.Sorted(slices.Values(s.K))), slices.Compact(slices.Sorted(slices.Values(s.C)))
	s.ExtraScale = cmp.Or(s.ExtraScale, 1)
	switch {
	case s.K[0] < 1:
		return nil, fmt.Errorf("K holds %d; each must be positive", s.K[0])
	case !(s.C[0] > 0) || !finite(s.C[len(s.C)-1]):
		return nil, fmt.Errorf("the values of C are %v; each must be positive and finite", s.C)
	case !finite(s.ExtraScale) || s.ExtraScale < 0:
		return nil, fmt.Errorf("ExtraScale is %v; it must be positive and finite", s.ExtraScale)
	}
	t := &trainer{Settings: s, labels: labels}
	for i, x := range samples {
		if len(x.Extra) != len(samples[0].Extra) {
			return nil, fmt.Errorf("sample %d has %d extra columns, but sample 0 has %d", i, len(x.Extra), len(samples[0].Extra))
		}
		if j := slices.IndexFunc(x.Extra, func(v float64) bool { return !finite(v) }); j >= 0 {
			return nil, fmt.Errorf("extra column %d of sample %d is %v", j, i, x.Extra[j])
		}
		t.pairs, t.extras = append(t.pairs, x.Pair), append(t.extras, x.Extra)
	}
	return t, nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func (t *trainer) spaceSettings(k int) SpaceSettings {
	return SpaceSettings{
		Weights: t.Weights, Factorization: t.Factorization, K: k,
		Tolerance: t.Tolerance, MaxIterations: t.MaxIterations, Seed: t.Seed, Workers: t.Workers,
	}
}

// fit trains a model on all the samples.
func (t *trainer) fit(ctx context.Context, k int, c float64) (*Model, error) {
	space, err := FitSpace(ctx, t.pairs, t.labels, t.spaceSettings(k))
	if err != nil {
		return nil, err
	}
	latent, err := space.embedPairs(ctx, t.pairs, t.Workers)
	if err != nil {
		return nil, err
	}
	extra, err := t.standardize(t.extras)
	if err != nil {
		return nil, err
	}
	linear, err := t.fitLinear(ctx, t.rows(latent, extra), t.labels, c)
	if err != nil {
		return nil, err
	}
	return &Model{space, extra, linear.Weights(), linear.Bias()}, nil
}

func (t *trainer) standardize(extras [][]float64) (learn.Standardizer, error) {
	const clip = 5
	if len(extras[0]) == 0 {
		return learn.Standardizer{}, nil
	}
	s, err := learn.Standardize(extras, clip*t.ExtraScale)
	if err != nil {
		return s, fmt.Errorf("tfkld: %w", err)
	}
	floats.Scale(t.ExtraScale, s.Scale)
	return s, nil
}

// rows returns the SVM's input for every sample.
func (t *trainer) rows(latent []latentPair, extra learn.Standardizer) [][]float64 {
	rows := make([][]float64, len(latent))
	for i, v := range latent {
		rows[i] = inputs(v.a, v.b, t.extras[i], extra)
	}
	return rows
}

func (t *trainer) fitLinear(ctx context.Context, rows [][]float64, labels []bool, c float64) (*svm.Linear[[]float64], error) {
	linear, err := svm.TrainLinear(ctx, rows, labels, svm.LinearSettings{C: c, Seed: t.Seed})
	if err != nil {
		return nil, fmt.Errorf("tfkld: %w", err)
	}
	return linear, nil
}
