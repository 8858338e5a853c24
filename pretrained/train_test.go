package pretrained_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

// The models are tiny and have random weights, so only the other bases can learn.
func TestRecipesTrainSaveAndLoad(t *testing.T) {
	s := offline(t)
	s.EncoderFolder = transformertest.Folder(t, transformertest.Model{})
	s.EntailmentFolder = transformertest.Folder(t, transformertest.Model{Labels: []string{"contradiction", "entailment", "neutral"}})
	pairs, labels := training.Split(new(training.Folder).Hard(training.HeldOut))

	for _, recipe := range []paraphrase.Recipe{paraphrase.RecipeSemantic, paraphrase.RecipeDeep} {
		stages := map[string]bool{}
		d := got(pretrained.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{
			Recipe: recipe, Progress: func(stage string, _, _ int) { stages[stage] = true },
		}, s))(t)
		if info := d.Info(); info.Recipe != recipe || info.HeldOutAccuracy < 0.7 || stages["entailment"] != (recipe == paraphrase.RecipeDeep) {
			t.Errorf("%s: recipe %s, held-out accuracy %.3f, stages %v", recipe, info.Recipe, info.HeldOutAccuracy, stages)
		}

		t.Run(string(recipe), func(t *testing.T) { checkReloads(t, d, s, pairs[:9]) })
	}
}

func TestRecipesSayWhatTheyLack(t *testing.T) {
	pairs, labels := training.Split(new(training.Folder).Hard(training.HeldOut))
	settings := paraphrase.TrainSettings{Recipe: paraphrase.RecipeDeep}
	if _, err := paraphrase.Train(t.Context(), pairs, labels, settings); err == nil || !strings.Contains(err.Error(), "package pretrained") {
		t.Errorf("without this package: %v", err)
	}
	if _, err := pretrained.Train(t.Context(), pairs, labels, settings, offline(t)); !errors.Is(err, hub.ErrUnreachable) {
		t.Errorf("with no model: %v", err)
	}
}
