package feature

import (
	"context"
	"fmt"

	"github.com/paraphrase/paraphrase/text"
)

// Work is a step whose result is kept in each [Text]. Make it with [NewPerText].
type Work interface {
	// Identity is that of the step.
	Identity() text.Identity
	// run does the step for texts that nobody else has yet.
	run(ctx context.Context, texts []*Text) error
}

// A Preparer is a [Group], or a classifier of pairs, that has work to do on each
// text alone. An [Extractor] does that work once for each text, in batches.
type Preparer interface {
	Work() []Work
}

// A PerText gives a step's results a place in every [Text] that is prepared with it.
type PerText[T any] struct {
	step text.Step[text.Sentence, T]
}

var _ Work = (*PerText[int])(nil)

// NewPerText returns the work of doing step on each text. Groups that share one
// PerText share its results.
func NewPerText[T any](step text.Step[text.Sentence, T]) *PerText[T] {
	if step == nil {
		panic("feature: NewPerText was given a nil step")
	}
	return &PerText[T]{step}
}

// Identity is that of the step.
func (w *PerText[T]) Identity() text.Identity { return w.step.Identity() }

// Of returns the step's result for t. If t was prepared without w, it does the step
// now, which alone can fail.
func (w *PerText[T]) Of(t *Text) (T, error) {
	for _, r := range t.results {
		if r, ok := r.(*result[T]); ok && r.work == w {
			return r.value, nil
		}
	}
	values, err := text.Run(context.Background(), w.step, []text.Sentence{t.sentence})
	if err != nil {
		var zero T
		return zero, err
	}
	return values[0], nil
}

func (w *PerText[T]) run(ctx context.Context, texts []*Text) error {
	sentences := make([]text.Sentence, len(texts))
	for i, t := range texts {
		sentences[i] = t.sentence
	}
	values, err := text.Run(ctx, w.step, sentences)
	if err != nil {
		return fmt.Errorf("the step %q: %w", w.Identity().Name, err)
	}
	for i, t := range texts {
		t.results = append(t.results, &result[T]{w, values[i]})
	}
	return nil
}

// A result is what one PerText made of one text.
type result[T any] struct {
	work  *PerText[T]
	value T
}

// A keptResult is a *result of any type.
type keptResult interface{ kept() }

func (*result[T]) kept() {}
