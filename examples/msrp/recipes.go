package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/learn"
)

// recipeTable trains each recipe once for each seed, as a user would.
func (e *experiment) recipeTable(ctx context.Context, w io.Writer) error {
	fmt.Fprintf(w, "Recipes on the test pairs, mean over seeds 0 to %d\n", e.seeds-1)
	fmt.Fprintln(w, "recipe\taccuracy\trange\tF1\tAUC\tbases kept with seed 0")
	for _, recipe := range []paraphrase.Recipe{paraphrase.RecipeFast, paraphrase.RecipeBest, paraphrase.RecipeSemantic, paraphrase.RecipeDeep} {
		var accuracy, f1, auc []float64
		var kept []string
		for seed := range e.seeds {
			m, info, err := e.measureRecipe(ctx, recipe, seed)
			if err != nil {
				return err
			}
			accuracy, f1, auc = append(accuracy, 100*m.Accuracy), append(f1, 100*m.F1), append(auc, m.AUC)
			if seed == 0 {
				kept = info.Parts
			}
		}
		fmt.Fprintf(w, "%s\t%.2f\t%.1f to %.1f\t%.2f\t%.3f\t%s\n", recipe, stat.Mean(accuracy, nil),
			slices.Min(accuracy), slices.Max(accuracy), stat.Mean(f1, nil), stat.Mean(auc, nil), strings.Join(kept, ", "))
	}
	return nil
}

func (e *experiment) measureRecipe(ctx context.Context, recipe paraphrase.Recipe, seed uint64) (m learn.Metrics, info paraphrase.Info, err error) {
	settings := paraphrase.TrainSettings{Recipe: recipe, Seed: seed}
	if recipe == paraphrase.RecipeSemantic || recipe == paraphrase.RecipeDeep {
		settings.Encoder, settings.Entailment = e.encoder, e.entailment
	}
	d, err := paraphrase.Train(ctx, e.train.pairs, e.train.labels, settings)
	if err != nil {
		return m, info, err
	}
	results, err := d.CompareAll(ctx, e.test.pairs, paraphrase.BatchSettings{})
	if err != nil {
		return m, info, err
	}

	probabilities := make([]float64, len(results))
	for i, r := range results {
		probabilities[i] = r.Probability
	}
	m, err = learn.Evaluate(probabilities, e.test.labels, d.Threshold())
	return m, d.Info(), err
}
