package feature

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/text"
)

// A word is the unit of alignment: a token, or the several that make a number or
// a function phrase, in a normal form. Punctuation makes no word.
type word struct {
	lemma           string
	entry           wordnet.Entry
	participle      wordnet.Entry // of its form as an adjective, such as "broken"
	key, form, stem wordnet.Key
	role            wordnet.Key // the part it plays, or 0
	value           float64     // of a number
	weight          float64     // higher for a rarer word
	first, last     int32       // tokens
	vector          int32       // or none
	formVector      int32       // of the participle
	head            int32       // a word, or none
	governor        int32       // the word to which it plays its role, or none
	class           class
	pos             wordnet.POS
	negated         bool // it is the first content word after a negator
	core            bool // it is a root, or a root's subject or object
	afterBreak      bool // a comma, bracket, dash or the like comes before it
}

// none stands for a missing index.
const none = -1

// A wordReader turns a sentence's tokens into words.
type wordReader struct {
	tokens []text.Token
	forms  []string // lower case
	words  []word
	broken bool
}

func readWords(tokens []text.Token) (words []word, forms []string) {
	r := wordReader{tokens: tokens, forms: make([]string, len(tokens)), words: make([]word, 0, len(tokens))}
	for i, t := range tokens {
		r.forms[i] = normalize(strings.ToLower(t.Form))
	}
	for i := 0; i < len(tokens); {
		i += r.read(i)
	}
	if len(r.words) == 0 { // marks are all that the text says
		for i, form := range r.forms {
			r.add(form, noun, i, 1)
		}
	}
	if !slices.ContainsFunc(r.words, func(w word) bool { return w.class != filler && w.class != determiner }) {
		for i := range r.words { // "Hello" is all that the text says
			r.words[i].class = noun
		}
	}
	return r.words, r.forms
}

// normalize gives one spelling to apostrophes and to accented letters.
func normalize(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.ReplaceAll(s, "’", "'"))
		}
	}
	return s
}

// read adds the words that start at token i, and returns how many tokens they took.
func (r *wordReader) read(i int) int {
	token, form := r.tokens[i], r.forms[i]
	if spelled, ok := symbols[form]; ok {
		return r.add(spelled, noun, i, 1)
	}
	if form == "per" && i+1 < len(r.forms) && r.forms[i+1] == "cent" {
		return r.add("percent", noun, i, 2)
	}
	if r.isLabel(i) {
		return r.add(form, name, i, 1)
	}
	if n := r.readFunctionWord(i); n > 0 {
		return n
	}
	if isPunctuation(form) {
		r.broken = r.broken || token.Tag != "HYPH"
		return 1
	}
	if n, ok := readNumeral(r.tokens, r.forms, i); ok {
		r.add(strconv.FormatFloat(n.value, 'g', exactDigits, 64), number, i, n.tokens)
		w := &r.words[len(r.words)-1]
		w.value, w.form = n.value, w.key
		if n.unit != "" {
			r.addUnit(n.unit, i)
		}
		return n.tokens
	}
	if form == "am" && len(r.words) > 0 && r.words[len(r.words)-1].class == number {
		r.addUnit(form, i)
		return 1
	}
	if strings.ContainsAny(form, "0123456789") { // a date, a version or a code
		if strings.ContainsFunc(form, unicode.IsLetter) {
			return r.add(form, name, i, 1)
		}
		return r.add(form, number, i, 1)
	}
	lemma := normalize(token.Lemma)
	if lemma == "" {
		lemma = form
	}
	c := classOfTag(token.Tag, lemma, token.Relation)
	if c == name && strings.Contains(lemma, ".") && len(lemma) <= len("u.s.a.") {
		lemma = strings.ReplaceAll(lemma, ".", "")
	}
	return r.add(lemma, c, i, 1)
}

// isLabel reports whether token i is the "A" of "vitamin A", and not an article.
func (r *wordReader) isLabel(i int) bool {
	if r.tokens[i].Form != "A" || i == 0 || isPunctuation(r.forms[i-1]) {
		return false
	}
	return i+1 == len(r.forms) || isPunctuation(r.forms[i+1]) || r.tokens[i+1].Form == r.forms[i+1]
}

// isPunctuation goes by the characters, since a tagger may take an emoji or a
// word of another script for a mark.
func isPunctuation(form string) bool {
	return !strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsPunct(r) && r != '`' })
}

func (r *wordReader) addUnit(unit string, i int) {
	if unit == "am" {
		unit = "a.m."
	}
	if spelled, ok := symbols[unit]; ok {
		unit = spelled
	}
	r.add(unit, noun, i, 1)
	w := &r.words[len(r.words)-1]
	w.form = w.key
}

// readFunctionWord adds the longest closed-class phrase at token i, if there is one.
func (r *wordReader) readFunctionWord(i int) int {
	var key, longest wordnet.Key
	var found functionWord
	length := 0
	for n := 1; i+n <= len(r.forms); n++ {
		key = key.Add(r.forms[i+n-1])
		f := functionWords[key]
		if f.lemma != "" && r.fits(f, i, n) {
			found, longest, length = f, key, n
		}
		if !f.continues {
			break
		}
	}
	if length == 0 {
		return 0
	}
	if inabilities[longest] {
		r.add("can", modal, i, length)
	}
	return r.add(found.lemma, found.class, i, length)
}

// fits reports whether the n tokens at i are used as the function word f, and
// not as in "the US", "in May", "going to Oslo" or "No, thanks".
func (r *wordReader) fits(f functionWord, i, n int) bool {
	token, last := r.tokens[i], i+n-1
	switch {
	case n > 1:
		return r.forms[last] != "to" || f.class != modal || r.tokens[last].Tag == "TO"
	case f.class == modal, r.forms[i] == "mine":
		return !strings.HasPrefix(token.Tag, "NN")
	case r.forms[i] == "no":
		return token.Tag != "UH" && token.Tag != "NN" || len(r.tokens) <= 2 || i > 0 && token.Tag == "UH"
	case f.class == pronoun:
		return token.Tag != "NNP" || token.Form != strings.ToUpper(token.Form)
	case f.class == question:
		relative := token.Head > 0 && r.tokens[token.Parent()].Relation == "acl:relcl" && i > 0
		return !relative && (token.Tag != "WDT" || token.Relation == "det" || i == 0)
	}
	return true
}

func (r *wordReader) add(lemma string, c class, first, tokens int) int {
	w := word{
		lemma: lemma, key: keyOf(lemma), class: c, afterBreak: r.broken,
		first: int32(first), last: int32(first + tokens - 1), vector: none, formVector: none, head: none, governor: none,
	}
	w.form, w.stem = w.key, w.key
	if c < number && tokens == 1 {
		w.form, w.stem = keyOf(r.forms[first]), keyOf(stem(lemma))
	}
	switch c {
	case verb:
		w.pos = wordnet.Verb
	case adjective:
		w.pos = wordnet.Adjective
	case adverb, preposition, quantifier:
		w.pos = wordnet.Adverb
	}
	r.words, r.broken = append(r.words, w), false
	return tokens
}

// stem strips an inflection that the lemma kept, as it does when a word of a
// headline is taken for a name. Derivation is left to WordNet, so "university"
// and "universe" stay apart.
func stem(lemma string) string {
	const shortest = 4
	for _, suffix := range [...]string{"ing", "ed", "es", "s", "e"} {
		if s, ok := strings.CutSuffix(lemma, suffix); ok && len(s) >= shortest {
			return s
		}
	}
	return lemma
}
