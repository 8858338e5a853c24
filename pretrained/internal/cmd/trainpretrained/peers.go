package main

import (
	"context"
	"math"
	"os"
	"slices"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// usualCutoff is a round cosine near the best for QQP's development set.
const usualCutoff = 0.75

// reportPeers measures each of the two pretrained models as it is used alone.
func reportPeers(ctx context.Context, f *training.Folder) error {
	encoder, entailment, err := openModels(ctx)
	if err != nil {
		return err
	}
	for _, m := range []paraphrase.Model{
		{Name: "cosine", Classifier: cosineAlone(encoder), Space: paraphrase.Space{Encoder: encoder}},
		{Name: "entailment", Classifier: entailmentAlone(entailment)},
	} {
		d, err := paraphrase.New(m, paraphrase.Settings{})
		if err != nil {
			return err
		}
		if err := training.Report(ctx, os.Stdout, d, f.Dir, training.TestSets); err != nil {
			return err
		}
	}
	return nil
}

func cosineAlone(e text.Encoder) part.Classifier {
	encoder := feature.NewEncoder(e)
	return learn.ClassifierFunc[*part.Pair](func(p *part.Pair) float64 {
		a, errA := encoder.Of(p.A())
		b, errB := encoder.Of(p.B())
		if errA != nil || errB != nil {
			return math.NaN()
		}
		return a.Cosine(b) - usualCutoff
	})
}

// entailmentAlone accepts a pair if the mean probability of entailment, over the two
// orders, is a half or more.
func entailmentAlone(model text.PairClassifier) part.Classifier {
	label := slices.Index(model.Labels(), "entailment")
	return learn.ClassifierFunc[*part.Pair](func(p *part.Pair) float64 {
		a, b := p.A().Sentence().Text, p.B().Sentence().Text
		both, err := text.Run(p.Context(), model, [][2]string{{a, b}, {b, a}})
		if err != nil {
			p.Fail(err)
			return math.NaN()
		}
		mean := 0.0
		for _, c := range both {
			sum := 0.0
			for _, logit := range c.Logits {
				sum += math.Exp(float64(logit - c.Logits[label]))
			}
			mean += 1 / sum / 2
		}
		return mean - 0.5
	})
}
