package paraphrase

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
)

// A Recipe is a way to train a detector: some feature groups and a learner, both made of
// public parts. [TrainSettings.Parts] returns them.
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

// A recipe is the groups and the learner that a name stands for.
type recipe struct {
	name    Recipe
	groups  func() []feature.Group
	learner func(s part.Settings) part.Learner
}

var recipes = []recipe{
	{RecipeFast, feature.Standard, func(s part.Settings) part.Learner {
		return part.BlendLearner(s, featureLearners(s)...)
	}},
	{RecipeBest, feature.Standard, func(s part.Settings) part.Learner {
		return part.BlendLearner(s, append(featureLearners(s), paperLearners(s)...)...)
	}},
	{RecipeLK, groupsNamed("lk"), func(s part.Settings) part.Learner {
		return part.LinearLearner(part.LinearSettings{Settings: s, Raw: true})
	}},
	{RecipeSMK, groupsNamed(), smkLearner},
	{RecipeSMKLK, groupsNamed("lk"), smkLearner},
	{RecipeSMKLKATC, groupsNamed("lk"), func(s part.Settings) part.Learner {
		return part.StackLearner(part.StackSettings{Settings: s}, smkLearner(s), part.FragmentLearner(part.FragmentSettings{Settings: s}))
	}},
	{RecipeTFKLD, groupsNamed("fine"), func(s part.Settings) part.Learner {
		return part.LatentLearner(part.LatentSettings{Settings: s, Features: true})
	}},
}

// Recipes returns every recipe that [Train] accepts with no further settings.
func Recipes() []Recipe {
	names := make([]Recipe, len(recipes))
	for i, r := range recipes {
		names[i] = r.name
	}
	return names
}

func findRecipe(name Recipe) (recipe, error) {
	at := slices.Index(Recipes(), name)
	if at < 0 {
		return recipe{}, fmt.Errorf("unknown recipe %q; the recipes are %s", name, joinNames(Recipes()))
	}
	return recipes[at], nil
}

func joinNames(names []Recipe) string {
	list := string(names[0])
	for _, name := range names[1:] {
		list += ", " + string(name)
	}
	return list
}

// groupsNamed looks up built-in groups.
func groupsNamed(names ...string) func() []feature.Group {
	return func() []feature.Group {
		groups := make([]feature.Group, len(names))
		for i, name := range names {
			groups[i], _ = feature.Lookup(name)
		}
		return groups
	}
}

// smkLearner is the paper's SMK, or SMK+LK if the pairs have features.
func smkLearner(s part.Settings) part.Learner {
	return part.TreeLearner(part.TreeSettings{Settings: s, Features: part.RawFeatures})
}

// featureLearners are the two classifiers of RecipeFast.
func featureLearners(s part.Settings) []part.Learner {
	return []part.Learner{
		part.CueLearner(part.CueSettings{Settings: s}),
		part.FeatureLearner(boost.Learner(boost.Settings{Seed: s.Seed})),
	}
}

// The size and cost of TF-KLD as one base among others, chosen by cross-validation on
// MSRP's training pairs.
const (
	latentSize = 100
	latentCost = 0.3
)

// paperLearners are the candidates that RecipeBest adds. Its two kernels share the cache.
func paperLearners(s part.Settings) []part.Learner {
	half := s
	half.CacheBytes = max(cmp.Or(s.CacheBytes, part.DefaultCacheBytes)/2, 1)
	return []part.Learner{
		part.GaussianLearner(part.GaussianSettings{Settings: half}),
		part.TreeLearner(part.TreeSettings{Settings: half, Features: part.StandardFeatures}),
		part.FragmentLearner(part.FragmentSettings{Settings: s}),
		part.LatentLearner(part.LatentSettings{Settings: s, K: []int{latentSize}, C: []float64{latentCost}}),
	}
}
