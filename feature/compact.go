package feature

import (
	"reflect"

	"github.com/paraphrase/paraphrase/text"
)

// Compact returns a copy of t that keeps only its sentence and the results of its
// [Work], in a fraction of the memory. [Extractor.Pair] reads its words again.
func (t *Text) Compact() *Text {
	return &Text{sentence: t.sentence, vectors: t.vectors, results: t.results}
}

// restore undoes Compact.
func (e *Extractor) restore(t *Text) *Text {
	if t.words != nil {
		return t
	}
	whole := e.read(t.sentence)
	whole.results = t.results
	return whole
}

func (e *Extractor) read(s text.Sentence) *Text { return newText(s, e.vectors, e.lexicon) }

// IsBuiltIn reports whether g is a group that [Lookup] finds, and not just one of its name.
func IsBuiltIn(g Group) bool {
	own, ok := Lookup(g.Name())
	return ok && reflect.TypeOf(own) == reflect.TypeOf(g)
}
