package part

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/text"
)

// A consultation is what one model made of a pair.
type consultation struct {
	model text.Identity
	both  [2]text.Classification
}

// Consult gives the two texts to a model in both orders, A before B and then B before A.
// The pair keeps the answer, so folds, stacks and explanations do not ask again.
//
// Where the texts spell one amount, date or other literal in two ways, the model sees the
// first text's spelling in both, since models are poor at arithmetic.
func (p *Pair) Consult(model text.PairClassifier) ([2]text.Classification, error) {
	p.consulting.Lock()
	defer p.consulting.Unlock()
	id := model.Identity()
	if at := slices.IndexFunc(p.consulted, func(c consultation) bool { return c.model == id }); at >= 0 {
		return p.consulted[at].both, nil
	}

	a, b := p.a.Sentence().String(), p.respelled()
	answers, err := text.Run(p.ctx, model, [][2]string{{a, b}, {b, a}})
	if err == nil && slices.ContainsFunc(answers, func(c text.Classification) bool { return len(c.Logits) != len(model.Labels()) }) {
		err = errors.New("it did not give one logit for each label")
	}
	if err != nil {
		return [2]text.Classification{}, fmt.Errorf("the model %q: %w", id.Name, err)
	}
	p.consulted = append(p.consulted, consultation{id, [2]text.Classification(answers)})
	return [2]text.Classification(answers), nil
}

// respelled returns the second text with the first's spelling of the literals that they share.
func (p *Pair) respelled() string {
	a, b := p.a.Sentence(), p.b.Sentence()
	start, end := b.Tokens[0].Start, b.Tokens[len(b.Tokens)-1].End
	if start >= end || a.Tokens[0].Start >= a.Tokens[len(a.Tokens)-1].End { // One has no offsets.
		return b.String()
	}

	equal := p.Aligned().Facts().Equal
	slices.SortFunc(equal, func(x, y fact.Match) int { return cmp.Compare(x.B.Start, y.B.Start) })
	var s strings.Builder
	for _, m := range equal {
		if m.Respelled && m.A.Kind.IsLiteral() && m.A.Kind != fact.Operator && m.A.Value == m.B.Value && start <= m.B.Start && m.B.End <= end {
			s.WriteString(b.Text[start:m.B.Start])
			s.WriteString(a.Text[m.A.Start:m.A.End])
			start = m.B.End
		}
	}
	return s.String() + b.Text[start:end]
}
