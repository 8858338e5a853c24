package feature

import (
	"github.com/paraphrase/paraphrase/text"
)

// Compact returns a copy of t that keeps only its sentence and the results of its
// [Work], in a fraction of the memory. [Extractor.Pair] reads its words again.
func (t *Text) Compact() *Text {
	return &Text{sentence: t.sentence, vectors: t.vectors, results: t.results}
}

// restore undoes Compact, and reads again a text that was read with another lexicon.
func (e *Extractor) restore(t *Text) *Text {
	if t.words != nil && t.lexicon == e.lexicon {
		return t
	}
	whole := e.read(t.sentence)
	whole.results = t.results
	return whole
}

func (e *Extractor) read(s text.Sentence) *Text { return newText(s, e.vectors, e.lexicon) }
