package recipe

import (
	"context"
	"slices"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/svm"
)

const stackKind = "stack"

// A stackPart is a weighted sum of other parts' scores.
type stackPart struct {
	bases   []part
	weights []float64
	bias    float64
	// defers says what happens when a base abstains: the first base decides alone,
	// as in Filice and Moschitti (2016). Otherwise the missing score counts as 0.
	defers bool
}

func (*stackPart) kind() string { return stackKind }

func (s *stackPart) combine(p *Pair) (score float64, deferred bool) {
	var first float64
	score = s.bias
	for i, base := range s.bases {
		value, ok := base.score(p)
		if i == 0 {
			first = value
		}
		if !ok && s.defers {
			return first, true
		}
		score += s.weights[i] * value
	}
	return score, false
}

func (s *stackPart) score(p *Pair) (float64, bool) {
	score, _ := s.combine(p)
	return score, true
}

func (s *stackPart) weigh(p *Pair, weight float64, a *account) {
	if s.defers {
		if _, deferred := s.combine(p); deferred {
			s.bases[0].weigh(p, weight, a)
			return
		}
	}
	a.base += weight * s.bias
	for i, base := range s.bases {
		base.weigh(p, weight*s.weights[i], a)
	}
}

func (s *stackPart) encode(e *wire.Encoder) error {
	e.Floats(s.weights)
	e.Float(s.bias)
	e.Bool(s.defers)
	for _, base := range s.bases {
		if err := encodePart(e, base); err != nil {
			return err
		}
	}
	return nil
}

func (d *partDecoder) stack() part {
	s := &stackPart{weights: d.Floats(), bias: d.Float(), defers: d.Bool()}
	d.Check(len(s.weights) > 0, "a stack is empty")
	var kinds []string
	for range s.weights {
		kind := d.String()
		if !d.Check(!slices.Contains(kinds, kind), "a stack has two parts of one kind") {
			break
		}
		kinds, s.bases = append(kinds, kind), append(s.bases, d.base(kind))
	}
	return s
}

// paperStack lets a linear SVM combine the bases on the pairs where none abstains.
func (t *training) paperStack(ctx context.Context, bases ...learner) (outcome, error) {
	m, err := stack.Train(ctx, bases, t.items, t.labels, stack.Settings{
		Folds: t.folds.Folds, Groups: t.folds.Groups, Seed: t.Seed, Workers: t.Workers, Progress: t.stage("stacking"),
	})
	if err != nil {
		return outcome{}, err
	}
	meta := m.Meta().(*svm.Linear[[]float64])
	s := &stackPart{weights: meta.Weights(), bias: meta.Bias(), defers: true}
	for _, base := range m.Bases() {
		p, err := base.(*fitted).part()
		if err != nil {
			return outcome{}, err
		}
		s.bases = append(s.bases, p)
	}
	return outcome{s, m.OutOfFold(), t.labels}, nil
}
