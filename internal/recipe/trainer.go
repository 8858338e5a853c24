package recipe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// Settings are the root package's training settings, with resources resolved.
type Settings struct {
	Recipe     string
	Annotator  text.Identity
	Vectors    *wordvec.Vectors
	Groups     []feature.Group // The user's own.
	Seed       uint64
	Workers    int
	CacheBytes int64
	Progress   func(stage string, done, total int)
}

// A Trainer prepares pairs for a recipe, and then trains it.
type Trainer struct {
	Settings
	recipe   recipe
	model    *Model // With no scorer.
	labels   []bool
	minority int // The size of the smaller class.
}

// NewTrainer checks all that can be checked before the pairs are analysed.
func NewTrainer(s Settings, pairs int, labels []bool) (*Trainer, error) {
	at := slices.Index(Names(), s.Recipe)
	if at < 0 {
		return nil, fmt.Errorf("unknown recipe %q; the recipes are %s", s.Recipe, strings.Join(Names(), ", "))
	}
	if err := learn.CheckLabels(pairs, labels); err != nil {
		return nil, err
	}
	positives := len(slices.DeleteFunc(slices.Clone(labels), func(label bool) bool { return !label }))
	t := &Trainer{Settings: s, recipe: recipes[at], labels: labels, minority: min(positives, pairs-positives)}
	if t.minority < 2 {
		return nil, fmt.Errorf("%d of the %d pairs are paraphrases, and each class needs at least two", positives, pairs)
	}
	groups, err := findGroups(t.recipe.groups(), nil)
	if err != nil {
		return nil, err
	}
	for _, own := range s.Groups {
		if own != nil && slices.ContainsFunc(groups, func(g feature.Group) bool { return g != nil && g.Name() == own.Name() }) {
			return nil, fmt.Errorf("two feature groups are named %q", own.Name())
		}
		groups = append(groups, own)
	}
	header := Header{Recipe: s.Recipe, Annotator: s.Annotator, Vectors: s.Vectors.Identity(), Threshold: EvenOdds, TrainingPairs: pairs, Seed: s.Seed}
	t.model, err = newModel(header, groups, s.Vectors)
	return t, err
}

// Prepare readies one training pair. It is safe for concurrent use.
func (t *Trainer) Prepare(a, b text.Sentence) (*Pair, error) {
	p := t.model.Pair(t.model.Prepare(a), t.model.Prepare(b))
	// Training needs only the sentences, links and features.
	p.links = p.aligned.Links()
	p.a, p.b, p.aligned = &Text{sentence: p.a.sentence}, &Text{sentence: p.b.sentence}, nil
	return p, p.Check()
}

// Train runs the recipe on the prepared pairs, and fits the probabilities to
// held-out scores.
func (t *Trainer) Train(ctx context.Context, pairs []*Pair) (*Model, error) {
	out, err := t.recipe.train(ctx, t.start(pairs))
	if err != nil {
		return nil, err
	}
	model := *t.model
	model.scorer = out.part
	if model.Calibration.Platt, err = learn.FitPlatt(out.scores, out.labels); err != nil {
		return nil, err
	}
	if model.Calibration.Platt.Slope == 0 {
		// The held-out scores say nothing. Keep the classifier's own ranking and verdict.
		model.Calibration.Platt = learn.Platt{Slope: 1}
	}
	for i, score := range out.scores {
		if (model.Calibration.Probability(score) >= model.Threshold) == out.labels[i] {
			model.HeldOutAccuracy++
		}
	}
	model.HeldOutAccuracy /= float64(len(out.scores))
	return &model, nil
}

func (t *Trainer) start(pairs []*Pair) *training {
	run := &training{Trainer: t, pairs: pairs, items: make([]int, len(pairs))}
	for i := range run.items {
		run.items[i] = i
	}
	run.chooseFolds()
	return run
}
