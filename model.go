package paraphrase

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// A Model is what a detector is made of. [Train] fits one and [New] takes one that you
// have fitted; [Detector.Model] and [Detector.WithModel] let you change any of its parts.
type Model struct {
	// Name is the recipe that [Info] reports, "custom" by default.
	Name Recipe
	// Input says what is done to texts first.
	Input Input
	// Features are the groups that give each pair its row of features.
	Features []feature.Group
	// Classifier scores the pairs.
	Classifier part.Classifier
	// Calibration turns a score into a probability. The zero value takes the score
	// for log odds.
	Calibration learn.Calibration
	// Space is where similarity is measured.
	Space Space
	// Fragments, if not nil, replaces the embedded model's judge of fragments in
	// explanations. It does not affect the score.
	Fragments *atf.CueModel
}

const (
	customRecipe Recipe = "custom"
	// evenOdds is the threshold of a detector that has not been given another.
	evenOdds = 0.5
)

var logOdds = learn.Calibration{Platt: learn.Platt{Slope: 1}}

// New makes a detector of a model, with a threshold of 0.5. The settings give the
// annotator and vectors that its classifier was trained with, and the codecs by which it
// can be saved.
func New(m Model, s Settings) (*Detector, error) {
	r, err := newResources(s)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	if m.Space.Encoder == nil {
		m.Space.Encoder = s.Encoder
	}
	d := &Detector{resources: r, threshold: evenOdds, annotator: r.annotation.Identity()}
	return d.WithModel(m)
}

// Model returns the parts of d.
func (d *Detector) Model() Model {
	m := *d.model
	m.Features = slices.Clone(m.Features)
	return m
}

// WithModel returns a detector with d's annotator, vectors and threshold, and the model m.
func (d *Detector) WithModel(m Model) (*Detector, error) {
	other, err := d.withModel(m)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return other, nil
}

func (d *Detector) withModel(m Model) (*Detector, error) {
	if m.Classifier == nil {
		return nil, errors.New("the model has no Classifier")
	}
	m.Name, m.Calibration, m.Features = cmp.Or(m.Name, customRecipe), cmp.Or(m.Calibration, logOdds), slices.Clone(m.Features)
	if !isIncreasing(m.Calibration) {
		return nil, fmt.Errorf("the calibration %+v does not keep the order of scores", m.Calibration)
	}
	other := *d
	other.model = &m
	var err error
	if other.reader, err = newReader(m, d.resources, d.annotation.Identity() != d.annotator); err != nil {
		return nil, err
	}
	return &other, nil
}

func isIncreasing(c learn.Calibration) bool {
	return c.Platt.Slope >= 0 && math.Abs(c.Bend) < 1 && c.Platt.Slope+math.Abs(c.Platt.Intercept) <= math.MaxFloat64
}

// Info describes a detector's model.
type Info struct {
	// Recipe is the recipe that trained it, or "default" for the embedded model.
	Recipe Recipe
	// Parts names the classifiers whose scores it combines.
	Parts []string
	// Features names the similarity features that it computes, and Definitions says
	// in one line what each is.
	Features, Definitions []string
	// Annotator and Vectors identify the resources that it was trained with.
	Annotator, Vectors text.Identity
	// Space identifies the encoder, and any projection, by which it measures similarity.
	Space text.Identity
	// TrainingPairs and Seed are those given to [Train], and HeldOutAccuracy is the
	// accuracy on those pairs when they were held out of training. All are 0 for
	// the embedded model.
	TrainingPairs   int
	Seed            uint64
	HeldOutAccuracy float64
}

// training is what a model remembers of [Train].
type training struct {
	pairs           int
	seed            uint64
	heldOutAccuracy float64
}

// Info describes d's model.
func (d *Detector) Info() Info {
	info := Info{
		Recipe: d.model.Name, Features: d.reader.judging.Names(), Definitions: d.reader.judging.Definitions(),
		Annotator: d.annotator, Vectors: d.vectors.Identity(), Space: d.reader.space.id,
		TrainingPairs: d.training.pairs, Seed: d.training.seed, HeldOutAccuracy: d.training.heldOutAccuracy,
	}
	for c := range part.All(d.model.Classifier) {
		if _, composite := c.(part.Composite); !composite {
			info.Parts = append(info.Parts, part.Kind(c))
		}
	}
	return info
}
