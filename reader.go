package paraphrase

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/passage"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/plain"
)

// A reader does a detector's work on single texts: it normalises and annotates them,
// and runs the steps of the features, the classifier and the similarity.
type reader struct {
	*resources
	input Input
	space space
	// judging does the work that the score needs, and whole also that of the similarity.
	judging, whole *feature.Extractor
}

// noFeatures stands in for the groups of a model that has none, since an extractor
// would otherwise compute the standard ones.
type noFeatures struct{}

func (noFeatures) Name() string                                    { return "none" }
func (noFeatures) Features() []string                              { return nil }
func (noFeatures) Append(dst []float64, _ *feature.Pair) []float64 { return dst }

// newReader returns the reader of a model whose classifier may still be nil.
func newReader(m Model, r *resources, borrowed bool) (*reader, error) {
	if err := m.Input.check(); err != nil {
		return nil, err
	}
	s := feature.Settings{Groups: m.Features, Vectors: r.vectors}
	if len(s.Groups) == 0 {
		s.Groups = []feature.Group{noFeatures{}}
	}
	if m.Classifier != nil {
		s.Work = part.Work(m.Classifier)
	}
	for i, g := range s.Groups {
		if g != nil && slices.ContainsFunc(s.Groups[:i], func(h feature.Group) bool { return h != nil && h.Name() == g.Name() }) {
			return nil, fmt.Errorf("two feature groups are named %q", g.Name())
		}
	}
	judging, err := feature.New(s)
	if err != nil {
		return nil, err
	}
	space, err := newSpace(m.Space)
	if err != nil {
		return nil, err
	}
	s.Work = append(s.Work, space.encoder)
	whole, err := feature.New(s)
	if err != nil {
		return nil, err
	}
	m.Input.Normalize = m.Input.Normalize && !borrowed
	return &reader{r, m.Input, space, judging, whole}, nil
}

// read analyses one batch of raw texts.
func (r *reader) read(ctx context.Context, inputs []string) ([]*Text, error) {
	sources, plains := make([]source, len(inputs)), slices.Clone(inputs)
	for i, input := range inputs {
		if err := r.checkBytes(len(input)); err != nil {
			return nil, err
		}
		if err := text.Check(input); err != nil {
			return nil, err
		}
		sources[i] = source{given: input, raw: true}
		if !r.input.Normalize {
			continue
		}
		if normal := plain.Normalize(input); normal.String() != input {
			sources[i].normal, plains[i] = &normal, normal.String()
		}
	}

	sentences, err := text.Run(ctx, r.annotation, plains)
	if err != nil {
		return nil, err
	}
	for i, s := range sentences {
		if sources[i].sentence, err = r.accept(s); err != nil {
			return nil, err
		}
		if s.Text != plains[i] { // The annotator's offsets are its own.
			sources[i].normal = nil
		}
	}
	return r.prepare(ctx, sources)
}

// adopt is read for sentences that were annotated elsewhere.
func (r *reader) adopt(ctx context.Context, sentences []text.Sentence) ([]*Text, error) {
	sources := make([]source, len(sentences))
	for i, s := range sentences {
		s.Tokens = slices.Clone(s.Tokens)
		s, err := r.accept(s)
		if err != nil {
			return nil, err
		}
		sources[i] = source{given: s.Text, sentence: s}
		if s.Text == "" {
			sources[i].given = s.String()
		} else if r.input.Normalize {
			if moved, normal, ok := rebase(s); ok {
				sources[i].sentence, sources[i].normal = moved, &normal
			}
		}
	}
	return r.prepare(ctx, sources)
}

func (r *reader) prepare(ctx context.Context, sources []source) ([]*Text, error) {
	sentences := make([]text.Sentence, len(sources))
	for i, s := range sources {
		sentences[i] = s.sentence
	}
	prepared, err := r.whole.PrepareAll(ctx, sentences)
	if err != nil {
		return nil, err
	}
	texts := make([]*Text, len(sources))
	for i, s := range sources {
		texts[i] = &Text{&analysis{source: s, reader: r, features: prepared[i], foreign: english.SeemsForeign(s.sentence.String())}}
		if texts[i].vector, err = r.space.vector(prepared[i]); err != nil {
			return nil, err
		}
		if r.input.Skip != SkipNothing {
			texts[i].passage = passage.Divide(s.sentence)
		}
	}
	return texts, nil
}

// own returns t, or for a text that another reader prepared, the same text as r would.
func (r *reader) own(ctx context.Context, t *Text) (*Text, error) {
	var texts []*Text
	var err error
	switch {
	case t.reader == r:
		return t, nil
	case t.reader.input.Normalize == r.input.Normalize:
		texts, err = r.prepare(ctx, []source{t.source})
	case t.raw && t.reader.annotation.Identity() == r.annotation.Identity():
		texts, err = r.read(ctx, []string{t.given})
	default:
		texts, err = r.adopt(ctx, []text.Sentence{t.Sentence()})
	}
	if err != nil {
		return nil, err
	}
	return texts[0], nil
}

// accept checks a sentence, and returns it with every lemma.
func (r *reader) accept(s text.Sentence) (text.Sentence, error) {
	size, lacksLemma := 0, false
	for _, token := range s.Tokens {
		size += max(len(token.Form), len(token.Lemma))
		lacksLemma = lacksLemma || token.Lemma == ""
	}
	if len(s.Tokens) > r.maxTokens {
		return text.Sentence{}, fmt.Errorf("%w: %d tokens, above the limit of %d (MaxTokens)", text.ErrTooLong, len(s.Tokens), r.maxTokens)
	}
	if err := r.checkBytes(size); err != nil {
		return text.Sentence{}, err
	}
	if err := s.Validate(); err != nil {
		return text.Sentence{}, err
	}

	if lacksLemma {
		s.Tokens = slices.Clone(s.Tokens)
		for i, token := range s.Tokens {
			if token.Lemma == "" {
				s.Tokens[i].Lemma = strings.ToLower(token.Form)
			}
		}
	}
	return s, nil
}

func (r *reader) checkBytes(n int) error {
	if (n-1)/maxBytesPerToken >= r.maxTokens {
		return fmt.Errorf("%w: %d bytes, above the limit of %d tokens (MaxTokens) of %d bytes", text.ErrTooLong, n, r.maxTokens, maxBytesPerToken)
	}
	return nil
}
