package feature

import (
	"github.com/paraphrase/paraphrase/text"
)

// A Text is a sentence made ready for any number of comparisons. It is
// immutable and safe for concurrent use.
type Text struct {
	sentence text.Sentence
	fine     *fineText
}

// Sentence returns the sentence that t was prepared from.
func (t *Text) Sentence() text.Sentence { return t.sentence }

func newText(s text.Sentence) *Text {
	return &Text{sentence: s}
}
