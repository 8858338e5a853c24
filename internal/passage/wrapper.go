package passage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/text"
)

// Unwrapped lists the tokens of each text that are not part of a wrapper, and reports
// false if there is no wrapper. A wrapper is any sentence that both texts have, any
// greeting or sign-off, and a label such as "Translate to French:" with which both
// remainders start.
//
// If one text only adds to the other, both keep the shared sentence next to the
// addition, so that it is judged in a little context and not drowned in much. If nothing
// but courtesy differs, both keep the shared sentences.
func Unwrapped(a, b Passage) (keptA, keptB []int, ok bool) {
	restA, restB := a.sentences, b.sentences
	if len(restA) > 1 || len(restB) > 1 {
		restA, restB = unshared(a, b)
	}
	labelled := 0
	if len(restA) == 1 && len(restB) == 1 { // Among several values, the labels tell which is which.
		labelled = labelLength(a.tokens(restA[0]), b.tokens(restB[0]))
	}
	if labelled == 0 && len(restA) == len(a.sentences) && len(restB) == len(b.sentences) {
		return nil, nil, false
	}
	return indexes(restA)[labelled:], indexes(restB)[labelled:], true
}

// unshared returns at least one sentence of each text.
func unshared(a, b Passage) (restA, restB []span) {
	wholeA, wholeB := a, b
	a, b = a.withoutCourtesy(), b.withoutCourtesy()
	inB, inA, _ := shared(a, b, sameSentence)
	restA, restB = a.unmatched(inB), b.unmatched(inA)
	if (len(restA) == 0) != (len(restB) == 0) { // A courtesy may be one text's whole message.
		withB, withA, _ := shared(wholeA, wholeB, sameSentence)
		if x, y := wholeA.unmatched(withB), wholeB.unmatched(withA); len(x) == 1 && len(y) == 1 {
			return x, y
		}
	}
	switch {
	case len(restA) == 0 && len(restB) == 0:
		return a.sentences, b.sentences
	case len(restA) == 0:
		keepContext(inA, inB)
	case len(restB) == 0:
		keepContext(inB, inA)
	}
	return a.unmatched(inB), b.unmatched(inA)
}

// keepContext unmatches the sentence before the longer text's first addition or, if the
// text starts with that, its first shared sentence.
func keepContext(longer, shorter []int) {
	context := slices.Index(longer, -1) - 1
	if context < 0 {
		context = slices.IndexFunc(longer, func(equal int) bool { return equal >= 0 })
	}
	shorter[longer[context]], longer[context] = -1, -1
}

// sameSentence passes over a final full stop or exclamation mark.
func sameSentence(x, y []text.Token) bool {
	trim := func(s []text.Token) []text.Token {
		if last := s[len(s)-1].Form; len(s) > 1 && (last == "." || last == "!") {
			return s[:len(s)-1]
		}
		return s
	}
	x, y = trim(x), trim(y)
	if len(x) != len(y) {
		return false
	}
	for i := range x {
		// Case can be all that tells "Mb" from "MB", so only the first word's is free.
		if x[i].Form != y[i].Form && (i > 0 || !strings.EqualFold(x[i].Form, y[i].Form)) {
			return false
		}
	}
	return true
}

// labelLength returns the number of tokens up to the last colon of the start that x and y
// have in common, provided that a space and a word follow in both.
func labelLength(x, y []text.Token) int {
	length := 0
	for i := 0; i+1 < min(len(x), len(y)) && x[i].Form == y[i].Form; i++ {
		if x[i].Form == ":" && startsText(x[i:]) && startsText(y[i:]) {
			length = i + 1
		}
	}
	return length
}

// startsText reports whether words follow the first token, after a space.
func startsText(tokens []text.Token) bool {
	return tokens[1].Start > tokens[0].End && slices.ContainsFunc(tokens[1:], func(t text.Token) bool {
		return strings.ContainsFunc(t.Form, unicode.IsLetter) && !t.IsPunctuation()
	})
}

// signOffSentences allows for "Thanks. Best regards, Ann."
const signOffSentences = 2

// withoutCourtesy leaves out a greeting at the start and a sign-off at the end, unless there
// is nothing else. Anywhere else such words are part of the message.
func (p Passage) withoutCourtesy() Passage {
	if len(p.sentences) > 1 && isCourtesy(p.tokens(p.sentences[0]), greetingWords) {
		p.sentences = p.sentences[1:]
	}
	for range signOffSentences {
		if last := len(p.sentences) - 1; last > 0 && isCourtesy(p.tokens(p.sentences[last]), signOffWords) {
			p.sentences = p.sentences[:last]
		}
	}
	return p
}

// The words of English greetings and sign-offs, from general knowledge.
var (
	// One of these makes a sentence a courtesy,
	greetingWords = strings.Fields(`hi hello hey dear greetings morning afternoon evening`)
	signOffWords  = strings.Fields(`thanks thank thx ty cheers regards wishes sincerely faithfully`)
	// provided that the others are these, or names.
	courtesyPadding = strings.Fields(`
		good there all everyone team folks guys sir madam support
		you your yours for the help time so very much many a lot in advance again and best kind warm`)
)

// mostCourtesyNames allows for the name of the person greeted, or signing.
const mostCourtesyNames = 2

func isCourtesy(tokens []text.Token, courtesyWords []string) bool {
	courteous, names := false, 0
	for i, token := range tokens {
		word := strings.ToLower(token.Form)
		switch {
		case slices.Contains(courtesyWords, word) && (!isTimeOfDay(word) || i > 0 && strings.EqualFold(tokens[i-1].Form, "good")):
			courteous = true
		case token.IsPunctuation() || slices.Contains(courtesyPadding, word):
		case token.Tag == "NNP" && courteous && names < mostCourtesyNames:
			names++
		default:
			return false
		}
	}
	return courteous
}

// isTimeOfDay tells the words that greet only after "good".
func isTimeOfDay(word string) bool {
	return word == "morning" || word == "afternoon" || word == "evening"
}
