package paraphrase

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/recipe"
	"github.com/paraphrase/paraphrase/text"
)

// A Text is a text analysed once, for any number of comparisons. It comes from
// [Detector.Analyze] or [Detector.Prepare], and is immutable and safe for concurrent
// use. Any detector accepts it, but one with another model
// repeats part of the work.
type Text struct{ prepared *recipe.Text }

// String returns the text as it was given.
func (t *Text) String() string {
	s := t.prepared.Sentence()
	if s.Text == "" {
		return s.String()
	}
	return s.Text
}

// Sentence returns a copy of the analysis.
func (t *Text) Sentence() text.Sentence {
	s := t.prepared.Sentence()
	s.Tokens = slices.Clone(s.Tokens)
	return s
}

// Analyze does all the work of a comparison that depends on one text alone.
func (d *Detector) Analyze(input string) (*Text, error) {
	t, err := d.analyze(input)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return t, nil
}

// Prepare is [Detector.Analyze] for a text that was annotated elsewhere, such as
// one read from CoNLL-U. A missing lemma is taken to be the lower-case form.
func (d *Detector) Prepare(s text.Sentence) (*Text, error) {
	s, err := d.accept(s)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", err)
	}
	return &Text{d.model.Prepare(s)}, nil
}

func (d *Detector) analyze(input string) (*Text, error) {
	s, err := d.annotate(input)
	if err != nil {
		return nil, err
	}
	return &Text{d.model.Prepare(s)}, nil
}

func (d *Detector) analyzePair(p Pair) (a, b *Text, err error) { return both(p.A, p.B, d.analyze) }

// both converts the two sides of a pair, and names the one that fails.
func both[In, Out any](a, b In, convert func(In) (Out, error)) (x, y Out, err error) {
	if x, err = convert(a); err != nil {
		return x, y, fmt.Errorf("first %w", withSubject(err))
	}
	if y, err = convert(b); err != nil {
		return x, y, fmt.Errorf("second %w", withSubject(err))
	}
	return x, y, nil
}

// withSubject makes err's message start with "text: ", as package text's do.
func withSubject(err error) error {
	if strings.HasPrefix(err.Error(), "text: ") {
		return err
	}
	return fmt.Errorf("text: %w", err)
}

func checkTexts(a, b *Text) error {
	if a == nil || b == nil || a.prepared == nil || b.prepared == nil {
		return errors.New("a Text did not come from Analyze or Prepare")
	}
	return nil
}

func (r resources) annotate(input string) (text.Sentence, error) {
	if err := r.checkBytes(len(input)); err != nil {
		return text.Sentence{}, err
	}
	s, err := text.Analyze(r.annotator, input)
	if err != nil {
		return text.Sentence{}, err
	}
	if slices.ContainsFunc(s.Tokens, func(t text.Token) bool { return t.Lemma == "" }) {
		return r.accept(s)
	}
	return s, r.checkTokens(len(s.Tokens))
}

// accept checks a sentence from elsewhere, and returns a copy that has every lemma.
func (r resources) accept(s text.Sentence) (text.Sentence, error) {
	size := 0
	for _, token := range s.Tokens {
		size += max(len(token.Form), len(token.Lemma))
	}
	if err := r.checkTokens(len(s.Tokens)); err != nil {
		return text.Sentence{}, err
	}
	if err := r.checkBytes(size); err != nil {
		return text.Sentence{}, err
	}
	if err := s.Validate(); err != nil {
		return text.Sentence{}, err
	}
	s.Tokens = slices.Clone(s.Tokens)
	for i, token := range s.Tokens {
		if token.Lemma == "" {
			s.Tokens[i].Lemma = strings.ToLower(token.Form)
		}
	}
	return s, nil
}

func (r resources) checkTokens(n int) error {
	if n > r.maxTokens {
		return fmt.Errorf("%w: %d tokens, above the limit of %d (MaxTokens)", text.ErrTooLong, n, r.maxTokens)
	}
	return nil
}

func (r resources) checkBytes(n int) error {
	if (n-1)/maxBytesPerToken >= r.maxTokens {
		return fmt.Errorf("%w: %d bytes, above the limit of %d tokens (MaxTokens) of %d bytes", text.ErrTooLong, n, r.maxTokens, maxBytesPerToken)
	}
	return nil
}
