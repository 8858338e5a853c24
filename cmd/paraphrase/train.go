package main

import (
	"cmp"
	"fmt"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
)

var trainCommand = command{
	name: "train", arguments: "-o FILE [PAIRS]", most: 1,
	summary: "learn a model from labelled pairs",
	details: `
Train learns a model from a few thousand labelled pairs or more; with fewer,
use adapt. The recipes fast, best, semantic and deep are for use, and the others
come from the papers. Semantic downloads a model of 91 MB, and deep 374 MB in
all. Models of all but fast and lk may hold training text. An existing FILE
stays intact until the new model is complete.

  paraphrase train -o mine.model train.tsv
  paraphrase train -recipe deep -o msrp.model msr_paraphrase_train.txt`,
	define: func(s *session, f *flags) func([]string) error {
		var t training
		var recipes []string
		for _, recipe := range append(paraphrase.Recipes(), paraphrase.RecipeSemantic, paraphrase.RecipeDeep) {
			recipes = append(recipes, string(recipe))
		}
		f.StringVar(&t.output, "o", "", "write the model to `FILE`")
		f.choice(&t.recipe, "recipe", string(paraphrase.RecipeFast), recipes, "the `NAME` of the recipe")
		seedFlag(f, &t.seed, "seed the folds and any random start with `N`")
		f.size(&t.cacheBytes, "cache-bytes", "1G", "keep at most `SIZE` of kernel values in memory")
		f.place(limitSection, "cache-bytes")
		encoderFlag(f, &s.encoderSource, "")
		f.StringVar(&s.entailmentSource, "entailment", "", "for the recipe deep, use the entailment model that has this `NAME` on the hub, or is in this folder")
		f.place(modelSection, "entailment")
		s.vectorFlags(f, "use the word vectors in `FILE`, which the model will then need, not the embedded ones")
		s.analysisFlags(f)
		t.flags(s, f)
		s.jsonFlag(f)
		return func(args []string) error { return s.train(args, t) }
	},
}

type training struct {
	labeling
	output, recipe string
	cacheBytes     int
}

type trainJSON struct {
	Recipe          paraphrase.Recipe `json:"recipe"`
	Pairs           int               `json:"pairs"`
	Skipped         int               `json:"skipped"`
	HeldOutAccuracy float64           `json:"held_out_accuracy"`
}

// checkModelOutput checks the -o of a command that makes a model.
func (s *session) checkModelOutput(output string, args []string) error {
	if output == "" {
		return usagef("%s needs -o FILE, the model to write", s.command)
	}
	return s.checkOutput("-o", output, fileArgument(args))
}

// trainSettings opens the vectors and the pretrained models that the flags ask for.
func (s *session) trainSettings(t training) (settings paraphrase.TrainSettings, err error) {
	settings = paraphrase.TrainSettings{
		Recipe: paraphrase.Recipe(t.recipe), Seed: t.seed, CacheBytes: int64(t.cacheBytes),
		MaxTokens: s.maxTokens, Workers: s.workers, Progress: s.progress.update,
	}
	if settings.Vectors, err = s.vectors(); err != nil {
		return settings, err
	}
	if s.encoderSource != "" || t.isPretrained() {
		if settings.Encoder, err = s.detectorEncoder(cmp.Or(s.encoderSource, pretrained.MiniLM)); err != nil {
			return settings, err
		}
	}
	if settings.Recipe == paraphrase.RecipeDeep {
		settings.Entailment, err = s.detectorEntailment(cmp.Or(s.entailmentSource, pretrained.DeBERTaNLI))
	}
	return settings, err
}

func (t training) isPretrained() bool {
	return t.recipe == string(paraphrase.RecipeSemantic) || t.recipe == string(paraphrase.RecipeDeep)
}

// detectorEntailment is detectorEncoder for an entailment model.
func (s *session) detectorEntailment(source string) (*transformer.Classifier, error) {
	defer s.progress.clear()
	settings, err := s.detectorPartSettings(source)
	if err != nil {
		return nil, err
	}
	return pretrained.OpenClassifier(s.ctx, source, settings)
}

// trainOnRows returns the detector, and the labels that it was trained on.
func (in *input) trainOnRows(t training, settings paraphrase.TrainSettings) (*paraphrase.Detector, []bool, error) {
	input := paraphrase.Input{Normalize: t.isPretrained()}
	stream, err := in.labeledPairs(t.labeling, input)
	if err != nil {
		return nil, nil, err
	}

	if input.Normalize && in.conlluFile == "" { // The library must see the texts before any annotator does.
		rows, pairs, labels, err := in.rawPairs(stream, input)
		if err != nil {
			return nil, nil, err
		}
		d, err := paraphrase.Train(in.ctx, pairs, labels, settings)
		return d, labels, in.atLine(err, rows)
	}

	var rows []corpus.Pair
	var pairs []text.Pair
	var labels []bool
	err = in.analyzeRows(stream, func(r pairRow, p text.Pair) error {
		rows, pairs, labels = append(rows, r.record), append(pairs, p), append(labels, r.record.Label)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	d, err := paraphrase.TrainAnalyzed(in.ctx, pairs, labels, settings)
	return d, labels, in.atLine(err, rows)
}

func (s *session) train(args []string, t training) error {
	if s.entailmentSource != "" && t.recipe != string(paraphrase.RecipeDeep) {
		return usageError("-entailment needs -recipe deep")
	}
	if err := s.checkModelOutput(t.output, args); err != nil {
		return err
	}
	in, err := s.openLabeled(args, t.labeling)
	if err != nil {
		return err
	}
	defer in.Close()
	settings, err := s.trainSettings(t)
	if err != nil {
		return err
	}

	d, labels, err := in.trainOnRows(t, settings)
	if err != nil {
		return err
	}
	if err := s.writeFile(t.output, d.Save); err != nil {
		return err
	}
	info := d.Info()
	if guess := majorityShare(labels); info.HeldOutAccuracy <= guess {
		s.note("the model does no better than always giving the commoner label (%s); check the labels, add pairs, or use adapt", percent(guess))
	}
	if s.json {
		return writeJSON(s, trainJSON{info.Recipe, info.TrainingPairs, s.skipped, info.HeldOutAccuracy})
	}
	return s.writeFields(fmt.Sprintf("wrote %s: recipe %s, %s, held-out accuracy %s",
		t.output, info.Recipe, count(info.TrainingPairs, "pair"), percent(info.HeldOutAccuracy)))
}

func majorityShare(labels []bool) float64 {
	positives := 0
	for _, label := range labels {
		if label {
			positives++
		}
	}
	return float64(max(positives, len(labels)-positives)) / float64(len(labels))
}
