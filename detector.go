package paraphrase

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/text"
)

// A Detector decides whether two texts are paraphrases. Get one from [Default],
// [Train] or [Load]. It is immutable and safe for concurrent use.
type Detector struct {
	model *recipe.Model
	resources
}

// A Result is the verdict on one pair.
type Result struct {
	// Paraphrase is true when Probability is at least the detector's threshold.
	Paraphrase bool `json:"paraphrase"`
	// Probability is the estimated chance that the texts mean the same. It is 1
	// for texts that have the same tokens.
	Probability float64 `json:"probability"`
}

var loadDefault = sync.OnceValues(func() (*Detector, error) { return DefaultWith(Settings{}) })

// Default returns the detector of the embedded model, which is loaded once. Where
// two texts share whole sentences, such as a signature, it judges the others.
func Default() (*Detector, error) { return loadDefault() }

// DefaultWith is [Default] with another annotator or another limit on length.
func DefaultWith(s Settings) (*Detector, error) {
	saved, err := recipe.Default()
	if err != nil {
		return nil, fmt.Errorf("paraphrase: the embedded model: %w", err)
	}
	return open(saved, s)
}

// Compare tells whether a and b mean the same. Each may hold several sentences.
// The error for a text that is blank, too long or not UTF-8 wraps [text.ErrEmpty],
// [text.ErrTooLong] or [text.ErrInvalidUTF8].
func (d *Detector) Compare(a, b string) (Result, error) {
	x, y, err := d.analyzePair(Pair{a, b})
	if err != nil {
		return Result{}, fmt.Errorf("paraphrase: %w", err)
	}
	return d.CompareTexts(x, y)
}

// CompareTexts is [Detector.Compare] for texts that are already analysed.
func (d *Detector) CompareTexts(a, b *Text) (Result, error) {
	r, err := d.compare(a, b)
	if err != nil {
		return Result{}, fmt.Errorf("paraphrase: %w", err)
	}
	return r, nil
}

func (d *Detector) compare(a, b *Text) (Result, error) {
	if err := checkTexts(a, b); err != nil {
		return Result{}, err
	}
	if a.prepared.Identical(b.prepared) {
		return d.verdict(1), nil
	}
	score, err := d.score(d.model.Pair(a.prepared, b.prepared))
	if err != nil {
		return Result{}, err
	}
	return d.verdict(d.model.Calibration.Probability(score)), nil
}

var errNotFinite = errors.New("the model's score is not finite")

func (d *Detector) score(p *recipe.Pair) (float64, error) {
	if err := p.Check(); err != nil {
		return 0, err
	}
	score := d.model.Score(p)
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return 0, errNotFinite
	}
	return score, nil
}

func (d *Detector) verdict(probability float64) Result {
	return Result{Paraphrase: probability >= d.model.Threshold, Probability: probability}
}

// Threshold returns the least probability that counts as a paraphrase.
func (d *Detector) Threshold() float64 { return d.model.Threshold }

// WithThreshold returns a detector that differs from d only in its threshold,
// which must lie between 0 and 1. A higher one trades recall for precision.
func (d *Detector) WithThreshold(threshold float64) (*Detector, error) {
	if !(0 <= threshold && threshold <= 1) {
		return nil, fmt.Errorf("paraphrase: threshold %v is not between 0 and 1", threshold)
	}
	model := *d.model
	model.Threshold = threshold
	return &Detector{&model, d.resources}, nil
}

// Info describes a detector's model.
type Info struct {
	// Recipe is the recipe that trained it, or "default" for the embedded model.
	Recipe Recipe
	// Parts names the classifiers whose scores it combines.
	Parts []string
	// Features names the similarity features that it computes.
	Features []string
	// Annotator and Vectors identify the resources that it was trained with.
	Annotator, Vectors text.Identity
	// TrainingPairs and Seed are those given to [Train], and HeldOutAccuracy is the
	// accuracy on those pairs when they were held out of training. All are 0 for
	// the embedded model.
	TrainingPairs   int
	Seed            uint64
	HeldOutAccuracy float64
}

// Info describes d's model.
func (d *Detector) Info() Info {
	m := d.model
	return Info{
		Recipe: Recipe(m.Recipe), Parts: m.Parts(), Features: m.FeatureNames(),
		Annotator: m.Annotator, Vectors: m.Vectors,
		TrainingPairs: m.TrainingPairs, Seed: m.Seed, HeldOutAccuracy: m.HeldOutAccuracy,
	}
}
