package training

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// The numbers in this file were chosen on the DevelopmentSets.

// consulted is how many samples of each family the entailment model reads.
var consulted = map[string]int{
	"written": 2500, "written edit": 1200, "free": 1600, "hard": 2400, "paws": 1400, "sts": 700,
	"edited": 600, "loose": 800, "question": 300, "unrelated": 200, "reordered": 200, "polarity": 200,
	"tatoeba": 300, "mqr": 400, "condaqa": 300, "thingpedia": 400, "spider": 400, "advising": 600,
	"sgd-x": 300, "bitext": 300, "nl2bash": 200, "e2e": 100, "thingpedia-misses": 100,
}

const (
	// Beyond these scores of the first classifier, the entailment model seldom changes the verdict.
	doubtLow, doubtHigh = -3, 3.5
	// The regression's inputs are standardised and strongly penalised. The first classifier's
	// score is then magnified, which all but frees its weight.
	headCost, firstScale = 0.01, 4
)

var (
	headTrees = boost.Settings{Trees: 150, Depth: 4, Rate: 0.04, L2: 10, MinHessian: 3, Rows: 0.5, Columns: 0.5, Seed: seed}
	headLean  = Lean{Cosine: 4, Midpoint: 0.65, Length: 0.7}
	// logitDirections constrain the lesser and greater logits of contradiction, entailment and neutral.
	logitDirections = []int{-1, -1, 1, 1, 0, 0}
)

// A headSample is a sample with the first classifier's held-out score and the entailment row.
type headSample struct {
	Sample
	first float64
	row   []float64
}

// FitCascade adds an entailment model to first, which FitTrees gave for the same samples
// and recipe. Its head is a logistic regression on first's score and on the model's logits
// and hidden vector, corrected by trees over the logits and the features.
func FitCascade(ctx context.Context, samples []Sample, r Recipe, first part.Classifier, model text.PairClassifier) (*part.Cascade, error) {
	chosen, err := scoreHeldOut(ctx, samples, r)
	if err != nil {
		return nil, err
	}
	second := &part.Entailment{Model: model, Hidden: true, Features: true}
	err = parallel.For(ctx, len(chosen), 0, func(_, i int) (err error) {
		chosen[i].row, err = second.Row(chosen[i].Seen)
		return err
	})
	if err != nil {
		return nil, err
	}
	chosen = slices.DeleteFunc(chosen, func(s headSample) bool { return s.row == nil })

	weight, head, err := fitHeadSum(ctx, chosen)
	if err != nil {
		return nil, err
	}
	if err := correctHead(ctx, chosen, weight, head); err != nil {
		return nil, err
	}
	second.Head = head
	return &part.Cascade{First: first, Second: second, Low: doubtLow, High: doubtHigh, Weight: weight}, nil
}

// scoreHeldOut chooses the samples to consult, and scores each half of them with trees that
// were fitted without that half. Runs of neighbours, which share texts, stay together.
func scoreHeldOut(ctx context.Context, samples []Sample, r Recipe) ([]headSample, error) {
	const run = 18 // The pairs of two lines of written.tsv.
	halfOf, taken := make([]int, len(samples)), map[string]int{}
	for k, start := range rand.New(rand.NewPCG(seed, 6)).Perm(len(samples) / run) {
		for i := start * run; i < (start+1)*run; i++ {
			if family := samples[i].Family(); taken[family] < consulted[family] {
				halfOf[i] = 1 + k%2
				taken[family]++
			}
		}
	}

	halves := make([][]headSample, 2)
	err := parallel.For(ctx, len(halves), 0, func(_, half int) error {
		var rest []Sample
		for i, s := range samples {
			if halfOf[i] == half+1 {
				halves[half] = append(halves[half], headSample{Sample: s})
			} else {
				rest = append(rest, s)
			}
		}
		trees, err := FitTrees(ctx, rest, r)
		for i := 0; err == nil && i < len(halves[half]); i++ {
			halves[half][i].first = trees.Score(halves[half][i].Seen)
		}
		return err
	})
	return slices.Concat(halves...), err
}

// fitHeadSum returns the weight of the first score, and a head that has no trees yet and
// does not reach the features.
func fitHeadSum(ctx context.Context, samples []headSample) (weight float64, head *part.Corrected, err error) {
	own := len(samples[0].row) - len(samples[0].Seen.Features())
	rows, labels := make([][]float64, len(samples)), make([]bool, len(samples))
	for i, s := range samples {
		rows[i], labels[i] = s.row[:own], s.Positive()
	}
	scale, err := learn.Standardize(rows, clip)
	if err != nil {
		return 0, nil, err
	}
	for i, s := range samples {
		rows[i] = append(scale.Append(nil, rows[i]), firstScale*s.first)
	}
	m, err := learn.TrainLogistic(ctx, rows, labels, learn.LogisticSettings{C: headCost})
	if err != nil {
		return 0, nil, err
	}
	return firstScale * m.Weights[own], &part.Corrected{Scale: scale, Sum: &learn.Logistic{Weights: m.Weights[:own:own], Bias: m.Bias}}, nil
}

// correctHead fits the head's trees as FitTrees does, and adds the lean to its sum.
func correctHead(ctx context.Context, samples []headSample, weight float64, head *part.Corrected) (err error) {
	names, own := samples[0].Seen.Extractor().Names(), len(head.Sum.Weights)
	lean := headLean.linear(names)
	rows := make([]boost.Example, len(samples))
	for i, s := range samples {
		visible := slices.Clone(s.row)
		clear(visible[len(logitDirections):own]) // The trees do not see the hidden vector.
		rows[i] = boost.Example{Features: visible, Target: s.Target, Offset: weight*s.first + head.Sum.Score(head.Scale.Append(nil, s.row[:own]))}
		if s.isCloseEdit() {
			rows[i].Offset += lean.Score(s.Seen)
		}
	}
	settings := headTrees
	settings.Monotone = slices.Concat(logitDirections, make([]int, own-len(logitDirections)), directions(names))
	head.Trees, err = boost.Train(ctx, rows, settings)

	head.Scale.Mean, head.Scale.Scale = append(head.Scale.Mean, lean.Scale.Mean...), append(head.Scale.Scale, lean.Scale.Scale...)
	head.Sum.Weights = append(head.Sum.Weights, lean.Model.Weights...)
	return err
}
