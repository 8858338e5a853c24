package part

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
)

const entailmentKind = "entailment"

func init() { register(entailmentKind, (*decoder).entailment) }

// An Entailment scores a pair by what a model that reads both texts at once, such as an
// entailment model or a reranker, makes of it in both orders. It abstains on a pair that
// is too long for the model to read whole. Do not change one that is in use.
type Entailment struct {
	Model text.PairClassifier
	// Hidden adds the model's hidden vector to the row, and Features the pair's features.
	Hidden, Features bool
	// Head scores the [Entailment.Row]; see [Features] for how it is saved.
	Head learn.Classifier[[]float64]
}

var (
	_ Explainer              = (*Entailment)(nil)
	_ learn.Abstainer[*Pair] = (*Entailment)(nil)
)

// Row returns, for each of the model's labels, the lesser and the greater of its logits in
// the two orders; and then, if they are wanted, the mean of the two hidden vectors and the
// features. It is nil for a pair that the model could not read whole.
func (e *Entailment) Row(p *Pair) ([]float64, error) {
	both, err := p.Consult(e.Model)
	if err != nil || both[0].Truncated || both[1].Truncated {
		return nil, err
	}
	var row []float64
	for i, x := range both[0].Logits {
		y := both[1].Logits[i]
		row = append(row, float64(min(x, y)), float64(max(x, y)))
	}
	if e.Hidden {
		if len(both[0].Hidden) == 0 || len(both[0].Hidden) != len(both[1].Hidden) {
			return nil, fmt.Errorf("the model %q gives no hidden vector", e.Model.Identity().Name)
		}
		for i, x := range both[0].Hidden {
			row = append(row, float64(x+both[1].Hidden[i])/2)
		}
	}
	if e.Features {
		row = append(row, p.row...)
	}
	return row, nil
}

// Kind returns "entailment".
func (*Entailment) Kind() string { return entailmentKind }

// TryScore returns the head's score, or false if the pair is too long.
func (e *Entailment) TryScore(p *Pair) (float64, bool) {
	row, err := e.Row(p)
	if err != nil {
		p.Fail(err)
		return math.NaN(), true
	}
	if row == nil {
		return 0, false
	}
	return e.Head.Score(row), true
}

// Score is [Entailment.TryScore] with 0 for a pair that is too long.
func (e *Entailment) Score(p *Pair) float64 {
	score, _ := e.TryScore(p)
	return score
}

// Explain gives one share to the model, and notes which text follows from which.
func (e *Entailment) Explain(p *Pair) Account {
	score, ok := e.TryScore(p)
	both, err := p.Consult(e.Model)
	if !ok || err != nil {
		return Account{Base: score}
	}

	var a Account
	if row, _ := e.Row(p); e.Features {
		if base, shares := attribute(e.Head, row); shares != nil {
			a = Account{Base: base, Features: shares[len(row)-len(p.row):]}
		}
	}
	a.Add(1, opaque(entailmentKind, "how far each text follows from the other, by a model that reads both at once", score-a.Sum()))
	a.Notes = entailmentNotes(likeliest(e.Model.Labels(), both[0]), likeliest(e.Model.Labels(), both[1]))
	return a
}

func likeliest(labels []string, c text.Classification) string {
	if len(labels) == 0 {
		return ""
	}
	return strings.ToLower(labels[slices.Index(c.Logits, slices.Max(c.Logits))])
}

// entailmentNotes words the model's labels for A before B, and for B before A.
func entailmentNotes(forward, backward string) []Note {
	const entails, contradicts, neutral = "entailment", "contradiction", "neutral"
	const more = "The %s text says more than the %s"
	firstMore, secondMore := fmt.Sprintf(more, "first", "second"), fmt.Sprintf(more, "second", "first")
	switch {
	case forward == entails && backward == entails:
		return []Note{{Text: "Each text follows from the other.", Accepted: true}}
	case forward == contradicts || backward == contradicts:
		return []Note{{Text: "The texts seem to contradict each other."}}
	case forward == entails || backward == entails:
		if backward == entails {
			firstMore, secondMore = secondMore, firstMore
		}
		const slight = ", but not enough to change the meaning."
		return []Note{{firstMore + ".", secondMore + ".", false}, {firstMore + slight, secondMore + slight, true}}
	case forward == neutral && backward == neutral:
		return []Note{{Text: "Neither text follows from the other."}}
	}
	return nil
}

func (e *Entailment) encode(out *encoder) {
	id := e.Model.Identity()
	out.String(entailmentKind)
	out.String(id.Name)
	out.String(id.Hash)
	out.Bool(e.Hidden)
	out.Bool(e.Features)
	out.Int(widthOf(e.Head))
	out.rowClassifier(e.Head)
}

func (d *decoder) entailment() *Entailment {
	id := text.Identity{Name: d.String(), Hash: d.String()}
	e := &Entailment{Hidden: d.Bool(), Features: d.Bool(), Head: d.rowClassifier(d.Int())}
	if d.Err() != nil {
		return nil
	}
	if d.PairClassifier == nil {
		d.Fail(fmt.Errorf("it needs the model %q; supply LoadSettings.PairClassifier", id))
		return nil
	}
	var err error
	e.Model, err = d.PairClassifier(id)
	d.Fail(err)
	return e
}

// EntailmentSettings control [EntailmentLearner].
type EntailmentSettings struct {
	Settings
	// Hidden gives the head the model's hidden vector too, from which it can learn what
	// a corpus means by a paraphrase. That takes some thousands of pairs.
	Hidden bool
	// C is the cost of the logistic regression on the standardised row. The default is 1,
	// or 0.1 with Hidden.
	C float64
}

// hiddenCost was chosen by cross-validation on MSRP's training pairs. Three directions hold
// four fifths of the hidden vector's variance, and a stronger penalty hides the others.
const hiddenCost = 0.1

// EntailmentLearner learns an *[Entailment] with a linear head. The model reads each pair
// once, however many folds and stacks use it.
func EntailmentLearner(model text.PairClassifier, s EntailmentSettings) Learner {
	if s.Hidden {
		s.C = cmp.Or(s.C, hiddenCost)
	}
	return sharer(func(ctx context.Context, pairs []*Pair) (fitter, error) {
		if model == nil {
			return nil, errors.New("part: the entailment model is nil")
		}
		rows, finished := make([][]float64, len(pairs)), parallel.Counter(len(pairs), s.stage("entailment"))
		err := parallel.For(ctx, len(pairs), s.Workers, func(_, i int) (err error) {
			rows[i], err = (&Entailment{Model: model, Hidden: s.Hidden}).Row(pairs[i])
			finished(1)
			return err
		})

		return func(ctx context.Context, items []int, labels []bool) (fit, error) {
			var read [][]float64
			var truth []bool
			for k, item := range items {
				if rows[item] != nil {
					read, truth = append(read, rows[item]), append(truth, labels[k])
				}
			}
			head, err := standardLogistic(ctx, read, truth, s.C)
			return ready(&Entailment{Model: model, Hidden: s.Hidden, Head: head}), err
		}, err
	})
}

// standardLogistic fits a logistic regression to standardised rows, and returns the same
// model over the rows as they are.
func standardLogistic(ctx context.Context, rows [][]float64, labels []bool, c float64) (*learn.Logistic, error) {
	if err := learn.CheckLabels(len(rows), labels); err != nil {
		return nil, err
	}
	scale, err := learn.Standardize(rows, 0)
	if err != nil {
		return nil, err
	}
	scaled := make([][]float64, len(rows))
	for i, row := range rows {
		scaled[i] = scale.Append(make([]float64, 0, len(row)), row)
	}
	m, err := learn.TrainLogistic(ctx, scaled, labels, learn.LogisticSettings{C: c})
	if err != nil {
		return nil, err
	}
	return scale.Fold(m), nil
}
