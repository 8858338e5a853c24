package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/paraphrase/paraphrase/internal/boost"
	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/internal/generate"
)

const seed = 1

// A recipe holds the settings that were chosen on the development sets.
type recipe struct {
	counts  generate.Counts
	weights map[string]float64 // of an example, by the family that starts its kind
	trees   boost.Settings
	// linear, rising and falling list features, or prefixes of their names.
	linear, rising, falling []string
	shift                   float64 // the calibration's intercept
	slope                   float64
}

func chosenRecipe() recipe {
	return recipe{
		counts:  generate.Counts{Edited: 24000, Framed: 10000, Loose: 10000, Unrelated: 4000},
		weights: map[string]float64{"paws": 1, "sts": 2, "snli": 0.5, "edited": 0.5, "question": 0.5, "loose": 0.5, "unrelated": 0.5},
		trees:   boost.Settings{Trees: 300, Depth: 6, Rate: 0.1, L2: 10, MinHessian: 3, Rows: 0.5, Columns: 0.15, Seed: seed},
		linear:  strings.Fields("alignment.cosine alignment.nearest_m coverage.soft_m coverage.soft_content char.3gram"),
		rising: strings.Fields("char. alignment.cosine alignment.nearest_m alignment.worst_nearest alignment.worst_substitution " +
			"alignment.mean_substitution coverage.soft_m coverage.soft_content role.core_m role.root"),
		falling: strings.Fields("number.missing number.conflict number.far number.replaced name.missing name.replaced " +
			"negation.of_ negation.polarity negation.unmatched role.swaps role.agent alignment.substitution_loss alignment.nearest_loss " +
			"coverage.soft_missing fragment.size fragment.weight fragment.added wordnet.antonym wordnet.opposed"),
		slope: 1, shift: 0.4,
	}
}

func family(kind string) string {
	name, _, _ := strings.Cut(kind, ":")
	return name
}

func listed(prefixes []string, name string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// fit trains every part of the model but its identities.
func (r recipe) fit(examples []example, names []string) (general.Parts, error) {
	p := general.Parts{Features: names, Slope: r.slope, Intercept: r.shift, Threshold: 0.5}
	if err := r.fitLinear(&p, examples); err != nil {
		return p, err
	}
	var rows []boost.Example
	for _, e := range examples {
		row := boost.Example{Features: e.Features, Target: e.Target, Weight: r.weights[family(e.Kind)], Offset: p.Bias}
		for i, x := range e.Features {
			row.Offset += p.Weights[i] * (x - p.Means[i])
		}
		if row.Weight > 0 {
			rows = append(rows, row)
		}
	}
	r.trees.Monotone = make([]int, len(names))
	for i, name := range names {
		if listed(r.rising, name) {
			r.trees.Monotone[i] = 1
		} else if listed(r.falling, name) {
			r.trees.Monotone[i] = -1
		}
	}
	var err error
	p.Forest, err = boost.Train(context.Background(), rows, r.trees)
	p.Fragment = fitFragment(examples)
	return p, err
}

// fitLinear fits the similarity features to STS-B's log odds by ridge regression.
// The trees start from it, so scores stay graded where they have seen nothing.
func (r recipe) fitLinear(p *general.Parts, examples []example) error {
	const ridge = 0.002 // for each example
	examples = slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.Kind != "sts" })
	n := len(examples)
	column := func(value func(example) float64) (centered []float64, mean float64) {
		for _, e := range examples {
			centered = append(centered, value(e))
		}
		mean = stat.Mean(centered, nil)
		for i := range centered {
			centered[i] -= mean
		}
		return centered, mean
	}
	p.Weights, p.Means = make([]float64, len(p.Features)), make([]float64, len(p.Features))
	var used []int
	var columns, odds []float64
	for i, name := range p.Features {
		if listed(r.linear, name) {
			centered, mean := column(func(e example) float64 { return e.Features[i] })
			used, columns, p.Means[i] = append(used, i), append(columns, centered...), mean
		}
	}
	odds, p.Bias = column(func(e example) float64 { return math.Log(e.Target / (1 - e.Target)) })
	x := mat.NewDense(len(used), n, columns)
	var gram mat.Dense
	gram.Mul(x, x.T())
	for k := range used {
		gram.Set(k, k, gram.At(k, k)+ridge*float64(n))
	}
	var moments, weights mat.VecDense
	moments.MulVec(x, mat.NewVecDense(n, odds))
	if err := weights.SolveVec(&gram, &moments); err != nil {
		return fmt.Errorf("fitting the linear part: %w", err)
	}
	for k, i := range used {
		p.Weights[i] = weights.AtVec(k)
	}
	return nil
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
