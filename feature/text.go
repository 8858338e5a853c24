package feature

import (
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A Text is a sentence made ready for any number of comparisons. It is
// immutable and safe for concurrent use.
type Text struct {
	sentence text.Sentence
	vectors  *wordvec.Vectors
	lexicon  *lexicon

	facts       *fact.Text // if the lexicon reads them
	words       []word
	phrases     []phrase
	letters     string      // the words in lower case, with spaces between
	sum         []float32   // of the content words' weighted vectors, at unit length
	fingerprint wordnet.Key // puts the texts of a pair in order

	breaks                              int // commas, brackets, dashes and the like
	asks, quotes, past, future, passive bool
	inquires, states                    bool // it opens as a question for information does, or as a statement

	results []keptResult // of the extractor's Work
}

// Sentence returns the sentence that t was prepared from.
func (t *Text) Sentence() text.Sentence { return t.sentence }

// Vectors returns the word vectors that t was prepared with, or nil.
func (t *Text) Vectors() *wordvec.Vectors { return t.vectors }

func newText(s text.Sentence, vectors *wordvec.Vectors, l *lexicon) *Text {
	t := &Text{sentence: s, vectors: vectors, lexicon: l, fingerprint: fingerprint(s.Tokens)}
	var facts []fact.Fact
	if l.readsFacts {
		t.facts = fact.Read(s)
		facts = t.facts.Facts()
	}
	var forms []string
	t.words, forms = readWords(l, s.Tokens, facts)

	t.readMarks()
	t.readMood()
	t.readNegation()
	t.readSyntax()

	for i := range t.words {
		w := &t.words[i]
		t.lookUp(w, forms[w.first])
	}
	t.findPhrases(forms)
	t.spell(forms)
	if vectors != nil {
		t.sum = t.sumVectors(func(int) bool { return true })
	}
	return t
}

// fingerprint hashes all that a feature may depend on.
func fingerprint(tokens []text.Token) wordnet.Key {
	var key wordnet.Key
	for i := range tokens {
		token := &tokens[i]
		key = key.Add(token.Form).Add(token.Lemma).Add(token.Tag).Add(token.Relation)
		key += wordnet.Key(token.Head)<<32 + wordnet.Key(token.Start)
	}
	return key
}

// readMarks notes the punctuation, and the marks of tense and voice.
func (t *Text) readMarks() {
	for i := range t.sentence.Tokens {
		token := &t.sentence.Tokens[i]
		t.asks = t.asks || strings.HasPrefix(token.Form, "?")
		t.quotes = t.quotes || token.Tag == "``" || token.Tag == "''"
		t.past = t.past || token.Tag == "VBD"
		t.passive = t.passive || token.Relation == "aux:pass"
	}

	for i := range t.words {
		w := &t.words[i]
		t.future = t.future || w.class == modal && w.lemma == "will"
		if w.afterBreak {
			t.breaks++
		}
	}
}

// readMood tells a question from a statement by how the text opens. A request, such as
// "Could you call?" or "Call me", is neither.
func (t *Text) readMood() {
	if len(t.words) < 2 {
		return
	}

	first := t.words[0].class
	existential := first == filler && t.words[1].class == auxiliary // "There is"
	t.inquires = t.asks && (first == auxiliary || first == question)
	t.states = !t.asks && (first.isNominal() || first == determiner || existential)
}

// readNegation marks the first content word after each negator.
func (t *Text) readNegation() {
	negated := false
	for i := range t.words {
		w := &t.words[i]
		if w.class == negator {
			negated = true
		} else if w.class.isContent() {
			w.negated, negated = negated, false
		}
	}
}

// A word weighs ln(rank + rankOffset), where rank is its place among the vectors, from
// 0. By Zipf's law that is much like its inverse document frequency. The ranks that are
// assumed where none is known were set by judgement.
const (
	rankOffset   = 2     // keeps the commonest word's weight above 0
	unknownRank  = 60000 // a content word that the vectors lack, unless they have more words
	contentRank  = 3000  // a number, or any content word if there are no vectors
	functionRank = 50
)

// lookUp gives a word, whose first token has the given form, its WordNet entries, its
// vectors and its weight.
func (t *Text) lookUp(w *word, form string) {
	token, wordNet := &t.sentence.Tokens[w.first], &t.lexicon.wordNet
	if w.class.isOpen() || w.class == quantifier || w.class == preposition {
		w.entry = wordNet.Lookup(w.key)
	}
	if w.entry == "" && w.class == name {
		w.entry = wordNet.Lookup(wordnet.KeyOf(strings.TrimSuffix(w.lemma, "s")))
	}

	if w.class != number {
		w.vector = t.firstVector(w.lemma, form, token.Form)
	}
	if t.lexicon.poles != nil && w.class.isOpen() {
		w.poles = t.lexicon.polesOf(w)
	}
	if w.class == verb {
		w.action = t.lexicon.actionIndex[w.key]
	}
	w.weight = math.Log(float64(t.rank(w) + rankOffset))

	if w.class == verb && w.form != w.key && token.Tag != "VBZ" {
		w.participle = wordNet.Lookup(w.form)
	}
	if w.participle != "" {
		w.formVector = t.firstVector(form)
	}
}

// firstVector returns the index of the first spelling that has a vector, or none.
func (t *Text) firstVector(spellings ...string) int32 {
	if t.vectors == nil {
		return none
	}
	for _, spelling := range spellings {
		index, ok := t.vectors.Index(spelling)
		if ok {
			return int32(index)
		}
	}
	return none
}

func (t *Text) rank(w *word) int {
	switch {
	case w.vector != none:
		return int(w.vector)
	case !w.class.isContent():
		return functionRank
	case t.vectors == nil || w.class == number:
		return contentRank
	}
	return max(unknownRank, t.vectors.Len())
}

// spell writes out the words, with numbers and function words in their normal forms.
func (t *Text) spell(forms []string) {
	const usualBytes = 6 // in a word and its space

	var b strings.Builder
	b.Grow(usualBytes * len(t.words))
	for i := range t.words {
		w := &t.words[i]
		if i > 0 {
			b.WriteByte(' ')
		}
		if w.form == w.key || w.literal != 0 {
			b.WriteString(w.lemma)
		} else {
			b.WriteString(forms[w.first])
		}
	}
	t.letters = b.String()
}

// sumVectors returns Σ weight·vector over the chosen content words, with each vector
// and the sum at unit length, or nil if none of them has a vector.
func (t *Text) sumVectors(chosen func(i int) bool) []float32 {
	var sum, unit []float32
	for i := range t.words {
		w := &t.words[i]
		if w.vector == none || !w.class.isContent() || !chosen(i) {
			continue
		}
		if sum == nil {
			sum = make([]float32, t.vectors.Dim())
		}
		unit = t.vectors.Unit(unit, int(w.vector))
		sum, weight := sum[:len(unit)], float32(w.weight)
		for k, x := range unit {
			sum[k] += weight * x
		}
	}

	norm := math.Sqrt(dotProduct(sum, sum))
	if norm > 0 {
		scale := float32(1 / norm)
		for k := range sum {
			sum[k] *= scale
		}
	}
	return sum
}

// dotProduct is 0 if either vector is missing.
func dotProduct(a, b []float32) float64 {
	var sum float32
	for k := range min(len(a), len(b)) {
		sum += a[k] * b[k]
	}
	return float64(sum)
}
