package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

func (e example) family() string {
	name, _, _ := strings.Cut(e.Kind, ":")
	return name
}

// fit trains the classifier. Its score is already log odds.
func fit(ctx context.Context, examples []example) (*part.Gated, error) {
	names := examples[0].Pair.Extractor().Names()
	p := &part.Gated{Gate: part.Gate{Depth: gateDepth}}
	var err error
	if p.Linear, err = fitLinear(ctx, examples, directions(names)); err != nil {
		return nil, err
	}
	for _, r := range ramps {
		p.Gate.Ramps = append(p.Gate.Ramps, part.Ramp{Feature: slices.Index(names, r.feature), From: r.from, To: r.to})
	}
	rows := make([]boost.Example, len(examples))
	for i, e := range examples {
		row := boost.Example{
			Features: e.Pair.Features(), Target: e.Target, Weight: weights[e.family()],
			Offset: p.Linear.Score(e.Pair), Discount: p.Gate.Discount(e.Pair.Features()),
		}
		switch e.Kind {
		case "loose", "loose: important":
			row.Target += soften * (sigmoid(row.Offset) - row.Target)
		case "paws":
			row.Offset += lean
		}
		rows[i] = row
	}
	p.Linear.Model.Bias += lean
	settings := trees
	settings.Monotone = directions(names)
	p.Trees, err = boost.Train(ctx, rows, settings)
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
func fitLinear(ctx context.Context, examples []example, signs []int) (*part.Linear, error) {
	random := rand.New(rand.NewPCG(seed, 3))
	var rows [][]float64
	var labels []bool
	for _, e := range examples {
		if e.family() == "loose" || e.family() == "sts" {
			rows, labels = append(rows, e.Pair.Features()), append(labels, random.Float64() < e.Target)
		}
	}
	s, err := learn.Standardize(rows, clip)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		rows[i] = s.Append(nil, row)
	}
	for {
		m, err := learn.TrainLogistic(ctx, rows, labels, learn.LogisticSettings{C: linearC})
		if err != nil {
			return nil, err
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
			return &part.Linear{Scale: s, Model: *m}, nil
		}
	}
}

// teachesFragments reports whether an example's label can be put down to its fragment.
func teachesFragments(e example) bool {
	return (e.positive() || strings.HasSuffix(e.Kind, ": important") || strings.HasSuffix(e.Kind, ": narrowed") ||
		e.Kind == "sts" && e.Target > 0.05)
}

func fitFragments(ctx context.Context, examples []example) (*atf.CueModel, error) {
	var pairs []text.Pair
	var labels []bool
	for _, e := range examples {
		if teachesFragments(e) {
			pairs, labels = append(pairs, e.Pair.Sentences()), append(labels, e.positive())
		}
	}
	return atf.TrainCues(ctx, pairs, labels, atf.CueSettings{Fragments: atf.Settings{Tau: new(1)}, Seed: seed})
}
