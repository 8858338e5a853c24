package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/learn"
)

func (e example) family() string {
	name, _, _ := strings.Cut(e.Kind, ":")
	return name
}

// fit trains every part of the model but its identities. The score is already log
// odds, so the calibration is the identity.
func fit(ctx context.Context, examples []example, names []string) (general.Parts, error) {
	p := general.Parts{Features: names, Slope: 1, Threshold: 0.5, Gate: general.Gate{Depth: gateDepth}, Fragment: fitFragment(examples)}
	var err error
	if p.Linear, err = fitLinear(ctx, examples, directions(names)); err != nil {
		return p, err
	}
	for _, r := range ramps {
		p.Gate.Ramps = append(p.Gate.Ramps, general.Ramp{Feature: slices.Index(names, r.feature), From: r.from, To: r.to})
	}
	rows := make([]boost.Example, len(examples))
	for i, e := range examples {
		row := boost.Example{
			Features: e.Features, Target: e.Target, Weight: weights[e.family()],
			Offset: p.Linear.Score(e.Features), Discount: p.Gate.Discount(e.Features),
		}
		switch e.Kind {
		case "loose", "loose: important":
			row.Target += soften * (sigmoid(row.Offset) - row.Target)
		case "paws":
			row.Offset += lean
		}
		rows[i] = row
	}
	p.Linear.Bias += lean
	settings := trees
	settings.Monotone = directions(names)
	p.Forest, err = boost.Train(ctx, rows, settings)
	return p, err
}

func directions(names []string) []int {
	signs := make([]int, len(names))
	for i, name := range names {
		starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
		if slices.ContainsFunc(rising, starts) {
			signs[i] = 1
		} else if slices.ContainsFunc(falling, starts) {
			signs[i] = -1
		}
	}
	return signs
}

// fitLinear fits a logistic regression to the families whose labels mostly follow
// from similarity. A graded label is drawn at random, and a feature whose weight
// takes the wrong sign is left out.
func fitLinear(ctx context.Context, examples []example, signs []int) (general.Linear, error) {
	random := rand.New(rand.NewPCG(seed, 3))
	var rows [][]float64
	var labels []bool
	for _, e := range examples {
		if e.family() == "loose" || e.family() == "sts" {
			rows, labels = append(rows, e.Features), append(labels, random.Float64() < e.Target)
		}
	}
	s, err := learn.Standardize(rows, general.Clip)
	if err != nil {
		return general.Linear{}, err
	}
	for i, row := range rows {
		rows[i] = s.Append(nil, row)
	}
	for {
		m, err := learn.TrainLogistic(ctx, rows, labels, learn.LogisticSettings{C: linearC})
		if err != nil {
			return general.Linear{}, err
		}
		settled := true
		for j, w := range m.Weights {
			if w*float64(signs[j]) < 0 && s.Scale[j] != 0 {
				settled, s.Scale[j] = false, 0
				for _, row := range rows {
					row[j] = 0
				}
			}
		}
		if settled {
			return general.Linear{Bias: m.Bias, Weights: m.Weights, Means: s.Mean, Scales: s.Scale}, nil
		}
	}
}

// teachesFragments reports whether an example's label can be put down to its fragment.
func teachesFragments(e example) bool {
	return e.Cues != nil && (e.positive() || strings.HasSuffix(e.Kind, ": important") || strings.HasSuffix(e.Kind, ": narrowed") ||
		e.Kind == "sts" && e.Target > 0.05)
}

// fitFragment is logistic regression by stochastic gradient descent.
func fitFragment(examples []example) general.FragmentWeights {
	const epochs, rate, decay = 12, 0.05, 0.005
	examples = slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return !teachesFragments(e) })
	random := rand.New(rand.NewPCG(seed, 2))
	var w general.FragmentWeights
	for epoch := range epochs {
		for _, i := range random.Perm(len(examples)) {
			e := examples[i]
			residual := e.Target - sigmoid(w.Score(e.Cues))
			for _, cue := range e.Cues {
				w[cue] += float32(rate / float64(1+epoch) * (residual - decay*float64(w[cue])))
			}
		}
	}
	return w
}
