// Package english annotates English text with sentences, tokens, Penn Treebank
// tags, lemmas, flat chunks and Universal Dependencies, using a small embedded
// model learned from the UD English EWT treebank.
//
// It takes text as people write it: with curly quotes, contractions, numbers
// and URLs, in lower case, without punctuation, or already split into tokens.
// Each token keeps its byte offsets into the untouched input. Time is linear in
// the length of the text, and the result is the same on every processor.
package english

import (
	"cmp"
	_ "embed" // for the model
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/chunk"
	"github.com/paraphrase/paraphrase/text/english/internal/model"
	"github.com/paraphrase/paraphrase/text/english/internal/segment"
)

//go:embed english.model
var modelFile []byte

// modelHash is the SHA-256 of modelFile. A test checks it, which spares every start 4 ms.
const modelHash = "c4553e1fcb0d333b09d2c89404bd32420897fa004602c3d850cfc0eea727c559"

var loadModel = sync.OnceValues(func() (*model.Model, error) { return model.Open(modelFile) })

const (
	defaultMaxTokens = 10_000
	bytesPerToken    = 100
)

// Settings configure an Annotator. The zero value gives the defaults.
type Settings struct {
	// MaxTokens is the most tokens that a text may have; 0 means 10,000. It also
	// limits a text to 100 bytes for each of those tokens. A longer text gets an
	// error that wraps [text.ErrTooLong].
	MaxTokens int
}

// An Annotator is a [text.Annotator] for English, made by [Default] or [New].
// It is safe for concurrent use.
type Annotator struct {
	model     *model.Model
	maxTokens int
}

// Default returns an annotator with the default settings.
func Default() (*Annotator, error) { return New(Settings{}) }

// New returns an annotator. All annotators share one model, which the first call loads.
func New(s Settings) (*Annotator, error) {
	if s.MaxTokens < 0 {
		return nil, fmt.Errorf("english: Settings.MaxTokens is %d; it must not be negative", s.MaxTokens)
	}
	m, err := loadModel()
	if err != nil {
		return nil, err
	}
	return &Annotator{m, cmp.Or(s.MaxTokens, defaultMaxTokens)}, nil
}

// Identity names the embedded model. Settings do not affect it.
func (a *Annotator) Identity() text.Identity {
	return text.Identity{Name: "english-ewt-1", Hash: modelHash}
}

// Annotate splits input into sentences and analyses their tokens. Each sentence
// is a projective tree with one root. The error for a text that is blank, not
// UTF-8 or over the limit wraps [text.ErrEmpty], [text.ErrInvalidUTF8] or
// [text.ErrTooLong].
func (a *Annotator) Annotate(input string) ([]text.Sentence, error) {
	if err := a.checkBytes(len(input)); err != nil {
		return nil, err
	}
	if err := text.Check(input); err != nil {
		return nil, err
	}
	w := workspaces.Get().(*workspace)
	defer w.release()
	w.spans = segment.Tokens(w.spans[:0], input, a.maxTokens)
	if err := a.checkTokens(len(w.spans)); err != nil {
		return nil, err
	}
	tokens := make([]text.Token, len(w.spans))
	for i, span := range w.spans {
		t := &tokens[i]
		t.Form, t.Start, t.End = input[span.Start:span.End], span.Start, span.End
	}
	var sentences []text.Sentence
	for start := 0; start < len(tokens); {
		end := start + segment.SentenceLength(input, w.spans[start:])
		sentence := text.Sentence{Text: input, Tokens: slices.Clip(tokens[start:end])}
		a.analyze(sentence.Tokens, w)
		sentences, start = append(sentences, sentence), end
	}
	return sentences, nil
}

// AnnotateTokens analyses one sentence whose tokens are given, and keeps them as
// they are. The sentence's Text is the forms joined by spaces. The model does
// best on tokens split as Annotate would split them, such as "do" and "n't".
func (a *Annotator) AnnotateTokens(forms []string) (text.Sentence, error) {
	if err := a.checkTokens(len(forms)); err != nil {
		return text.Sentence{}, err
	}
	tokens := make([]text.Token, len(forms))
	start := 0
	for i, form := range forms {
		tokens[i] = text.Token{Form: form, Start: start, End: start + len(form)}
		if err := a.checkBytes(tokens[i].End); err != nil {
			return text.Sentence{}, err
		}
		if err := text.Check(form); err != nil {
			return text.Sentence{}, fmt.Errorf("english: token %d: %w", i+1, err)
		}
		start += len(form) + 1
	}
	w := workspaces.Get().(*workspace)
	defer w.release()
	a.analyze(tokens, w)
	return text.Sentence{Text: strings.Join(forms, " "), Tokens: tokens}, nil
}

func (a *Annotator) checkBytes(n int) error {
	if (n-1)/bytesPerToken >= a.maxTokens {
		return fmt.Errorf("english: %w: more than %d bytes, which is %d times the limit Settings.MaxTokens",
			text.ErrTooLong, bytesPerToken*a.maxTokens, bytesPerToken)
	}
	return nil
}

func (a *Annotator) checkTokens(n int) error {
	switch {
	case n == 0:
		return fmt.Errorf("english: %w: it has no token", text.ErrEmpty)
	case n > a.maxTokens:
		return fmt.Errorf("english: %w: more than %d tokens, the limit Settings.MaxTokens", text.ErrTooLong, a.maxTokens)
	}
	return nil
}

func (a *Annotator) analyze(tokens []text.Token, w *workspace) {
	w.longest = max(w.longest, len(tokens))
	a.model.Analyze(tokens, &w.scratch)
	w.chunker.Label(tokens)
}

// A workspace is the working memory of one call.
type workspace struct {
	spans   []segment.Span
	scratch model.Scratch
	chunker chunk.Chunker
	longest int // sentence so far, in tokens
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// release returns the workspace to the pool, unless a huge sentence has made it too large to keep.
func (w *workspace) release() {
	if w.longest <= 1000 {
		workspaces.Put(w)
	}
}
