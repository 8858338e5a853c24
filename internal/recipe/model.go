// Package recipe is what a detector is made of: the parts that score a pair, the
// recipes that train and combine them, and the model file that holds them.
package recipe

import (
	"slices"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
)

// EvenOdds is the threshold of a model that has not been given another.
const EvenOdds = 0.5

// A Header is what a model says of itself.
type Header struct {
	Recipe             string
	Annotator, Vectors text.Identity
	Calibration        Calibration
	Threshold          float64
	TrainingPairs      int
	Seed               uint64
	HeldOutAccuracy    float64

	groups, features []string
}

// A Model scores pairs. A copy may be given another Header; nothing else changes
// once it is made.
type Model struct {
	Header
	extractor *feature.Extractor
	scorer    part
}

// A part is a classifier of pairs that can account for its score and be saved.
type part interface {
	// kind names the part for people and in model files, and never changes.
	kind() string
	// score returns false to abstain.
	score(p *Pair) (float64, bool)
	// weigh adds weight times the score of p to the account, term by term.
	weigh(p *Pair, weight float64, a *account)
	encode(e *wire.Encoder) error
}

// A Share is the part of a score that is due to one feature or other input.
type Share struct {
	Name         string
	Value, Share float64
}

// An account splits a score into a base, shares of features, and other shares.
type account struct {
	base     float64
	features []float64
	others   []Share
}

// add credits a share to an input that is not a feature.
func (a *account) add(name string, value, weight float64) {
	a.others = append(a.others, Share{name, value, weight * value})
}

// Score is the model's output for p, and is not finite if the model failed.
func (m *Model) Score(p *Pair) float64 {
	score, _ := m.scorer.score(p)
	return score
}

// Weigh splits the score of p into a base and shares that add up to it.
func (m *Model) Weigh(p *Pair) (base float64, shares []Share) {
	a := account{features: make([]float64, len(p.row))}
	m.scorer.weigh(p, 1, &a)
	for i, share := range a.features {
		a.others = append(a.others, Share{m.features[i], p.row[i], share})
	}
	return a.base, a.others
}

// parts returns the classifiers that the model combines.
func (m *Model) parts() []part {
	if stack, ok := m.scorer.(*stackPart); ok {
		return stack.bases
	}
	return []part{m.scorer}
}

// Parts names the classifiers that the model combines.
func (m *Model) Parts() []string {
	var kinds []string
	for _, p := range m.parts() {
		kinds = append(kinds, p.kind())
	}
	return kinds
}

// FeatureNames names the features that the model computes.
func (m *Model) FeatureNames() []string { return slices.Clone(m.features) }

// Fragment finds the additional fragment of p, and scores it: positive if it seems
// ancillary. A model with an ancillary text classifier gives the fragment that this
// saw. Any other takes the links for aligned words, and asks the embedded model's
// classifier or its own saved copy.
func (m *Model) Fragment(p text.Pair, links []text.Link) (f atf.Fragment, score float64, found bool, err error) {
	var judge *generalPart
	for _, part := range m.parts() {
		switch part := part.(type) {
		case *fragmentPart:
			if f, found = atf.Find(p, atf.Settings{Tau: &part.tau}); found {
				score = part.classifier.Model().Score(f.Tree)
			}
			return f, score, found, nil
		case *generalPart:
			judge = part
		}
	}
	if f, found = atf.FindLinked(p, links, atf.Settings{}); !found {
		return f, 0, false, nil
	}
	if judge == nil {
		if judge, err = embeddedPart(); err != nil {
			return f, 0, false, err
		}
	}
	return f, judge.model.ScoreFragment(p, f), true, nil
}
