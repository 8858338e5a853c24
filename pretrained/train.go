package pretrained

import (
	"cmp"
	"context"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

// Train is paraphrase.Train for the recipes that need pretrained models. The recipe is
// paraphrase.RecipeSemantic by default. Unless t has models of its own, it is given [MiniLM]
// and, for paraphrase.RecipeDeep, [DeBERTaNLI], which are found as s says.
//
// The detector starts from nothing but those models, and needs some thousands of pairs. With
// fewer, call Adapt on [Semantic] or [Deep]. Once saved, it is opened again with [LoadFile].
func Train(ctx context.Context, pairs []paraphrase.Pair, labels []bool, t paraphrase.TrainSettings, s Settings) (*paraphrase.Detector, error) {
	err := learn.CheckLabels(len(pairs), labels) // before any download
	if err != nil {
		return nil, err
	}

	t.Recipe = cmp.Or(t.Recipe, paraphrase.RecipeSemantic)
	deep, finder := t.Recipe == paraphrase.RecipeDeep, s.detector(ctx).Finder
	t.Encoder, t.Entailment = cmp.Or(t.Encoder, s.Detector.Encoder), cmp.Or(t.Entailment, s.Detector.Entailment)
	if t.Encoder == nil && (deep || t.Recipe == paraphrase.RecipeSemantic) {
		if t.Encoder, err = finder.Encoder(text.Identity{Name: MiniLM}); err != nil {
			return nil, err
		}
	}
	if t.Entailment == nil && deep {
		if t.Entailment, err = finder.PairClassifier(text.Identity{Name: DeBERTaNLI}); err != nil {
			return nil, err
		}
	}
	return paraphrase.Train(ctx, pairs, labels, t)
}
