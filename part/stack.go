package part

import (
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
)

// A stack is saved under the first kind if its meta-classifier is linear.
const (
	stackKind          = "stack"
	nonlinearStackKind = "nonlinear stack"
)

func init() {
	register(stackKind, (*decoder).linearStack)
	register(nonlinearStackKind, (*decoder).nonlinearStack)
}

// A Stack combines other classifiers' scores. A bare *stack.Model[*Pair] serves as well
// wherever this package takes a classifier.
type Stack struct {
	*stack.Model[*Pair]
	heldOut
}

var (
	_ Explainer              = (*Stack)(nil)
	_ Composite              = (*Stack)(nil)
	_ Validated              = (*Stack)(nil)
	_ learn.Abstainer[*Pair] = (*Stack)(nil)
)

// Kind returns "stack".
func (*Stack) Kind() string { return stackKind }

// Parts returns the bases.
func (s *Stack) Parts() []Classifier { return s.Bases() }

// Explain weighs the bases' accounts as a linear meta-classifier weighs their scores.
// Under any other, the whole score is one share.
func (s *Stack) Explain(p *Pair) Account {
	bases := s.Bases()
	if !s.Blended() {
		var willing []Classifier
		for _, base := range bases {
			if !abstains(base, p) {
				willing = append(willing, base)
			}
		}
		if len(willing) == 0 {
			return Account{}
		}
		if len(willing) < len(bases) {
			return Explain(willing[0], p)
		}
	}

	sum, ok := asSum(s.Meta())
	if !ok {
		return opaque(stackKind, "the score of several classifiers together", s.Score(p))
	}
	a := Account{Base: sum.Bias}
	for i, base := range bases {
		a.Add(sum.Weights[i], Explain(base, p))
	}
	return a
}

func abstains(c Classifier, p *Pair) bool {
	a, may := c.(learn.Abstainer[*Pair])
	if !may {
		return false
	}
	_, ok := a.TryScore(p)
	return !ok
}

func (s *Stack) encode(e *encoder) {
	bases := s.Bases()
	if sum, ok := asSum(s.Meta()); ok {
		e.String(stackKind)
		e.Floats(sum.Weights)
		e.Float(sum.Bias)
	} else {
		e.String(nonlinearStackKind)
		e.Int(len(bases))
		e.rowClassifier(s.Meta())
	}
	e.Bool(!s.Blended())
	for _, base := range bases {
		e.classifier(base)
	}
}

func (d *decoder) linearStack() *Stack {
	sum := &learn.Logistic{Weights: d.Floats(), Bias: d.Float()}
	return d.stack(len(sum.Weights), sum)
}

func (d *decoder) nonlinearStack() *Stack {
	count := d.Count(1)
	return d.stack(count, d.rowClassifier(count))
}

func (d *decoder) stack(count int, meta learn.Classifier[[]float64]) *Stack {
	assemble := stack.NewBlend[*Pair]
	if defers := d.Bool(); defers {
		assemble = stack.NewModel[*Pair]
	}
	bases := make([]Classifier, count)
	for i := range bases {
		bases[i] = d.classifier()
	}
	if !d.Check(count > 0, "a stack is empty") {
		return nil
	}
	m, err := assemble(bases, meta)
	d.Fail(err)
	return &Stack{Model: m}
}
