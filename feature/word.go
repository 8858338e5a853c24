package feature

import (
	"strings"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// A word is the unit of alignment: a token, or the several that make a number or
// a function phrase, in a normal form. Punctuation makes no word.
type word struct {
	lemma           string
	entry           wordnet.Entry
	participle      wordnet.Entry // of its form as an adjective, such as "broken"
	key, form, stem wordnet.Key   // hashes of its lemma, its lower-case form and its stem
	role            wordnet.Key   // the part it plays, or 0
	poles           []int         // see indexPoles
	action          int           // see indexActions
	value           float64       // of a number
	weight          float64       // higher for a rarer word
	first, last     int32         // tokens
	vector          int32         // or none
	formVector      int32         // of the participle
	head            int32         // a word, or none
	governor        int32         // the word to which it plays its role, or none
	parity          uint32        // of the lemma: see letterParity
	class           class
	literal         fact.Kind // if it was read as a fact
	pos             wordnet.POS
	negated         bool // it is the first content word after a negator
	core            bool // it is a root, or a root's subject or object
	afterBreak      bool // a comma, bracket, dash or the like comes before it
}

// none stands for a missing index.
const none = -1

// same reports whether two words have one lemma or one form.
func same(a, b *word) bool { return a.key == b.key || a.form == b.form }

// minStem is the fewest bytes in a stem, set by judgement: "sing" is not "s" and "ing".
const minStem = 4

// stem strips an inflection that the lemma kept, as it does when a word of a
// headline is taken for a name. Derivation is left to WordNet, so "university"
// and "universe" stay apart.
func stem(lemma string) string {
	for _, suffix := range [...]string{"ing", "ed", "es", "s", "e"} {
		s, ok := strings.CutSuffix(lemma, suffix)
		if ok && len(s) >= minStem {
			return s
		}
	}
	return lemma
}
