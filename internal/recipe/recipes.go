package recipe

import (
	"context"
	"errors"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/tfkld"
)

// A recipe is the feature groups that a kind of model needs, and how it is trained.
type recipe struct {
	name   string
	groups func() []string
	train  func(ctx context.Context, t *training) (outcome, error)
}

var recipes = []recipe{
	{"fast", standardGroups, trainFast},
	{"best", standardGroups, trainBest},
	{"lk", named("lk"), trainLK},
	{"smk", named(), trainSMK},
	{"smk+lk", named("lk"), trainSMK},
	{"smk+lk+atc", named("lk"), trainSMKWithATC},
	{"tfkld", named("fine"), trainTFKLD},
}

// Names lists the recipes.
func Names() []string {
	names := make([]string, len(recipes))
	for i, r := range recipes {
		names[i] = r.name
	}
	return names
}

func named(groups ...string) func() []string { return func() []string { return groups } }

func standardGroups() []string {
	var names []string
	for _, g := range feature.Standard() {
		names = append(names, g.Name())
	}
	return names
}

func trainLK(ctx context.Context, t *training) (outcome, error) {
	return t.alone(ctx, t.linearSVM(t.unscaled()))
}

func trainSMK(ctx context.Context, t *training) (outcome, error) {
	pairs, err := t.treeSVM(ctx, t.unscaled(), 1)
	if err != nil {
		return outcome{}, err
	}
	return t.alone(ctx, pairs)
}

// trainSMKWithATC leaves the ancillary text classifier out if some fold lacks
// fragments of both kinds to train it on.
func trainSMKWithATC(ctx context.Context, t *training) (outcome, error) {
	pairs, err := t.treeSVM(ctx, t.unscaled(), 1)
	if err != nil {
		return outcome{}, err
	}
	out, err := t.paperStack(ctx, pairs, t.fragmentSVM())
	if errors.Is(err, learn.ErrOneClass) {
		return t.alone(ctx, pairs)
	}
	return out, err
}

func trainTFKLD(ctx context.Context, t *training) (outcome, error) {
	p, selection, err := t.trainLatent(ctx, t.items, t.labels, len(t.model.features), tfkld.Settings{Progress: t.stage("factorising")})
	return outcome{p, selection.Scores, selection.Labels}, err
}

func trainFast(ctx context.Context, t *training) (outcome, error) {
	v, err := t.standardized()
	if err != nil {
		return outcome{}, err
	}
	return t.alone(ctx, t.logistic(v, 0.03))
}

func trainBest(ctx context.Context, t *training) (outcome, error) { return trainFast(ctx, t) }
