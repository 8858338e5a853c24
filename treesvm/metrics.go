package treesvm

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
)

// Metrics measure a model's predictions. Only the field of its task is not nil.
type Metrics struct {
	Examples   int
	Classes    *learn.ClassMetrics
	Regression *learn.RegressionMetrics
	// Ranking takes an example for relevant if its label is above the lowest that
	// training met.
	Ranking *learn.RankingMetrics
}

// merit is what the search for C maximises.
func (m Metrics) merit() float64 {
	switch {
	case m.Classes != nil:
		return m.Classes.Accuracy
	case m.Regression != nil:
		return -m.Regression.MeanSquaredError
	}
	return m.Ranking.MAP
}

func measure(task Task, predictions []Prediction, truth *answers, irrelevant float64) (Metrics, error) {
	n := len(predictions)
	labels, scores, relevant := make([]string, n), make([]float64, n), make([]bool, n)
	for i, p := range predictions {
		labels[i], scores[i], relevant[i] = p.Label, p.Score, truth.values[i] > irrelevant
	}
	switch task {
	case Classify:
		m, err := learn.EvaluateClasses(labels, truth.classes)
		return Metrics{Examples: n, Classes: &m}, err
	case Regress:
		m, err := learn.EvaluateRegression(scores, truth.values)
		return Metrics{Examples: n, Regression: &m}, err
	}
	m, err := learn.EvaluateRanking(scores, relevant, truth.queries)
	return Metrics{Examples: n, Ranking: &m}, err
}

// Evaluate predicts labelled examples on every core, and measures the result.
func (m *Model) Evaluate(ctx context.Context, examples []corpus.Example) (Metrics, error) {
	predictions := make([]Prediction, len(examples))
	err := parallel.For(ctx, len(examples), 0, func(_, i int) (err error) {
		predictions[i], err = m.Predict(examples[i])
		return err
	})
	tally := m.NewTally()
	for i := 0; err == nil && i < len(examples); i++ {
		err = tally.Add(examples[i], predictions[i])
	}
	if err != nil {
		return Metrics{}, err
	}
	return tally.Metrics()
}

// A Tally is [Model.Evaluate] for a stream: it collects predictions and labels,
// and keeps nothing else of the examples. It is not safe for concurrent use.
type Tally struct {
	model       *Model
	spellings   classList
	truth       answers
	predictions []Prediction
}

// NewTally returns an empty tally for the model's predictions.
func (m *Model) NewTally() *Tally {
	t := &Tally{model: m, spellings: classList{}}
	for _, class := range m.machine.classes {
		t.spellings.add(class)
	}
	return t
}

// Add records a prediction. It fails if the example's label is missing or of the
// wrong kind. Among more than two classes, a new one only counts as an error.
func (t *Tally) Add(e corpus.Example, p Prediction) error {
	a, err := t.model.labeling.answer(e)
	if err == nil {
		err = t.truth.checkQuery(a)
	}
	if err != nil {
		return atLine(e, err)
	}
	if classes := t.model.machine.classes; classes != nil {
		_, known := t.spellings.spell(a.class)
		isClass := !isFraction(a.class) && a.class != "-1" // That is Hugging Face's mark of no label.
		if !known && (len(classes) == 2 || !isClass || len(t.spellings) == len(classes)+defaultMaxClasses) {
			return atLine(e, fmt.Errorf("the label %.40q is none of the model's classes, %s", a.class, quoteAll(classes)))
		}
		a.class = t.spellings.add(a.class)
	}
	t.truth.add(a)
	t.predictions = append(t.predictions, Prediction{Score: p.Score, Label: p.Label})
	return nil
}

// Metrics measures the predictions so far.
func (t *Tally) Metrics() (Metrics, error) {
	return measure(t.model.Task(), t.predictions, &t.truth, t.model.irrelevant)
}
