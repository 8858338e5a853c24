package recipe

import (
	"context"
	"errors"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/boost"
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
// fragments of both kinds to train it on, or if so few pairs have one that the stack
// would reverse the pair classifier.
func trainSMKWithATC(ctx context.Context, t *training) (outcome, error) {
	pairs, err := t.treeSVM(ctx, t.unscaled(), 1)
	if err != nil {
		return outcome{}, err
	}
	out, err := t.paperStack(ctx, pairs, t.fragmentSVM())
	if errors.Is(err, learn.ErrOneClass) || err == nil && out.part.(*stackPart).weights[0] <= 0 {
		return t.alone(ctx, pairs)
	}
	return out, err
}

func trainTFKLD(ctx context.Context, t *training) (outcome, error) {
	settings := tfkld.Settings{Seed: t.Seed, Workers: t.Workers, Progress: t.stage("factorising")}
	model, selection, err := tfkld.Train(ctx, t.samples(t.items, len(t.model.features)), t.labels, settings)
	return outcome{&latentPart{model}, selection.Scores, selection.Labels}, err
}

// The costs and sizes below were chosen by cross-validation on MSRP's training
// pairs, and checked in the same way on the development pairs of QQP and PAWS.

// featureModels are the two classifiers of the recipe "fast".
func (t *training) featureModels(v view) []candidate {
	return []candidate{
		{wordsKind, t.wordSVM(v, 0.005, 0.3)},
		{forestKind, t.boosting(boost.Settings{Trees: 250, Depth: 4, Rate: 0.04, L2: 5, MinHessian: 3, Rows: 0.7, Columns: 0.2})},
	}
}

func trainFast(ctx context.Context, t *training) (outcome, error) {
	v, err := t.standardized()
	if err != nil {
		return outcome{}, err
	}
	return t.blend(ctx, t.featureModels(v))
}

func trainBest(ctx context.Context, t *training) (outcome, error) {
	candidates, err := t.allModels(ctx)
	if err != nil {
		return outcome{}, err
	}
	return t.blend(ctx, candidates)
}

// allModels are the candidates of the recipe "best".
func (t *training) allModels(ctx context.Context) ([]candidate, error) {
	v, err := t.standardized()
	if err != nil {
		return nil, err
	}
	t.kernels = 2
	perFeature := 1 / float64(len(t.model.features))
	rbf, err := t.rbfSVM(ctx, v, perFeature/2)
	if err != nil {
		return nil, err
	}
	trees, err := t.treeSVM(ctx, v, perFeature)
	if err != nil {
		return nil, err
	}
	latent := t.latentSVM(100, 0.3)
	return append(t.featureModels(v),
		candidate{rbfKind, rbf}, candidate{treeKind, trees}, candidate{fragmentKind, t.fragmentSVM()}, candidate{latentKind, latent}), nil
}
