package tfkld

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/learntest"
	"github.com/paraphrase/paraphrase/text"
)

func accuracy[T any](t *testing.T, c learn.Classifier[T], xs []T, labels []bool) float64 {
	t.Helper()
	return must(learn.Evaluate(must(learn.Scores(t.Context(), c, xs, 0)), labels, 0)).Accuracy
}

func train(t *testing.T, samples []Sample, labels []bool, s Settings) (*Model, Selection) {
	t.Helper()
	model, selection, err := Train(t.Context(), samples, labels, s)
	if err != nil {
		t.Fatal(err)
	}
	return model, selection
}

func TestPairVectorAndCosine(t *testing.T) {
	a, b := []float64{3, -4}, []float64{4, 3}
	if got := PairVector([]float64{9}, a, b); !slices.Equal(got, []float64{9, 7, -1, 1, 7}) {
		t.Errorf("pair vector %v", got)
	}
	if got := []float64{Cosine(a, b), Cosine(a, a), Cosine(a, []float64{0, 0})}; !floats.EqualApprox(got, []float64{0, 1, 0}, 1e-15) {
		t.Errorf("cosines %v", got)
	}
}

func TestKLDFindsTheWordsThatMatter(t *testing.T) {
	pairs, labels := toyCorpus(1, 200)
	test, truth := toyCorpus(2, 200)
	for _, f := range []Factorization{SVD, NMF} {
		s := SpaceSettings{Weights: toyWeights, Factorization: f, K: 6}
		kld := accuracy(t, must(TrainCosine(t.Context(), pairs, labels, s)), test, truth)
		s.Weights.Weighting = Uniform
		uniform := accuracy(t, must(TrainCosine(t.Context(), pairs, labels, s)), test, truth)
		model, selection := train(t, samplesOf(pairs), labels, Settings{Weights: toyWeights, Factorization: f, K: []int{1, 6}})
		if linear := accuracy(t, model, samplesOf(test), truth); kld < 0.99 || linear < 0.99 || uniform > 0.8 || selection.K != 6 {
			t.Errorf("factorisation %d: cosine %v, SVM %v with K = %d, unweighted %v", f, kld, linear, selection.K, uniform)
		}
	}
}

func TestHeldOutScoresNeverSawTheirLabels(t *testing.T) {
	pairs, labels := toyCorpus(1, 60)
	s := Settings{K: []int{8}, C: []float64{1}, Weights: WeightSettings{Unlabeled: []text.Sentence{pairs[0].A}}}
	trainer := must(newTrainer(samplesOf(pairs), labels, s))
	folds := must(splits(labels, 0))[:1]
	before := must(trainer.choose(t.Context(), folds, func(int) {}))
	for _, i := range folds[0].Test {
		labels[i] = !labels[i]
	}
	if after := must(trainer.choose(t.Context(), folds, func(int) {})); !slices.Equal(before.Scores, after.Scores) {
		t.Errorf("scores went from %v to %v", before.Scores, after.Scores)
	}
}

func TestSplits(t *testing.T) {
	for n, want := range map[int]int{4: 4, 20: 20, 1000: 600, 4000: 800} {
		labels := make([]bool, n)
		for i := range n / 2 {
			labels[i] = true
		}
		held := 0
		for _, fold := range must(splits(labels, 0)) {
			held += len(fold.Test)
		}
		if held != want {
			t.Errorf("%d of %d held out, want %d", held, n, want)
		}
	}
}

func TestTinyTrainingSets(t *testing.T) {
	for _, f := range []Factorization{SVD, NMF} {
		for _, n := range []int{4, 5, 20} {
			pairs, labels := toyCorpus(3, n)
			var done, total int
			model, selection := train(t, samplesOf(pairs), labels, Settings{Factorization: f, Progress: func(d, n int) { done, total = d, n }})
			if selection.K != 2*n || len(selection.Scores) != n || done == 0 || done != total {
				t.Errorf("%d pairs: K = %d, %d scores, progress %d/%d", n, selection.K, len(selection.Scores), done, total)
			}
			if _, bias := model.Coefficients(); model.Score(Sample{Pair: pairOf("unknown", "words")}) != bias {
				t.Error("unknown words moved the score")
			}
		}
	}
}

// withExtras adds a column that gives the label away, and a constant one.
func withExtras(pairs []text.Pair, labels []bool) []Sample {
	samples := samplesOf(pairs)
	for i := range samples {
		samples[i].Extra = []float64{1000, 7}
		if labels[i] {
			samples[i].Extra[0] = 1001
		}
	}
	return samples
}

func TestScoresAreSymmetricAndExplained(t *testing.T) {
	pairs, labels := toyCorpus(1, 60)
	samples := withExtras(pairs, labels)
	model, _ := train(t, samples, labels, Settings{K: []int{3}})
	weights, bias := model.Coefficients()
	if len(weights) != 8 || floats.MaxIdx(weights) != 6 || weights[7] != 0 || accuracy(t, model, samples, labels) != 1 {
		t.Errorf("weights %v", weights)
	}
	for _, x := range samples {
		a, b, score := model.Space().Embed(x.A), model.Space().Embed(x.B), model.Score(x)
		if reversed := model.ScoreVectors(b, a, x.Extra); reversed != score {
			t.Errorf("%v one way, %v the other", score, reversed)
		}
		if total := bias + floats.Sum(model.Contributions(a, b, x.Extra)); math.Abs(total-score) > 1e-12 {
			t.Errorf("contributions add up to %v, not %v", total, score)
		}
	}
	for _, extra := range [][]float64{nil, {1, math.Inf(1)}} {
		if score := model.Score(Sample{pairs[0], extra}); !math.IsNaN(score) {
			t.Errorf("extra columns %v scored %v", extra, score)
		}
	}
}

func TestShortenAgreesWithTruncate(t *testing.T) {
	pairs, labels := toyCorpus(1, 30)
	space := must(FitSpace(t.Context(), pairs, labels, SpaceSettings{K: 9}))
	latent := must(space.embedPairs(t.Context(), pairs, 0))
	space.shorten(latent, 4)
	if want := must(space.Truncate(4)).Embed(pairs[5].B); !floats.EqualApprox(latent[5].b, want, 1e-14) {
		t.Errorf("got %v, want %v", latent[5].b, want)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	pairs, labels := toyCorpus(1, 6)
	try := func(s Settings, change func(samples []Sample, labels []bool)) error {
		samples, labels := withExtras(pairs, labels), slices.Clone(labels)
		if change != nil {
			change(samples, labels)
		}
		return errorOf(s.Fit(t.Context(), samples, labels))
	}
	marks := testenv.Sentence("?/?/.")
	for want, err := range map[string]error{
		"K holds 0":                  try(Settings{K: []int{3, 0}}, nil),
		"C are [NaN 1]":              try(Settings{C: []float64{1, math.NaN()}}, nil),
		"ExtraScale is -1":           try(Settings{ExtraScale: -1}, nil),
		"unknown Factorization":      try(Settings{Factorization: 5}, nil),
		"unknown Weighting":          try(Settings{Weights: WeightSettings{Weighting: 9}}, nil),
		"Strength is -1":             try(Settings{Weights: WeightSettings{Strength: new(-1.0)}}, nil),
		"MinSentences is too high":   try(Settings{Weights: WeightSettings{MinSentences: 99}}, nil),
		"sample 2 has 0 extra":       try(Settings{}, func(x []Sample, _ []bool) { x[2].Extra = nil }),
		"1 of sample 3 is NaN":       try(Settings{}, func(x []Sample, _ []bool) { x[3].Extra[1] = math.NaN() }),
		"there are 1 and 5":          try(Settings{}, func(_ []Sample, y []bool) { clear(y[1:]) }),
		"both positive and negative": try(Settings{}, func(_ []Sample, y []bool) { clear(y) }),
		"K is -1":                    errorOf(TrainCosine(t.Context(), pairs, labels, SpaceSettings{K: -1})),
		"labels":                     errorOf(FitWeights(t.Context(), pairs, labels[:4], WeightSettings{})),
		"have no words":              errorOf(FitWeights(t.Context(), []text.Pair{{A: marks}, {}}, labels[:2], WeightSettings{})),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), "tfkld: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestCancellation(t *testing.T) {
	pairs, labels := toyCorpus(1, 20)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, _, err := Train(ctx, samplesOf(pairs), labels, Settings{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestSettingsKeepTheLearnerContract(t *testing.T) {
	pairs, labels := toyCorpus(1, 40)
	for _, s := range []Settings{{K: []int{3, 6}}, {K: []int{6}, C: []float64{1}, Factorization: NMF}} {
		if err := learntest.Check(t.Context(), s, withExtras(pairs, labels), labels); err != nil {
			t.Error(err)
		}
	}
}

func TestALargerKMustBeClearlyBetter(t *testing.T) {
	poor, noisy, steady, best := []float64{3, 3, 3, 3}, []float64{2, 0, 2, 0.4}, []float64{1.1, 1.1, 1.1, 1.1}, []float64{1, 1, 1, 1}
	if got := simplestAdequate([][]float64{poor, noisy, poor, best}, 2); got != 1 {
		t.Errorf("chose %d over a loss that is worse only by chance", got)
	}
	if got := simplestAdequate([][]float64{poor, steady, poor, best}, 2); got != 3 {
		t.Errorf("chose %d, though 3 is always better", got)
	}
}
