package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SentenceLength returns how many of the tokens, at least one, make up the first sentence.
func SentenceLength(input string, tokens []Span) int {
	quoted, hasWord := false, false
	for i := 0; i < len(tokens)-1; i++ {
		t := tokens[i]
		if tokens[i+1].Start-t.End > 1 && isParagraphBreak(input[t.End:tokens[i+1].Start]) {
			return i + 1
		}
		form := input[t.Start:t.End]
		quoted = quoted != (form == `"`)
		hasWord = hasWord || startsWord(form)
		if last := form[len(form)-1]; !hasWord || last != '.' && last != '?' && last != '!' && form != "。" {
			continue
		}
		end := i + 1
		for ; end < len(tokens) && closes(input, tokens[end-1], tokens[end], quoted); end++ {
			quoted = quoted != (input[tokens[end].Start] == '"')
		}
		if end == len(tokens)-1 && !startsWord(input[tokens[end].Start:]) {
			return len(tokens) // a lone mark is no sentence
		}
		if end == len(tokens) || isParagraphBreak(input[tokens[end-1].End:tokens[end].Start]) ||
			endsSentence(input, tokens[:end], i, input[tokens[end].Start:]) {
			return end
		}
		i = end - 1
	}
	return len(tokens)
}

func isParagraphBreak(gap string) bool {
	return strings.Count(gap, "\n") > 1 || strings.Contains(gap, "\u2029")
}

// closes reports whether t, after a sentence's last mark, still belongs to that sentence.
func closes(input string, previous, t Span, quoted bool) bool {
	switch form := input[t.Start:t.End]; form {
	case ")", "]", "}", "”", "’", "»", "''", "-RRB-", "-rrb-", "-RSB-", "-rsb-", ".", "?", "!", ":)", ":(", ";)", ":-)":
		return true
	case `"`, "'":
		return previous.End == t.Start || !startsWord(input[t.End:]) && (quoted || t.End == len(input))
	}
	return false
}

// endsSentence reports whether tokens[stop], which only closing marks follow, ends a sentence before rest.
func endsSentence(input string, tokens []Span, stop int, rest string) bool {
	form := input[tokens[stop].Start:tokens[stop].End]
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case next == ',' || next == ';' || next == ':':
		return false
	case startsWord(form):
		word := form[:len(form)-1]
		return !titles.has(word) && !strings.EqualFold(word, "e.g") && !strings.EqualFold(word, "i.e") && opensSentence(rest)
	case strings.HasSuffix(form, "..") || strings.HasPrefix(input[tokens[stop].Start:], ". . ."):
		return opensSentence(rest) && next != 'I'
	case form == "." && stop == 1 && isDigit(input[tokens[0].Start]):
		return false // the number of a list item
	case form == "." && tokens[len(tokens)-1].End == len(input)-len(rest):
		return unicode.IsUpper(next) && !isUpper(byteAt(rest, 1)) // a space was forgotten
	case unicode.IsLower(next):
		// "Why?" he asked. Yahoo! said so.
		return stop == len(tokens)-1 && (form != "!" || !isUpper(input[tokens[stop-1].Start]))
	}
	return true
}

// opensSentence reports whether s starts with a word that is capitalised only at the start of a sentence.
func opensSentence(s string) bool {
	const longest = 12
	n := runLength(s[:min(len(s), longest)])
	return isUpper(s[0]) && openers.has(s[:n]) && byteAt(s, n) != '.'
}
