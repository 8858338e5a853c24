package paraphrase

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/plain"
)

// Input says what a detector does to texts before it judges them. The zero value does
// nothing. A saved model keeps its own.
type Input struct {
	// Normalize strips markup, JSON and odd typography; see [plain.Normalize]. An
	// annotator that stands in for the model's own is given the text as it is.
	Normalize bool
	// Skip says which of the material that two texts share is left out of their score.
	Skip Skip
	// DoubtForeign keeps the probability between 0.25 and 0.75 for a pair that is flagged
	// as [Result.NotEnglish], unless the texts are the same; and below 0.5 unless they have
	// the same words, whatever their order, case and accents.
	DoubtForeign bool
}

// A Skip is a rule for leaving out what two texts share. Without one, a long signature
// or prompt makes any two messages look alike. Its name never changes its meaning.
type Skip string

// The rules.
const (
	// SkipNothing judges the whole texts.
	SkipNothing Skip = ""
	// SkipSentences leaves out the sentences that both texts have word for word,
	// provided that each keeps three words.
	SkipSentences Skip = "sentences"
	// SkipWrapper leaves out shared sentences however little is left, and also
	// greetings, sign-offs and a shared label such as "Translate to French:". Where one
	// text only adds to the other, the addition is judged beside one shared sentence.
	// Texts that differ only in typing, such as the first capital or a missing last stop,
	// count as identical.
	SkipWrapper Skip = "wrapper"
)

func (in Input) check() error {
	switch in.Skip {
	case SkipNothing, SkipSentences, SkipWrapper:
		return nil
	}
	return fmt.Errorf("there is no Skip rule %.40q", in.Skip)
}

// WithInput returns a detector that differs from d only in what it does to texts first.
func (d *Detector) WithInput(in Input) (*Detector, error) {
	m := d.Model()
	m.Input = in
	return d.WithModel(m)
}

// rebase moves a sentence that was annotated elsewhere onto the plain form of its text.
// It reports false if that would change nothing, or if the tokens do not spell that form.
func rebase(s text.Sentence) (text.Sentence, plain.Text, bool) {
	normal := plain.Normalize(s.Text)
	rest := normal.String()
	if rest == s.Text {
		return s, normal, false
	}
	moved := text.Sentence{Text: rest, Tokens: make([]text.Token, len(s.Tokens))}
	for i, token := range s.Tokens {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		if !strings.HasPrefix(rest, token.Form) {
			return s, normal, false
		}
		token.Start = len(moved.Text) - len(rest)
		token.End, rest = token.Start+len(token.Form), rest[len(token.Form):]
		moved.Tokens[i] = token
	}
	return moved, normal, true
}
