package feature

import (
	"math"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A Text is a sentence made ready for any number of comparisons. It is
// immutable and safe for concurrent use.
type Text struct {
	sentence text.Sentence
	vectors  *wordvec.Vectors

	words       []word
	phrases     []phrase
	letters     string    // the words in lower case, with spaces between
	sum         []float32 // of the content words' weighted vectors, at unit length
	fingerprint wordnet.Key

	breaks                              int // commas, brackets, dashes and the like
	asks, quotes, past, future, passive bool
	inquires, states                    bool // it opens as a question for information does, or as a statement

	results []keptResult // of the extractor's Work
}

// Sentence returns the sentence that t was prepared from.
func (t *Text) Sentence() text.Sentence { return t.sentence }

// Vectors returns the word vectors that t was prepared with, or nil.
func (t *Text) Vectors() *wordvec.Vectors { return t.vectors }

// A phrase is a run of words that WordNet lists, or a verb with a distant particle.
type phrase struct {
	words [maxPhrase]int32 // padded with none
	entry wordnet.Entry
	pos   wordnet.POS
}

const maxPhrase = 3

func newText(s text.Sentence, vectors *wordvec.Vectors) *Text {
	t := &Text{sentence: s, vectors: vectors}
	var forms []string
	t.words, forms = readWords(s.Tokens)
	t.readTokens()
	t.readSyntax()
	t.lookUp(forms)
	t.findPhrases(forms)
	t.spell(forms)
	if vectors != nil {
		t.sum = t.sumVectors(func(int) bool { return true })
	}
	return t
}

// readTokens notes the marks of mood, tense and voice. The fingerprint covers
// all that a feature may depend on.
func (t *Text) readTokens() {
	for _, token := range t.sentence.Tokens {
		t.fingerprint = t.fingerprint.Add(token.Form).Add(token.Lemma).Add(token.Tag).Add(token.Relation)
		t.fingerprint += wordnet.Key(token.Head)<<32 + wordnet.Key(token.Start)
		t.asks = t.asks || strings.HasPrefix(token.Form, "?")
		t.quotes = t.quotes || token.Tag == "``" || token.Tag == "''"
		t.past = t.past || token.Tag == "VBD"
		t.passive = t.passive || token.Relation == "aux:pass"
	}
	if len(t.words) > 1 {
		first := t.words[0].class
		t.inquires = t.asks && (first == auxiliary || first == question)
		t.states = !t.asks && (first.isNominal() || first == determiner || first == filler && t.words[1].class == auxiliary)
	}
	negated := false
	for i := range t.words {
		w := &t.words[i]
		if w.afterBreak {
			t.breaks++
		}
		t.future = t.future || w.class == modal && w.lemma == "will"
		if w.class == negator {
			negated = true
		} else if w.class.isContent() {
			w.negated, negated = negated, false
		}
	}
}

// Weights are ln(rank+2), so these are the ranks assumed where none is known.
const (
	unknownRank  = 60000
	contentRank  = 3000
	functionRank = 50
)

func (t *Text) lookUp(forms []string) {
	for i := range t.words {
		w := &t.words[i]
		if w.class < number || w.class == quantifier || w.class == preposition {
			if w.entry = wordnet.LookupKey(w.key); w.entry == "" && w.class == name {
				w.entry = wordnet.Lookup(strings.TrimSuffix(w.lemma, "s"))
			}
		}
		rank := functionRank
		if w.class.isContent() {
			rank = contentRank
		}
		if t.vectors != nil && w.class != number {
			if w.class.isContent() {
				rank = max(unknownRank, t.vectors.Len())
			}
			for _, spelling := range [...]string{w.lemma, forms[w.first], t.sentence.Tokens[w.first].Form} {
				if index, ok := t.vectors.Index(spelling); ok {
					w.vector, rank = int32(index), index
					break
				}
			}
		}
		w.weight = math.Log(float64(rank + 2))
		if tag := t.sentence.Tokens[w.first].Tag; w.class == verb && w.form != w.key && tag != "VBZ" {
			t.lookUpParticiple(w, forms[w.first])
		}
	}
}

func (t *Text) lookUpParticiple(w *word, form string) {
	if w.participle = wordnet.LookupKey(w.form); w.participle != "" && t.vectors != nil {
		if index, ok := t.vectors.Index(form); ok {
			w.formVector = int32(index)
		}
	}
}

func (t *Text) findPhrases(forms []string) {
	add := func(key wordnet.Key, p phrase) {
		if p.entry = wordnet.LookupKey(key); p.entry != "" {
			t.phrases = append(t.phrases, p)
		}
	}
	for i := range t.words {
		w := &t.words[i]
		key := keyOf(forms[w.first])
		if w.class.isContent() || w.class == auxiliary {
			key = w.key
		}
		p := phrase{words: [maxPhrase]int32{int32(i), none, none}, pos: w.pos}
		for n := 1; n < maxPhrase && i+n < len(t.words) && !t.words[i+n].afterBreak; n++ {
			next := &t.words[i+n]
			p.words[n] = int32(i + n)
			if next.class == noun {
				if w.class == adjective {
					p.pos = wordnet.Noun
				}
				key = key.Add(next.lemma)
			} else {
				key = key.Add(forms[next.first])
			}
			add(key, p)
		}
		if token := t.sentence.Tokens[w.first]; w.head != none && int(w.head) < i-1 && (token.Tag == "RP" || token.Relation == "compound:prt") {
			add(t.words[w.head].key.Add(forms[w.first]), phrase{words: [maxPhrase]int32{w.head, int32(i), none}, pos: wordnet.Verb})
		}
	}
}

func (t *Text) spell(forms []string) {
	var b strings.Builder
	b.Grow(6 * len(t.words))
	for i := range t.words {
		if i > 0 {
			b.WriteByte(' ')
		}
		if w := &t.words[i]; w.form == w.key {
			b.WriteString(w.lemma)
		} else {
			b.WriteString(forms[w.first])
		}
	}
	t.letters = b.String()
}

// sumVectors returns the weighted sum of the chosen content words' vectors, at
// unit length, or nil if there is none.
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
		for k, x := range unit {
			sum[k] += float32(w.weight) * x
		}
	}
	if norm := math.Sqrt(dotProduct(sum, sum)); norm > 0 {
		for k := range sum {
			sum[k] *= float32(1 / norm)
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
