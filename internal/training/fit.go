package training

import (
	"context"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// A Sample is an example as a classifier sees it.
type Sample struct {
	Example
	Seen *part.Pair
}

// Untrained returns the model that the shipped detectors share, for an encoder, with a
// classifier that knows nothing.
func Untrained(name paraphrase.Recipe, encoder text.Encoder) paraphrase.Model {
	return paraphrase.Model{
		Name:       name,
		Input:      paraphrase.Input{Normalize: true, Skip: paraphrase.SkipWrapper, DoubtForeign: true},
		Features:   append(feature.Revised(), feature.Pieces(encoder)),
		Classifier: learn.ClassifierFunc[*part.Pair](func(*part.Pair) float64 { return 0 }),
	}
}

// Samples gives all the training pairs to a model, as a detector would.
func (f *Folder) Samples(ctx context.Context, m paraphrase.Model) ([]Sample, error) {
	examples := f.Examples(ctx)
	if f.Err != nil {
		return nil, f.Err
	}
	return analyze(ctx, m, examples)
}

func analyze(ctx context.Context, m paraphrase.Model, examples []Example) ([]Sample, error) {
	d, err := paraphrase.New(m, paraphrase.Settings{})
	if err != nil {
		return nil, err
	}
	raw, _ := Split(examples)
	pairs, err := d.Pairs(ctx, raw, paraphrase.BatchSettings{})
	samples := make([]Sample, len(pairs))
	for i, p := range pairs {
		samples[i] = Sample{examples[i], p}
	}
	return samples, err
}

// FitTrees fits boosted trees to the samples, and adds the recipe's lean to them.
func FitTrees(ctx context.Context, samples []Sample, r Recipe) (*part.Gated, error) {
	names := samples[0].Seen.Extractor().Names()
	lean := r.Lean.linear(names)
	rows := make([]boost.Example, len(samples))
	for i, s := range samples {
		rows[i] = boost.Example{Features: s.Seen.Features(), Target: s.Target, Weight: r.weight(s.Example)}
		if s.isCloseEdit() {
			rows[i].Offset = lean.Score(s.Seen)
		}
	}
	settings := r.Trees
	settings.Monotone = directions(names)
	trees, err := boost.Train(ctx, rows, settings)
	return &part.Gated{Linear: lean, Trees: trees}, err
}

// linear returns the lean as a part.
func (l Lean) linear(names []string) *part.Linear {
	zeros := func() []float64 { return make([]float64, len(names)) }
	linear := &part.Linear{Scale: learn.Standardizer{Mean: zeros(), Scale: zeros(), Clip: clip}, Model: learn.Logistic{Weights: zeros()}}
	for name, term := range map[string]struct{ weight, midpoint float64 }{
		"piece@2.cosine":         {l.Cosine, l.Midpoint},
		"length@2.log_words_min": {l.Length, usualLogWords},
	} {
		j := slices.Index(names, name)
		linear.Model.Weights[j], linear.Scale.Mean[j], linear.Scale.Scale[j] = term.weight*leanReach/clip, term.midpoint, clip/leanReach
	}
	return linear
}

// directions returns the monotone constraint of each feature.
func directions(names []string) []int {
	signs := make([]int, len(names))
	for i, name := range names {
		starts := func(prefix string) bool { return strings.HasPrefix(strings.Replace(name, "@2", "", 1), prefix) }
		if slices.ContainsFunc(rising, starts) {
			signs[i] = 1
		} else if slices.ContainsFunc(falling, starts) {
			signs[i] = -1
		}
	}
	return signs
}

// FitFragments fits the judge of fragments to the samples whose label can be put down to theirs.
func FitFragments(ctx context.Context, samples []Sample) (*atf.CueModel, error) {
	const relatedTarget = 0.05 // A pair of STS-B above it is at least about the same thing.
	var pairs []text.Pair
	var labels []bool
	for _, s := range samples {
		important := strings.HasSuffix(s.Kind, ": important") || strings.HasSuffix(s.Kind, ": narrowed") || s.Kind == "sts" && s.Target > relatedTarget
		if important || s.Positive() && slices.Contains([]string{"sts", "loose", "edited", "reordered", "paws"}, s.Family()) {
			pairs, labels = append(pairs, s.Seen.Sentences()), append(labels, s.Positive())
		}
	}
	return atf.TrainCues(ctx, pairs, labels, atf.CueSettings{Fragments: atf.Settings{Tau: new(1)}, Seed: seed})
}
