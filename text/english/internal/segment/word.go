package segment

import (
	"strings"
	"unicode/utf8"
)

// wordLength returns the length of the word that starts s, with any clitics and an abbreviation's full stop.
func wordLength(s string) int {
	n := runLength(s)
	for part := s[:n]; n < len(s) && s[n] != ' '; {
		joint := max(apostropheLength(s[n:]), 1)
		next := s[n+joint:]
		if s[n] >= utf8.RuneSelf && joint == 1 {
			break
		}
		next = next[:runLength(next)]
		if next == "" || !joins(part, s[n:n+joint], next) {
			break
		}
		n, part = n+joint+len(next), next
	}
	switch rest := s[n:]; {
	case rest == "" || rest[0] == ' ':
	case rest[0] == '.' && (byteAt(rest, 1) != '.' || byteAt(rest, 2) != '.') && isAbbreviation(s[:n], rest[1:]):
		n++
	case n == 1 && s[0]|0x20 == 'c' && strings.HasPrefix(rest, "++"):
		n += 2
	case n == 1 && (rest[0] == '#' || rest[0] == '/' && s[0] == 'w') && !startsWord(rest[1:]):
		n++
	}
	return n
}

// joins reports whether two runs of letters and digits, with a mark between them, are one word.
func joins(before, mark, after string) bool {
	switch mark {
	case "_":
		return true
	case "-":
		return prefixes.has(before)
	case "&":
		return len(before) <= 3 && len(after) <= 2 // AT&T
	case "/":
		return len(before) == 1 && (len(after) == 1 || before == "w" && after == "out")
	case ".":
		return len(after) == 1 && (len(before) <= 2 || !openers.has(after)) || domains.has(after) || extensions.has(after) ||
			isDigit(after[0]) && isDigit(before[len(before)-1])
	}
	return apostropheLength(mark) > 0
}

// isDotted reports whether a full stop before a word is part of its name, as in ".NET" and ".pdf".
func isDotted(word string) bool {
	return domains.has(word) || extensions.has(word) || len(word) > 1 && isUpper(word[0]) && word == strings.ToUpper(word)
}

// isAbbreviation reports whether the full stop after a word belongs to it. The rest of the text follows the stop.
func isAbbreviation(word, rest string) bool {
	n := len(word)
	if n > 2 && word[n-2] == '.' && isLetter(word[n-1]) || titles.has(word) || abbreviations.has(word) {
		return true
	}
	next := strings.TrimLeft(rest, " ")
	switch {
	case next == "":
		return false
	case n == 1 && isLetter(word[0]):
		return word != "I" && word != "i" && word != "u" && startsWord(next) && !opensSentence(next)
	case next[0] == ',':
		return n <= 6 && isLetter(word[0]) && len(next) == len(rest)
	}
	return doubtful.has(word) && (isDigit(next[0]) || isUpper(word[0]) && isLetter(next[0]) && !isUpper(next[0]) && !strings.EqualFold(word, "no"))
}

// appendWord appends a word, split into its parts if it is a contraction.
func appendWord(dst []Span, input string, word Span) []Span {
	const mostClitics = 2 // shouldn't've
	var cuts [mostClitics + 1]int
	n, end := 0, word.End
	for ; n < mostClitics; n++ {
		size := cliticLength(input[word.Start:end])
		if size == 0 {
			break
		}
		end -= size
		cuts[n] = end
	}
	if size := fusedLength(input[word.Start:end]); size > 0 {
		cuts[n] = end - size
		n++
	}
	for n--; n >= 0; n-- {
		dst = append(dst, Span{word.Start, cuts[n]})
		word.Start = cuts[n]
	}
	return append(dst, word)
}

// cliticLength returns the length of the "n't", "'s" or the like that ends a longer word, or 0.
func cliticLength(word string) int {
	stem := len(word)
	for stem > 0 && len(word)-stem < 2 && isLetter(word[stem-1]) {
		stem--
	}
	if stem == 0 || isLetter(word[stem-1]) {
		return 0
	}
	_, size := utf8.DecodeLastRuneInString(word[:stem])
	ending, at := word[stem:], stem-size
	switch {
	case apostropheLength(word[at:]) == 0:
	case clitics.has(ending):
		return len(word) - at
	case strings.EqualFold(ending, "t") && at > 1 && word[at-1]|0x20 == 'n':
		return len(word) - at + 1
	}
	return 0
}

// fusedLength returns the length of the second word in a contraction that has no apostrophe, or 0.
func fusedLength(word string) int {
	var lower [8]byte
	if len(word) > len(lower) || word == "IM" {
		return 0
	}
	for i := range len(word) {
		lower[i] = word[i] | 0x20
	}
	switch string(lower[:len(word)]) {
	case "cannot":
		return 3
	case "dont", "doesnt", "didnt", "cant", "wont", "isnt", "arent", "wasnt", "werent", "hasnt", "havent", "hadnt",
		"couldnt", "wouldnt", "shouldnt", "mustnt", "aint", "gonna", "wanna", "gotta", "outta",
		"ive", "youre", "youve", "youll", "theyre", "theyve", "theyll", "weve":
		return 2
	case "im", "hes", "shes", "thats", "whats", "theres", "heres", "whos", "wheres":
		return 1
	}
	return 0
}
