package paraphrase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/passage"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/plain"
)

// A Text is a text analysed once, for any number of comparisons. It comes from
// [Detector.Analyze] or [Detector.Prepare], and is immutable and safe for concurrent
// use. Any detector accepts it, but one with another model repeats part of the work.
type Text struct{ *analysis }

type analysis struct {
	source
	reader   *reader // Tells whose work it is.
	features *feature.Text
	vector   []float32       // In the reader's space.
	foreign  bool            // It seems not to be English.
	passage  passage.Passage // Only where the reader skips shared material.
	// remainder is the part that was last judged alone. A wrapper is mostly the same
	// from pair to pair, so one is worth keeping.
	remainder atomic.Pointer[remainder]
}

// A source is a text as it was given, and its analysis.
type source struct {
	given string
	// raw is true if given was annotated here.
	raw bool
	// sentence analyses the plain form of given, if normal is not nil.
	sentence text.Sentence
	normal   *plain.Text
}

// String returns the text as it was given.
func (t *Text) String() string {
	if t.isZero() {
		return ""
	}
	return t.given
}

func (t *Text) isZero() bool { return t == nil || t.analysis == nil }

// Sentence returns a copy of the analysis. Its offsets refer to the text as it was given.
func (t *Text) Sentence() text.Sentence {
	if t.isZero() {
		return text.Sentence{}
	}
	s := t.sentence
	s.Tokens = slices.Clone(s.Tokens)
	if t.normal == nil {
		return s
	}
	s.Text = t.given
	latest := 0
	for i := range s.Tokens {
		token := &s.Tokens[i]
		token.Start, token.End = t.normal.Source(token.Start, token.End)
		// A key of JSON is repeated for each value below it, but offsets never go back.
		latest = max(latest, token.Start)
		token.Start, token.End = latest, max(latest, token.End)
	}
	return s
}

// identical reports whether two texts need no classifier to be called the same.
func (r *reader) identical(a, b *Text) bool {
	if r.input.Skip == SkipWrapper && passage.DifferInTyping(a.sentence, b.sentence) {
		return true
	}
	return slices.EqualFunc(a.sentence.Tokens, b.sentence.Tokens, func(x, y text.Token) bool { return x.Form == y.Form })
}

// Analyze does all the work of a comparison that depends on one text alone.
func (d *Detector) Analyze(input string) (*Text, error) {
	texts, err := d.reader.read(context.Background(), []string{input})
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return texts[0], nil
}

// AnalyzeAll is [Detector.Analyze] for many texts, in parallel and in batches. Equal texts
// are analysed once. It stops when ctx ends, or with an [*ItemError] for the first bad text.
func (d *Detector) AnalyzeAll(ctx context.Context, inputs []string, s BatchSettings) ([]*Text, error) {
	distinct, numbers := deduplicate(inputs)
	analysed, faults, err := d.reader.readAll(ctx, distinct, s)
	if err != nil {
		return nil, err
	}
	texts := make([]*Text, len(inputs))
	for i, number := range numbers {
		if faults[number] != nil {
			return nil, &ItemError{i, faults[number]}
		}
		texts[i] = analysed[number]
	}
	return texts, nil
}

// Prepare is [Detector.Analyze] for a text that was annotated elsewhere, such as
// one read from CoNLL-U. A missing lemma is taken to be the lower-case form.
func (d *Detector) Prepare(s text.Sentence) (*Text, error) {
	texts, err := d.reader.adopt(context.Background(), []text.Sentence{s})
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return texts[0], nil
}

func checkTexts(a, b *Text) error {
	if a.isZero() || b.isZero() {
		return errors.New("a Text did not come from Analyze or Prepare")
	}
	return nil
}
