package paraphrase

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// TrainSettings control [Train].
type TrainSettings struct {
	// Recipe is [RecipeFast] by default.
	Recipe Recipe
	// Learner, if not nil, is trained in place of a recipe. Features are then all the
	// groups, and Recipe gives only the model's name and its default Input. Codecs save
	// any classifiers of your own that it gives.
	Learner part.Learner
	Codecs  []part.Codec
	// Encoder, if not nil, is the one by which the detector measures similarity.
	// [RecipeSemantic] and [RecipeDeep] need one, and take features from it too.
	Encoder text.Encoder
	// Entailment is the model that [RecipeDeep] asks about each pair.
	Entailment text.PairClassifier
	// Input says what the detector does to texts first, in training and afterwards.
	Input Input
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

func (s TrainSettings) forParts() part.Settings {
	return part.Settings{Seed: s.Seed, Workers: s.Workers, CacheBytes: s.CacheBytes, Progress: s.Progress}
}

// Parts returns the feature groups and the learner that s stands for. Change either, and
// give them back as Features and Learner, to vary a recipe.
func (s TrainSettings) Parts() ([]feature.Group, part.Learner, error) {
	groups, learner := slices.Clone(s.Features), s.Learner
	if learner == nil {
		r, err := s.findRecipe()
		if err != nil {
			return nil, nil, fmt.Errorf("paraphrase: %w", err)
		}
		groups, learner = append(r.groups(), groups...), r.learner(s.forParts())
	}
	return groups, learner, nil
}

// Train learns a detector from pairs, where labels[i] is true if pairs[i] is a
// paraphrase. Each class needs at least two pairs, and a useful model some
// thousands; with fewer, use [Detector.Adapt] on the default. Probabilities are
// fitted to held-out scores, and the threshold is 0.5.
//
// The error for a bad pair is an [*ItemError].
func Train(ctx context.Context, pairs []Pair, labels []bool, s TrainSettings) (*Detector, error) {
	return train(ctx, pairs, labels, s, (*reader).readPairs)
}

// TrainAnalyzed is [Train] for pairs that were annotated elsewhere. The detector
// still uses s.Annotator for any raw text that it is given.
func TrainAnalyzed(ctx context.Context, pairs []text.Pair, labels []bool, s TrainSettings) (*Detector, error) {
	return train(ctx, pairs, labels, s, (*reader).adoptPairs)
}

func train[P any](ctx context.Context, pairs []P, labels []bool, s TrainSettings, read func(*reader, context.Context, []P) []textPair) (*Detector, error) {
	groups, learner, err := s.Parts()
	if err != nil {
		return nil, err
	}
	d, err := s.untrained(groups, len(pairs), labels)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}

	batch := BatchSettings{Workers: s.Workers, Progress: parallel.Stage(s.Progress, "analysing")}
	readSome := func(ctx context.Context, some []P) []textPair { return read(d.reader, ctx, some) }
	prepared, err := mapPairs(ctx, pairs, batch, readSome, d.reader.compactPair)
	if err != nil {
		return nil, err
	}
	if err := d.fit(ctx, learner, prepared, labels, s.forParts()); err != nil {
		return nil, fmt.Errorf("paraphrase: training %s: %w", d.model.Name, err)
	}
	return d.WithModel(*d.model)
}

// leastOfEachClass lets two folds hold each class.
const leastOfEachClass = 2

// untrained checks all that can be checked before the pairs are analysed, and returns a
// detector that has no classifier yet.
func (s TrainSettings) untrained(groups []feature.Group, pairs int, labels []bool) (*Detector, error) {
	if s.CacheBytes < 0 {
		return nil, fmt.Errorf("CacheBytes is %d, and must not be negative", s.CacheBytes)
	}
	if err := checkClasses(pairs, labels, leastOfEachClass); err != nil {
		return nil, err
	}
	r, err := newResources(Settings{Annotator: s.Annotator, Vectors: s.Vectors, MaxTokens: s.MaxTokens, Codecs: s.Codecs})
	if err != nil {
		return nil, err
	}

	m := Model{Name: cmp.Or(s.Recipe, RecipeFast), Input: s.Input, Features: groups, Space: Space{Encoder: s.Encoder}}
	if s.Learner != nil {
		m.Name = cmp.Or(s.Recipe, customRecipe)
	}
	if s.Recipe.isPretrained() {
		m.Input = cmp.Or(s.Input, pretrainedInput)
	}
	d := &Detector{resources: r, model: &m, threshold: evenOdds, annotator: r.annotation.Identity(), training: training{pairs: pairs, seed: s.Seed}}
	d.reader, err = newReader(m, r, false)
	return d, err
}

// checkClasses demands a label for each pair, and at least so many pairs of each class.
func checkClasses(pairs int, labels []bool, least int) error {
	if err := learn.CheckLabels(pairs, labels); err != nil {
		return err
	}
	if positives := countTrue(labels); min(positives, pairs-positives) < least {
		return fmt.Errorf("%d of the %d pairs are paraphrases, and each class needs at least %d", positives, pairs, least)
	}
	return nil
}

func countTrue(labels []bool) int {
	n := 0
	for _, label := range labels {
		if label {
			n++
		}
	}
	return n
}

// fit gives a detector that nobody else has yet its classifier, and probabilities that
// are fitted to held-out scores.
func (d *Detector) fit(ctx context.Context, l part.Learner, pairs []*part.Pair, labels []bool, s part.Settings) error {
	classifier, scores, labels, err := part.Validate(ctx, l, pairs, labels, s)
	if err != nil {
		return firstFailure(pairs, err)
	}
	platt, err := learn.FitPlatt(scores, labels)
	if err != nil {
		return err
	}
	d.model.Classifier, d.model.Calibration = classifier, learn.Calibration{Platt: platt}
	if platt.Slope == 0 { // The held-out scores say nothing. Keep the classifier's own verdict.
		d.model.Calibration = logOdds
	}

	correct := 0
	for i, score := range scores {
		if (d.model.Calibration.Probability(score) >= d.threshold) == labels[i] {
			correct++
		}
	}
	d.training.heldOutAccuracy = float64(correct) / float64(len(scores))
	return nil
}

// firstFailure prefers the cause that a classifier recorded to the NaN that it led to.
func firstFailure(pairs []*part.Pair, err error) error {
	for i, p := range pairs {
		if cause := p.Err(); cause != nil {
			return &ItemError{i, cause}
		}
	}
	return err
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
