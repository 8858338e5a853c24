package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tfkld"
)

// system is one way of making latent vectors. The zero value is Feat2, TF-KLD
// with pooled smoothing, SVD, transductive.
type system struct {
	features      tfkld.FeatureSet
	weighting     tfkld.Weighting
	additive      float64 // the strength of additive smoothing, if not 0
	factorization tfkld.Factorization
	inductive     bool
	// leaky lets every label, the test's too, into the weights. It is a
	// diagnostic for -gap, and never a result.
	leaky bool
}

// settings fits to the labelled part. A transductive system also sees the text
// of the rest.
func (e *experiment) settings(s system, k int, rest []int) tfkld.SpaceSettings {
	w := tfkld.WeightSettings{Features: s.features, Weighting: s.weighting}
	if s.additive != 0 {
		w.Smoothing, w.Strength = tfkld.Additive, &s.additive
	}
	if !s.inductive {
		w.Unlabeled = e.sentences(rest)
	}
	return tfkld.SpaceSettings{Weights: w, Factorization: s.factorization, K: k}
}

// cosine runs the similarity-based classifier of the paper's section 5.1.
func (e *experiment) cosine(ctx context.Context, s system) (learn.Metrics, error) {
	model, err := tfkld.TrainCosine(ctx, learn.Subset(e.pairs, e.train), learn.Subset(e.labels, e.train), e.settings(s, 100, e.test))
	if err != nil {
		return learn.Metrics{}, err
	}
	scores, err := learn.Scores(ctx, model, learn.Subset(e.pairs, e.test), 0)
	if err != nil {
		return learn.Metrics{}, err
	}
	return learn.Evaluate(scores, learn.Subset(e.labels, e.test), 0)
}

// recipe runs tfkld.Train with its defaults and the fine-grained features.
func (e *experiment) recipe(ctx context.Context) (outcome, error) {
	samples := make([]tfkld.Sample, len(e.pairs))
	for i := range samples {
		samples[i] = tfkld.Sample{Pair: e.pairs[i], Extra: e.fine[i]}
	}
	model, chosen, err := tfkld.Train(ctx, learn.Subset(samples, e.train), learn.Subset(e.labels, e.train), tfkld.Settings{K: e.ks})
	if err != nil {
		return outcome{}, err
	}
	scores, err := learn.Scores(ctx, model, learn.Subset(samples, e.test), 0)
	if err != nil {
		return outcome{}, err
	}
	metrics, err := learn.Evaluate(scores, learn.Subset(e.labels, e.test), 0)
	return outcome{k: chosen.K, test: metrics}, err
}

// outcome is a linear SVM at one K, with C chosen on the held-out pairs.
type outcome struct {
	k        int
	heldLoss float64
	test     learn.Metrics
}

// sweep has an outcome for each K, without and with the fine-grained features.
type sweep struct{ latent, fine []outcome }

// chosen returns the outcome that the held-out pairs favour.
func chosen(outcomes []outcome) outcome {
	return slices.MinFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.heldLoss, b.heldLoss) })
}

// sweep runs the supervised classifier of section 5.2. It is built from the
// parts of tfkld.Train, to test every K and to use each factorisation twice.
func (e *experiment) sweep(ctx context.Context, s system) (sweep, error) {
	result, done := e.sweeps[s]
	if done {
		return result, nil
	}
	tuning, err := e.pairVectors(ctx, s, e.tune, slices.Concat(e.held, e.test))
	if err != nil {
		return result, err
	}
	final, err := e.pairVectors(ctx, s, e.train, e.test)
	if err != nil {
		return result, err
	}
	for n, k := range e.ks {
		latent, err := e.classify(ctx, tuning[n], final[n], false)
		if err != nil {
			return result, err
		}
		fine, err := e.classify(ctx, tuning[n], final[n], true)
		if err != nil {
			return result, err
		}
		latent.k, fine.k = k, k
		result.latent, result.fine = append(result.latent, latent), append(result.fine, fine)
	}
	e.sweeps[s] = result
	return result, nil
}

// pairVectors returns, for each K, the vector of every pair in a space whose
// weights come from the labelled part.
func (e *experiment) pairVectors(ctx context.Context, s system, labelled, rest []int) ([][][]float64, error) {
	if s.leaky {
		labelled, rest = slices.Concat(labelled, rest), nil
	}
	vectors := make([][][]float64, len(e.ks))
	var space *tfkld.Space
	for n, k := range slices.Backward(e.ks) {
		var err error
		if space != nil && s.factorization == tfkld.SVD {
			space, err = space.Truncate(min(k, space.K()))
		} else {
			space, err = tfkld.FitSpace(ctx, learn.Subset(e.pairs, labelled), learn.Subset(e.labels, labelled), e.settings(s, k, rest))
		}
		if err != nil {
			return nil, err
		}
		vectors[n] = make([][]float64, len(e.pairs))
		_ = forEach(len(e.pairs), func(i int) error {
			vectors[n][i] = tfkld.PairVector(nil, space.Embed(e.pairs[i].A), space.Embed(e.pairs[i].B))
			return nil
		})
	}
	return vectors, nil
}

// classify chooses C with the tuning vectors, and tests it with the final ones.
func (e *experiment) classify(ctx context.Context, tuning, final [][]float64, fine bool) (o outcome, err error) {
	if fine {
		if tuning, err = e.withFine(tuning, e.tune); err != nil {
			return o, err
		}
		if final, err = e.withFine(final, e.train); err != nil {
			return o, err
		}
	}
	costs := []float64{0.01, 0.03, 0.1, 0.3, 1, 3}
	losses := make([]float64, len(costs))
	err = forEach(len(costs), func(n int) error {
		scores, err := e.scores(ctx, tuning, e.tune, e.held, costs[n])
		for i, margin := range scores {
			if !e.labels[e.held[i]] {
				margin = -margin
			}
			losses[n] += max(1-margin, 0) * max(1-margin, 0)
		}
		return err
	})
	if err != nil {
		return o, err
	}
	o.heldLoss = slices.Min(losses)
	scores, err := e.scores(ctx, final, e.train, e.test, costs[slices.Index(losses, o.heldLoss)])
	if err != nil {
		return o, err
	}
	o.test, err = learn.Evaluate(scores, learn.Subset(e.labels, e.test), 0)
	return o, err
}

// withFine appends the fine-grained features, standardised on the given part.
func (e *experiment) withFine(vectors [][]float64, part []int) ([][]float64, error) {
	scale, err := learn.Standardize(learn.Subset(e.fine, part), 5)
	if err != nil {
		return nil, err
	}
	rows := make([][]float64, len(vectors))
	for i, v := range vectors {
		rows[i] = scale.Append(slices.Clip(v), e.fine[i])
	}
	return rows, nil
}

func (e *experiment) scores(ctx context.Context, rows [][]float64, fit, score []int, c float64) ([]float64, error) {
	model, err := svm.TrainLinear(ctx, learn.Subset(rows, fit), learn.Subset(e.labels, fit), svm.LinearSettings{C: c})
	if err != nil {
		return nil, err
	}
	return learn.Scores(ctx, model, learn.Subset(rows, score), 1)
}
