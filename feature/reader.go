package feature

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/text"
)

// A wordReader turns a sentence's tokens into words.
type wordReader struct {
	lexicon    *lexicon
	tokens     []text.Token
	forms      []string    // of the tokens, in lower case
	facts      []fact.Fact // that do not start before the next token
	words      []word
	afterBreak bool // punctuation has come since the last word
}

// readWords returns the words of some tokens, and each token's lower-case form. There
// is at least one word.
func readWords(l *lexicon, tokens []text.Token, facts []fact.Fact) (words []word, forms []string) {
	r := wordReader{lexicon: l, tokens: tokens, facts: facts, forms: make([]string, len(tokens)), words: make([]word, 0, len(tokens))}
	for i, t := range tokens {
		r.forms[i] = normalize(strings.ToLower(t.Form))
	}

	for i := 0; i < len(tokens); {
		i += r.read(i)
	}

	// Marks count as nouns if they are all that the text says, and so does "Hello".
	if len(r.words) == 0 {
		for i, form := range r.forms {
			r.add(form, noun, i, 1)
		}
	}
	if !slices.ContainsFunc(r.words, func(w word) bool { return w.class != filler && w.class != determiner }) {
		for i := range r.words {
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
// The first reading that fits wins.
func (r *wordReader) read(i int) int {
	taken := r.readLiteral(i)
	if taken > 0 {
		return taken
	}

	form := r.forms[i]
	spelled, isSymbol := r.lexicon.symbols[form]
	switch {
	case isSymbol:
		return r.add(spelled, noun, i, 1)
	case form == "per" && i+1 < len(r.forms) && r.forms[i+1] == "cent":
		return r.add("percent", noun, i, 2)
	case r.isLabel(i):
		return r.add(form, name, i, 1)
	}

	taken = r.readFunctionWord(i)
	if taken > 0 {
		return taken
	}

	if isPunctuation(form) {
		r.afterBreak = r.afterBreak || r.tokens[i].Tag != "HYPH"
		return 1
	}

	taken = r.readNumber(i)
	if taken > 0 {
		return taken
	}
	return r.readByTag(i)
}

// readNumber adds the number, time, date, version or code at token i, if there is one.
func (r *wordReader) readNumber(i int) int {
	form := r.forms[i]
	n, isNumeral := r.numeralAt(i)
	switch {
	case isNumeral:
		r.add(strconv.FormatFloat(n.value, 'g', exactDigits, 64), number, i, n.tokens)
		w := &r.words[len(r.words)-1]
		w.value, w.form = n.value, w.key
		if n.unit != "" {
			r.addUnit(n.unit, i)
		}
		return n.tokens
	case form == "am" && len(r.words) > 0 && r.words[len(r.words)-1].class == number:
		r.addUnit(form, i)
		return 1
	case !strings.ContainsAny(form, digits):
		return 0
	case strings.ContainsFunc(form, unicode.IsLetter):
		return r.add(form, name, i, 1)
	}
	return r.add(form, number, i, 1)
}

// readByTag adds token i as the annotator has it, but for the stops of a short name.
func (r *wordReader) readByTag(i int) int {
	token := &r.tokens[i]
	lemma := normalize(token.Lemma)
	if lemma == "" {
		lemma = r.forms[i]
	}

	c := classOfTag(token.Tag, lemma, token.Relation)
	if token.Tag == "UH" && r.lexicon.greetings != nil && r.isSpokenOf(i) {
		c = noun
	}
	if c == name && strings.Contains(lemma, ".") && len(lemma) <= len("u.s.a.") {
		lemma = strings.ReplaceAll(lemma, ".", "")
	}
	return r.add(lemma, c, i, 1)
}

// isSpokenOf reports whether token i directly follows a verb, as in "say hello".
func (r *wordReader) isSpokenOf(i int) bool {
	return i > 0 && strings.HasPrefix(r.tokens[i-1].Tag, "VB")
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

// addUnit adds the unit of the number at token i, as a noun.
func (r *wordReader) addUnit(unit string, i int) {
	if unit == "am" {
		unit = "a.m."
	}
	spelled, isSymbol := r.lexicon.symbols[unit]
	if isSymbol {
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
		f := r.lexicon.functionWords[key]
		if f.lemma != "" && r.usedAs(f, i, n) {
			found, longest, length = f, key, n
		}
		if !f.continues {
			break
		}
	}
	if length == 0 {
		return 0
	}

	if r.lexicon.isInability[longest] {
		r.add("can", modal, i, length)
	}
	return r.add(found.lemma, found.class, i, length)
}

// usedAs reports whether the n tokens at i are used as the function word f.
func (r *wordReader) usedAs(f functionWord, i, n int) bool {
	const bareAnswer = 2 // tokens in "No."

	token, last := &r.tokens[i], i+n-1
	switch {
	case f.class == filler && slices.Contains(r.lexicon.greetings, f.lemma): // not "say hello"
		return !r.isSpokenOf(i)
	case n > 1: // not "going to Oslo"
		return r.forms[last] != "to" || f.class != modal || r.tokens[last].Tag == "TO"
	case f.class == modal, r.forms[i] == "mine": // not "in May"
		return !strings.HasPrefix(token.Tag, "NN")
	case r.forms[i] == "no": // not "No, thanks" or "No 5"
		return token.Tag != "UH" && token.Tag != "NN" || len(r.tokens) <= bareAnswer || i > 0 && token.Tag == "UH"
	case f.class == pronoun: // not "the US"
		return token.Tag != "NNP" || token.Form != strings.ToUpper(token.Form)
	case f.class == question: // not "the man who left"
		relative := token.Head > 0 && r.tokens[token.Parent()].Relation == "acl:relcl" && i > 0
		return !relative && (token.Tag != "WDT" || token.Relation == "det" || i == 0)
	}
	return true
}

// add adds a word of so many tokens from first, and returns their number.
func (r *wordReader) add(lemma string, c class, first, tokens int) int {
	w := word{
		lemma: lemma, key: wordnet.KeyOf(lemma), parity: letterParity(lemma), class: c, afterBreak: r.afterBreak,
		first: int32(first), last: int32(first + tokens - 1),
		vector: none, formVector: none, head: none, governor: none,
	}
	w.form, w.stem = w.key, w.key
	if c.isOpen() && tokens == 1 {
		w.form, w.stem = wordnet.KeyOf(r.forms[first]), wordnet.KeyOf(stem(lemma))
	}

	switch c {
	case verb:
		w.pos = wordnet.Verb
	case adjective:
		w.pos = wordnet.Adjective
	case adverb, preposition, quantifier:
		w.pos = wordnet.Adverb
	}

	r.words = append(r.words, w)
	r.afterBreak = false
	return tokens
}
