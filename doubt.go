package paraphrase

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/text"
)

// A doubt is the range into which Input.DoubtForeign squeezes a probability. The zero
// value leaves it alone.
type doubt struct{ low, high float64 }

// In a language that the model cannot read, any word may be a negation, so only texts with
// the same words can reach even odds.
var (
	sameOrderDoubt  = doubt{0.6, 0.75}
	sameWordsDoubt  = doubt{0.25, 0.75}
	otherWordsDoubt = doubt{0.25, 0.49}
)

func (d doubt) apply(probability float64) float64 {
	if d == (doubt{}) {
		return probability
	}
	return d.low + (d.high-d.low)*probability
}

func doubtOf(p text.Pair) doubt {
	a, b := foldedWords(p.A), foldedWords(p.B)
	if slices.Equal(a, b) {
		return sameOrderDoubt
	}
	slices.Sort(a)
	slices.Sort(b)
	if slices.Equal(a, b) {
		return sameWordsDoubt
	}
	return otherWordsDoubt
}

// foldedWords returns the words in lower case and without Latin accents.
func foldedWords(s text.Sentence) []string {
	const firstAccent, lastAccent = '\u0300', '\u036f'
	folded := strings.Map(func(r rune) rune {
		if firstAccent <= r && r <= lastAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s.String()))
	return strings.FieldsFunc(folded, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
}
