package treesvm

import (
	"errors"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A Model is a trained machine with its kernel. It is immutable and safe for
// concurrent use.
type Model struct {
	view
	labeling   labeling
	machine    machine[*item]
	c          float64
	examples   int
	irrelevant float64 // the lowest label in training
	trials     []Trial

	annotatorID   text.Identity // if it parses text
	vectors       *wordvec.Vectors
	vectorsSource VectorsSource // if it has an SPTK

	fragments sync.Map // by class: a function that returns its []weightedPart, once
}

var errZeroModel = errors.New("treesvm: the model is a zero value; use Fit or Load")

// Predict applies the model to an example, which needs no label. It fails if the
// example lacks a part that the kernel reads, or has one of another kind.
func (m *Model) Predict(e corpus.Example) (Prediction, error) {
	if m.kernel == nil {
		return Prediction{}, errZeroModel
	}
	it, err := m.item(e)
	if err != nil {
		return Prediction{}, err
	}
	p, err := m.machine.predict(it)
	return p, atLine(e, err)
}

// Task returns what the model predicts.
func (m *Model) Task() Task { return m.labeling.task }

// Kernel returns the kernel's expression, with every name and option spelt out.
func (m *Model) Kernel() string {
	if m.expression == nil {
		return ""
	}
	return m.expression.String()
}

// Classes returns a classifier's classes in order of name. Of two, the second is
// the positive one, and of two numbers that is the larger.
func (m *Model) Classes() []string { return slices.Clone(m.machine.classes) }

// C returns the cost of an error that the model was trained with.
func (m *Model) C() float64 { return m.c }

// Size returns the number of training examples, and of those that the model keeps
// as support vectors.
func (m *Model) Size() (examples, support int) {
	switch {
	case m.machine.several != nil:
		support = len(m.machine.several.Support())
	case m.machine.single != nil:
		support = len(m.machine.single.Support())
	}
	return m.examples, support
}

// Trials returns the result of cross-validation for each C. It is empty if there
// was none, and in a model that has been saved and loaded.
func (m *Model) Trials() []Trial { return slices.Clone(m.trials) }
