package passage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// DifferInTyping reports whether two texts differ at most as hasty typing makes them: in
// the first capital, in "i" for "I", in capitals throughout, or in the closing mark. Case
// that may mean something, as in "-R" or "Turkey", is a difference, and so is a question
// against a statement.
func DifferInTyping(a, b text.Sentence) bool {
	x, closingX := cutClosing(a.Tokens)
	y, closingY := cutClosing(b.Tokens)
	if !slices.EqualFunc(x, y, func(s, t text.Token) bool { return strings.EqualFold(s.Form, t.Form) }) {
		return false
	}
	if closingX != "" && closingY != "" && strings.Contains(closingX, "?") != strings.Contains(closingY, "?") {
		return false
	}
	if isHeadline(x) || isHeadline(y) {
		return true
	}

	for i := range x {
		s, t := x[i].Form, y[i].Form
		_, initial := utf8.DecodeRuneInString(s)
		opens := i == 0 && len(x) > 1 && len(s) > initial && isWord(s) && strings.HasSuffix(t, s[initial:])
		isPronounI := strings.EqualFold(s, "I") && (x[i].Tag == "PRP" || y[i].Tag == "PRP")
		if s != t && !opens && !isPronounI {
			return false
		}
	}
	return true
}

// cutClosing takes off the stops, question marks and exclamation marks after a last word.
// After anything else, as in "5!" or "cd ..", they may be symbols.
func cutClosing(tokens []text.Token) (rest []text.Token, closing string) {
	end := len(tokens)
	for end > 0 && strings.Trim(tokens[end-1].Form, ".?!") == "" {
		end--
		closing += tokens[end].Form
	}
	if end == 0 || end == len(tokens) {
		return tokens, ""
	}

	last := tokens[end-1]
	isLetter := utf8.RuneCountInString(last.Form) == 1 && last.Tag != "PRP" // "n!"
	if !isWord(last.Form) || isLetter || last.End != tokens[end].Start {
		return tokens, ""
	}
	return tokens[:end], closing
}

// minHeadlineWords keeps a name or an abbreviation from passing for a headline.
const minHeadlineWords = 3

// isHeadline reports whether the tokens are all words, and none starts in lower case.
func isHeadline(tokens []text.Token) bool {
	return len(tokens) >= minHeadlineWords && !slices.ContainsFunc(tokens, func(t text.Token) bool {
		first, _ := utf8.DecodeRuneInString(t.Form)
		return unicode.IsLower(first) || !isWord(t.Form) && t.Form != ","
	})
}

func isWord(form string) bool {
	return !strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
}
