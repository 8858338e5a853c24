package fact

import "strings"

// A class says what a word is made of.
type class uint8

const (
	nothing   class = iota // beyond either end of the text
	letters                // a word of a language
	figure                 // digits, with the commas, points and colons between them
	mark                   // punctuation, an operator or a currency sign
	emoji                  // a picture with its modifiers, or a face such as :-)
	technical              // a URL, path, identifier or the like
)

// A word is this package's own unit of text, since an annotator may cut "AB-209"
// into three tokens or leave "5kg" as one.
type word struct {
	*entry
	base       *entry // of the lemma
	key        key    // of a content word
	raw, lower string // A contraction's lower is the full word.
	tag, lemma string
	set        *set // of a technical string

	start, end      int
	token, endToken int
	fact            int // the index of the reading that claimed it, plus one

	class  class
	spaced bool // White space comes before it.
	opens  bool // It is the first of a sentence.
}

var noWord = word{entry: unknown, base: unknown, spaced: true, opens: true}

// at returns word i, or a word of class nothing beyond either end.
func (r *reader) at(i int) *word {
	if i < 0 || i >= len(r.words) {
		return &noWord
	}
	return &r.words[i]
}

// lower returns the lower-case form of word i.
func (r *reader) lower(i int) string { return r.at(i).lower }

// touches reports whether word i is s, with no space on either side.
func (r *reader) touches(i int, s string) bool {
	return r.lower(i) == s && !r.at(i).spaced && !r.at(i+1).spaced
}

// past returns the index after word i if that is s, and otherwise i.
func (r *reader) past(i int, s string) int {
	if r.lower(i) == s {
		return i + 1
	}
	return i
}

// pastHyphen returns the index after word i if that joins two words, and otherwise i.
func (r *reader) pastHyphen(i int) int {
	if r.touches(i, "-") {
		return i + 1
	}
	return i
}

// follows returns the index after the given words if they stand at i, or 0.
func (r *reader) follows(i int, words ...string) int {
	for n, s := range words {
		if n > 0 && s != "-" {
			i = r.pastHyphen(i)
		}
		if w := r.at(i); w.lower != s && w.lemma != s {
			return 0
		}
		i++
	}
	return i
}

func (w *word) hasTag(prefix string) bool { return strings.HasPrefix(w.tag, prefix) }

// isCapitalized reports whether the word starts with a capital that the start of a sentence does not explain.
func (w *word) isCapitalized() bool { return !w.opens && isUpper(byteAt(w.raw, 0)) }

// endsClause reports whether the word is punctuation, or beyond the sentence.
func (w *word) endsClause() bool { return w.opens || w.class == mark && w.is(pause) }
