package atf

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// An Example is a fragment that its pair has labelled.
type Example struct {
	Fragment
	// Index is the number of the pair, from 0.
	Index int
	// Ancillary is true if the pair is a paraphrase.
	Ancillary bool
}

// Corpus returns the fragments of the pairs that have one. A fragment of a
// paraphrase is ancillary, and any other is taken to be important.
func Corpus(pairs []text.Pair, labels []bool, s Settings) ([]Example, error) {
	if len(pairs) != len(labels) {
		return nil, fmt.Errorf("atf: %d pairs but %d labels", len(pairs), len(labels))
	}
	var examples []Example
	for i, p := range pairs {
		if fragment, ok := Find(p, s); ok {
			examples = append(examples, Example{fragment, i, labels[i]})
		}
	}
	return examples, nil
}

// A Classifier is the ancillary text classifier. It scores a pair by its fragment
// alone, positive for an ancillary one, and as a [learn.Abstainer] has no opinion
// on a pair without one.
type Classifier struct {
	model    *svm.Model[*tree.Tree]
	settings Settings
}

// NewClassifier returns the classifier that applies a model of fragments' trees.
// With [Classifier.Model], it lets a classifier be saved and loaded through svm.
func NewClassifier(model *svm.Model[*tree.Tree], s Settings) *Classifier {
	return &Classifier{model, Settings{Tau: new(s.tau())}}
}

// TrainSettings control [Train].
type TrainSettings struct {
	// Fragments says how fragments are found, in training and afterwards.
	Fragments Settings
	SVM       svm.Settings
}

// Train fits an SVM to the trees of the pairs' [Corpus]. The paper's best kernel is
// the normalised SPTK. The error wraps [learn.ErrOneClass] unless there are
// fragments of both kinds.
func Train(ctx context.Context, k kernel.Kernel[*tree.Tree], pairs []text.Pair, labels []bool, s TrainSettings) (*Classifier, error) {
	examples, err := Corpus(pairs, labels, s.Fragments)
	if err != nil {
		return nil, err
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("atf: none of the %d pairs has a fragment: %w", len(pairs), learn.ErrOneClass)
	}
	trees, ancillary := make([]*tree.Tree, len(examples)), make([]bool, len(examples))
	for i, example := range examples {
		trees[i], ancillary[i] = example.Tree, example.Ancillary
	}
	model, err := svm.Train(ctx, k, trees, ancillary, s.SVM)
	if err != nil {
		return nil, fmt.Errorf("atf: training on %d fragments: %w", len(examples), err)
	}
	return NewClassifier(model, s.Fragments), nil
}

// Learner returns a learner that calls [Train], without Progress since fits may
// overlap. Its classifiers have type *Classifier.
func Learner(k kernel.Kernel[*tree.Tree], s TrainSettings) learn.Learner[text.Pair] {
	s.SVM.Progress = nil
	return learn.LearnerFunc[text.Pair](func(ctx context.Context, pairs []text.Pair, labels []bool) (learn.Classifier[text.Pair], error) {
		c, err := Train(ctx, k, pairs, labels, s)
		if err != nil {
			return nil, err
		}
		return c, nil
	})
}

// Model returns the model of fragments' trees.
func (c *Classifier) Model() *svm.Model[*tree.Tree] { return c.model }

// Settings returns those with which c finds fragments. Tau is never nil.
func (c *Classifier) Settings() Settings { return Settings{Tau: new(c.settings.tau())} }

// TryScore returns the score of p's fragment, or false if it has none.
func (c *Classifier) TryScore(p text.Pair) (score float64, ok bool) {
	fragment, ok := Find(p, c.settings)
	if !ok {
		return 0, false
	}
	return c.model.Score(fragment.Tree), true
}

// Score is [Classifier.TryScore] with 0 for a pair that has no fragment.
func (c *Classifier) Score(p text.Pair) float64 {
	score, _ := c.TryScore(p)
	return score
}
