package part

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// AdaptSettings control [AdaptLearner].
type AdaptSettings struct {
	Settings
	// Calibration turns the base's score into a probability. The zero value takes the score
	// for log odds.
	Calibration learn.Calibration
	// Projection, if not nil, is a matrix, by rows, that multiplies the encoder's vectors
	// before their cosine is taken; see learn.TrainProjection. It must not be changed later.
	Projection [][]float32
	// HeldOutCosines stand in for the cosines of the pairs that they list, in training and
	// in cross-validation. If the projection was learned from those pairs, give their
	// cosines under projections that were not, or it will be trusted too much.
	HeldOutCosines map[*Pair]float64
	// Forget lifts the three rules by which an [Adapted] keeps what its base knew.
	Forget bool
}

// AdaptLearner learns an *[Adapted], which corrects base by logistic regression. Its penalty
// pulls towards the base, so twenty pairs are enough to start with. The encoder need give no
// pieces. The base scores each pair once, however many folds use it.
func AdaptLearner(base Classifier, encoder text.Encoder, s AdaptSettings) Learner {
	return sharer(func(ctx context.Context, pairs []*Pair) (fitter, error) {
		if base == nil || encoder == nil {
			return nil, errors.New("part: the base or the encoder is nil")
		}
		uncorrected := Adapted{
			base: base, calibration: cmp.Or(s.Calibration, learn.Calibration{Platt: learn.Platt{Slope: 1}}),
			encoder: feature.NewEncoder(encoder), projection: s.Projection, forgets: s.Forget,
		}
		observations, err := uncorrected.observeAll(ctx, pairs, s)

		return func(ctx context.Context, items []int, labels []bool) (f fit, err error) {
			a := uncorrected
			for kind := range pairKinds {
				if a.corrections[kind], err = fitCorrection(ctx, kind, learn.Subset(observations, items), labels); err != nil {
					return fit{}, err
				}
			}
			f = ready(&a)
			f.score = func(item int) float64 { return a.score(observations[item]) }
			return f, nil
		}, err
	})
}

// observeAll also fits a's domain to the pairs, which takes no labels.
func (a *Adapted) observeAll(ctx context.Context, pairs []*Pair, s AdaptSettings) ([]observation, error) {
	observations, vectors := make([]observation, len(pairs)), make([][2][]float32, len(pairs))
	finished := parallel.Counter(len(pairs), s.stage("adapting"))
	err := parallel.For(ctx, len(pairs), s.Workers, func(_, i int) (err error) {
		defer finished(1)
		observations[i] = a.observe(pairs[i])
		if base := observations[i].base; math.IsNaN(base) || math.IsInf(base, 0) {
			return cmp.Or(pairs[i].Err(), fmt.Errorf("part: the base's score of pair %d is not finite", i))
		}
		vectors[i], err = a.vectors(pairs[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	length := len(vectors[0][0])
	if !a.projects(length) || slices.ContainsFunc(vectors, func(v [2][]float32) bool { return len(v[0]) != length }) {
		return nil, errors.New("part: the encoder's vectors and the projection's rows are not all of one length")
	}

	var places []float64
	a.domain, places = fitDomain(vectors)
	for i, p := range pairs {
		cosine, given := s.HeldOutCosines[p]
		if !given {
			cosine = a.cosine(vectors[i])
		}
		observations[i].inputs[0], observations[i].nearness = cosine, a.nearness(places[i])
	}
	return observations, nil
}

// A prior holds the deviations that the weights of a correction are expected to have. The
// cosine and the features are standardised.
type prior struct{ base, bias, cosine, feature float64 }

// The priors were chosen on training pairs of seven domains, 24 to 500 at a time. The shipped
// detectors know most about close edits, so it takes more of those to move them.
var priors = [pairKinds]prior{
	reworded:  {base: 0.7, bias: 3, cosine: 1, feature: 0.1},
	closeEdit: {base: 0.2, bias: 0.45, cosine: 0.2, feature: 0.05},
}

const (
	// leastToCorrect is the fewest pairs of a kind that give it a correction.
	leastToCorrect = 6
	// inputClip bounds a standardised input, in deviations. A small sample understates them.
	inputClip = 3
)

func fitCorrection(ctx context.Context, kind pairKind, all []observation, allLabels []bool) (correction, error) {
	var observations []observation
	var inputs [][]float64
	var labels []bool
	for i, o := range all {
		// No correction can change the verdict on a conflict that the base rejects.
		if o.kind == kind && (!o.conflict || o.base > 0) {
			observations, inputs, labels = append(observations, o), append(inputs, o.inputs), append(labels, allLabels[i])
		}
	}
	width := len(all[0].inputs)
	if len(observations) < leastToCorrect {
		zeros := make([]float64, width)
		return correction{0, learn.Standardizer{Mean: zeros, Scale: zeros}, &learn.Logistic{Weights: zeros}}, nil
	}
	scale, err := learn.Standardize(inputs, inputClip)
	if err != nil {
		return correction{}, err
	}

	// Under a unit penalty, multiplying a column by its prior deviation imposes that prior.
	p := priors[kind]
	deviations := append([]float64{p.base, p.bias, p.cosine}, slices.Repeat([]float64{p.feature}, width-1)...)
	rows, offsets := make([][]float64, len(observations)), make([]float64, len(observations))
	for i, o := range observations {
		rows[i], offsets[i] = scale.Append([]float64{o.base, 1}, o.inputs), o.base
		floats.Mul(rows[i], deviations)
		floats.Scale(o.nearness, rows[i])
	}
	m, err := learn.TrainCorrection(ctx, rows, labels, offsets, learn.LogisticSettings{})
	if err != nil {
		return correction{}, err
	}
	floats.Mul(m.Weights, deviations)
	return correction{m.Weights[0], scale, &learn.Logistic{Bias: m.Weights[1], Weights: m.Weights[2:]}}, nil
}
