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
	// RecipeSMKWide is RecipeSMK with a kernel that favours wide, shallow fragments, which is
	// more accurate on MSRP. It is for sentences: a training text of some hundreds of words
	// may overflow it, which is an error.
	RecipeSMKWide Recipe = "smk-wide"
)

// The recipes that need pretrained models, which the function Train of package pretrained
// supplies. Their models may hold training text, as RecipeBest's may. Unless
// [TrainSettings.Input] is set, they normalise their input and apply [SkipWrapper].
const (
	// RecipeSemantic adds the features of [TrainSettings.Encoder] to the revised ones. It
	// trains cue, boosted, tree-kernel, fragment and TF-KLD classifiers, and stacks those
	// that cross-validation favours.
	RecipeSemantic Recipe = "semantic"
	// RecipeDeep adds a classifier of the logits and the hidden vector of
	// [TrainSettings.Entailment], which then reads every pair that is compared.
	RecipeDeep Recipe = "deep"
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
	{RecipeBest, feature.Standard, bestLearner},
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
	{RecipeSMKWide, groupsNamed(), func(s part.Settings) part.Learner {
		return part.TreeLearner(part.TreeSettings{Settings: s, Kernel: wideKernel, C: wideCost})
	}},
}

// The settings of RecipeSMKWide were chosen by cross-validation on MSRP's training pairs; see
// examples/msrp. With a Lambda of 1, neither a fragment's width nor its gaps count against it.
var wideKernel = part.TreeKernel{Lambda: 1, Mu: 0.2}

const wideCost = 2

// Recipes returns every recipe that [Train] accepts with no further settings.
func Recipes() []Recipe {
	names := make([]Recipe, len(recipes))
	for i, r := range recipes {
		names[i] = r.name
	}
	return names
}

func (r Recipe) isPretrained() bool { return r == RecipeSemantic || r == RecipeDeep }

// pretrainedInput is what the pretrained recipes do to texts first.
var pretrainedInput = Input{Normalize: true, Skip: SkipWrapper}

func (s TrainSettings) findRecipe() (recipe, error) {
	if s.Recipe.isPretrained() {
		return s.pretrainedRecipe()
	}
	at := slices.Index(Recipes(), cmp.Or(s.Recipe, RecipeFast))
	if at < 0 {
		return recipe{}, fmt.Errorf("unknown recipe %q; the recipes are %s", s.Recipe, joinNames(append(Recipes(), RecipeSemantic, RecipeDeep)))
	}
	return recipes[at], nil
}

func (s TrainSettings) pretrainedRecipe() (recipe, error) {
	const lacks = "the recipe %s needs TrainSettings.%s; the function Train of package pretrained supplies it"
	if s.Encoder == nil {
		return recipe{}, fmt.Errorf(lacks, s.Recipe, "Encoder")
	}
	if s.Recipe == RecipeDeep && s.Entailment == nil {
		return recipe{}, fmt.Errorf(lacks, s.Recipe, "Entailment")
	}

	groups := func() []feature.Group { return append(feature.Revised(), feature.Pieces(s.Encoder)) }
	return recipe{s.Recipe, groups, func(parts part.Settings) part.Learner {
		candidates := append(featureLearners(parts), paperLearners(parts, parts)...)
		if s.Recipe == RecipeDeep {
			candidates = append(candidates, part.EntailmentLearner(s.Entailment, part.EntailmentSettings{Settings: parts, Hidden: true}))
		}
		return part.BlendLearner(parts, candidates...)
	}}, nil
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

// bestLearner is that of RecipeBest. Its two kernels share the cache.
func bestLearner(s part.Settings) part.Learner {
	half := s
	half.CacheBytes = max(cmp.Or(s.CacheBytes, part.DefaultCacheBytes)/2, 1)
	gaussian := part.GaussianLearner(part.GaussianSettings{Settings: half})
	return part.BlendLearner(s, slices.Concat(featureLearners(s), []part.Learner{gaussian}, paperLearners(s, half))...)
}

// paperLearners are the two papers' classifiers, as bases. SMK has settings of its own.
func paperLearners(s, smk part.Settings) []part.Learner {
	return []part.Learner{
		part.TreeLearner(part.TreeSettings{Settings: smk, Features: part.StandardFeatures}),
		part.FragmentLearner(part.FragmentSettings{Settings: s}),
		part.LatentLearner(part.LatentSettings{Settings: s, K: []int{latentSize}, C: []float64{latentCost}}),
	}
}
