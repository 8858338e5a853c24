package paraphrase

import (
	"cmp"
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A Recipe is a way to train a detector.
type Recipe string

// The recipes. The models of RecipeBest and of those with SMK in their name may
// hold training sentences as trees. RecipeTFKLD's hold their words and pairs of
// words, and RecipeFast's the words that occur twice. Share a model as you would
// share what it holds.
const (
	// RecipeFast blends a linear model and boosted trees over the standard
	// similarity features. It trains in seconds.
	RecipeFast Recipe = "fast"
	// RecipeBest trains feature, tree-kernel, fragment and TF-KLD classifiers, and
	// stacks those that cross-validation favours.
	RecipeBest Recipe = "best"
	// RecipeLK is the baseline of Filice and Moschitti (2016): a linear SVM on a
	// few similarities.
	RecipeLK Recipe = "lk"
	// RecipeSMK is their SVM with the softmax kernel over pairs of shallow trees.
	RecipeSMK Recipe = "smk"
	// RecipeSMKLK is their SVM with the sum of those two kernels.
	RecipeSMKLK Recipe = "smk+lk"
	// RecipeSMKLKATC is their full system: RecipeSMKLK stacked with the ancillary
	// text classifier.
	RecipeSMKLKATC Recipe = "smk+lk+atc"
	// RecipeTFKLD is the inductive system of Ji and Eisenstein (2013), with its
	// fine-grained features.
	RecipeTFKLD Recipe = "tfkld"
)

// Recipes returns every recipe that [Train] accepts.
func Recipes() []Recipe {
	var recipes []Recipe
	for _, name := range recipe.Names() {
		recipes = append(recipes, Recipe(name))
	}
	return recipes
}

// TrainSettings control [Train].
type TrainSettings struct {
	// Recipe is [RecipeFast] by default.
	Recipe Recipe
	// Annotator and Vectors replace the embedded ones, and Features are groups of
	// your own to add to the recipe's. Loading the model then needs them too; see
	// [Settings], which also describes MaxTokens.
	Annotator text.Annotator
	Vectors   *wordvec.Vectors
	Features  []feature.Group
	MaxTokens int
	// Seed chooses the folds and any random start. The same seed gives the same
	// model for any number of workers.
	Seed uint64
	// Workers is the number of goroutines; 0 means every core.
	Workers int
	// CacheBytes bounds the kernel values kept in memory; 0 means 1 GiB, which
	// holds all those of 11,585 pairs (8,192 for RecipeBest). Training is several
	// times slower if they do not fit.
	CacheBytes int64
	// Progress, if not nil, is told how far each stage has come, one call at a
	// time. A stage is a few words for people to read, such as "kernel matrix".
	Progress func(stage string, done, total int)
}

// Train learns a detector from pairs, where labels[i] is true if pairs[i] is a
// paraphrase. Each class needs at least two pairs, and a useful model some
// thousands; with fewer, use [Detector.Calibrate] on the default. Probabilities are
// fitted to held-out scores, and the threshold is 0.5.
//
// The error for a bad pair is an [*ItemError].
func Train(ctx context.Context, pairs []Pair, labels []bool, s TrainSettings) (*Detector, error) {
	return train(ctx, pairs, labels, s, func(r resources, p Pair) (text.Sentence, text.Sentence, error) {
		return both(p.A, p.B, r.annotate)
	})
}

// TrainAnalyzed is [Train] for pairs that were annotated elsewhere. The detector
// still uses s.Annotator for any raw text that it is given.
func TrainAnalyzed(ctx context.Context, pairs []text.Pair, labels []bool, s TrainSettings) (*Detector, error) {
	return train(ctx, pairs, labels, s, func(r resources, p text.Pair) (text.Sentence, text.Sentence, error) {
		return both(p.A, p.B, r.accept)
	})
}

func train[P any](ctx context.Context, pairs []P, labels []bool, s TrainSettings, analyze func(resources, P) (a, b text.Sentence, err error)) (*Detector, error) {
	r, err := newResources(Settings{Annotator: s.Annotator, Vectors: s.Vectors, MaxTokens: s.MaxTokens})
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	settings := recipe.Settings{
		Recipe: string(cmp.Or(s.Recipe, RecipeFast)), Annotator: identify(r.annotator), Vectors: r.vectors, Groups: s.Features,
		Seed: s.Seed, Workers: s.Workers, CacheBytes: s.CacheBytes, Progress: s.Progress,
	}
	trainer, err := recipe.NewTrainer(settings, len(pairs), labels)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	batch := BatchSettings{Workers: s.Workers, Progress: parallel.Stage(s.Progress, "analysing")}
	prepared, err := mapItems(ctx, pairs, batch, func(p P) (*recipe.Pair, error) {
		a, b, err := analyze(r, p)
		if err != nil {
			return nil, err
		}
		return trainer.Prepare(a, b)
	})
	if err != nil {
		return nil, err
	}
	model, err := trainer.Train(ctx, prepared)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: training %s: %w", settings.Recipe, err)
	}
	return &Detector{model, r}, nil
}

// Labeled splits the rows of a pair file into the arguments of [Train] and
// [Detector.Calibrate]. A row without a label is an error.
func Labeled(rows []corpus.Pair) ([]Pair, []bool, error) {
	pairs, labels := make([]Pair, len(rows)), make([]bool, len(rows))
	for i, row := range rows {
		if !row.Labeled {
			return nil, nil, fmt.Errorf("paraphrase: line %d: the pair has no label", row.Line)
		}
		pairs[i], labels[i] = Pair{row.A, row.B}, row.Label
	}
	return pairs, labels, nil
}
