package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
)

var trainCommand = command{
	name: "train", arguments: "-o FILE [PAIRS]", most: 1,
	summary: "learn a model from labelled pairs",
	details: `
Train learns a model from a few thousand labelled pairs or more; with fewer,
use calibrate. The recipes fast and best are for use, and the others are the
systems of the papers. Models of best, tfkld and the smk recipes may hold
training text. An existing FILE stays intact until the new model is complete.

  paraphrase train -o mine.model train.tsv
  paraphrase train -recipe smk+lk -o paper.model msr_paraphrase_train.txt`,
	define: func(s *session, f *flags) func([]string) error {
		var t training
		var recipes []string
		for _, recipe := range paraphrase.Recipes() {
			recipes = append(recipes, string(recipe))
		}
		f.StringVar(&t.output, "o", "", "write the model to `FILE`")
		f.choice(&t.recipe, "recipe", string(paraphrase.RecipeFast), recipes, "the `NAME` of the recipe")
		f.checked("seed", "0", "seed the folds and any random start with `N`", func(value string) (err error) {
			if t.seed, err = strconv.ParseUint(value, 10, 64); err != nil {
				return errors.New("want a whole number, 0 or more")
			}
			return nil
		})
		f.size(&t.cacheBytes, "cache-bytes", "1G", "keep at most `SIZE` of kernel values in memory")
		f.place(limitSection, "cache-bytes")
		s.vectorFlags(f, "use the word vectors in `FILE`, which the model will then need, not the embedded ones")
		s.analysisFlags(f)
		s.pairFlags(f)
		s.labelFlags(f)
		s.jsonFlag(f)
		return func(args []string) error { return s.train(args, t) }
	},
}

type training struct {
	output, recipe string
	seed           uint64
	cacheBytes     int
}

type trainJSON struct {
	Recipe          paraphrase.Recipe `json:"recipe"`
	Pairs           int               `json:"pairs"`
	Skipped         int               `json:"skipped"`
	HeldOutAccuracy float64           `json:"held_out_accuracy"`
}

// openForModel checks the -o of a command that makes a model, and opens its pairs.
func (s *session) openForModel(output string, args []string) (*input, error) {
	if output == "" {
		return nil, usagef("%s needs -o FILE, the model to write", s.command)
	}
	if err := s.checkOutput("-o", output, fileArgument(args)); err != nil {
		return nil, err
	}
	return s.openPairs(args)
}

func (s *session) train(args []string, t training) error {
	in, err := s.openForModel(t.output, args)
	if err != nil {
		return err
	}
	defer in.Close()
	settings := paraphrase.TrainSettings{
		Recipe: paraphrase.Recipe(t.recipe), Seed: t.seed, CacheBytes: int64(t.cacheBytes),
		MaxTokens: s.maxTokens, Workers: s.workers, Progress: s.progress.update,
	}
	if settings.Vectors, err = s.vectors(); err != nil {
		return err
	}
	var rows []corpus.Pair
	var pairs []text.Pair
	var labels []bool
	err = in.analyzeRows(in.pairs(corpus.RequireLabels), func(r pairRow, p text.Pair) error {
		rows, pairs, labels = append(rows, r.record), append(pairs, p), append(labels, r.record.Label)
		return nil
	})
	if err != nil {
		return err
	}
	d, err := paraphrase.TrainAnalyzed(s.ctx, pairs, labels, settings)
	if err != nil {
		return in.atLine(err, rows)
	}
	if err := s.writeFile(t.output, d.Save); err != nil {
		return err
	}
	info := d.Info()
	if guess := majorityShare(labels); info.HeldOutAccuracy <= guess {
		s.note("the model does no better than always giving the commoner label (%s); check the labels, add pairs, or use calibrate", percent(guess))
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
