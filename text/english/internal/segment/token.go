// Package segment splits English text into tokens and sentences, by the
// conventions of the UD English EWT treebank. It reads each byte a bounded
// number of times.
package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Span is a token's byte offsets.
type Span struct{ Start, End int }

// Tokens appends the tokens of a UTF-8 text to dst. It stops early once dst
// holds more than limit.
func Tokens(dst []Span, input string, limit int) []Span {
	for at := 0; at < len(input) && len(dst) <= limit; {
		if input[at] == ' ' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(input[at:])
		switch {
		case isBlank(r):
		case isWordRune(r):
			size = addressLength(input[at:])
			if size == 0 && isDigit(input[at]) {
				size = numberLength(input[at:])
			}
			if size == 0 {
				size = wordLength(input[at:])
				dst = appendWord(dst, input, Span{at, at + size})
			} else {
				dst = append(dst, Span{at, at + size})
			}
		default:
			attached := len(dst) > 0 && dst[len(dst)-1].End == at && strings.IndexByte("([<", input[at-1]) < 0
			size = markLength(input[at:], attached)
			dst = append(dst, Span{at, at + size})
		}
		at += size
	}
	return dst
}

// isBlank reports whether r is white space, or is invisible and belongs to no word.
func isBlank(r rune) bool {
	return r <= ' ' || r >= 0x7f && (unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r))
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || isDigit(byte(r))
	}
	return r != 'ʼ' && (unicode.IsLetter(r) || unicode.IsNumber(r))
}

// byteAt returns s[i], or 0 past the end.
func byteAt(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func startsWord(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return isWordRune(r)
}

// runLength returns the length of the letters and digits that start s, with their accents and soft hyphens.
func runLength(s string) int {
	n := 0
	for n < len(s) {
		if c := s[n]; c < utf8.RuneSelf {
			if !isLetter(c) && !isDigit(c) {
				break
			}
			n++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		if !isWordRune(r) && (n == 0 || !unicode.IsMark(r) && r != '\u00ad' && r != '\u200c' && r != '\u200d') {
			break
		}
		n += size
	}
	return n
}

func digitsLength(s string) int {
	n := 0
	for isDigit(byteAt(s, n)) {
		n++
	}
	return n
}

// apostropheLength returns the length of the apostrophe that starts s, or 0.
func apostropheLength(s string) int {
	switch r, size := utf8.DecodeRuneInString(s); r {
	case '\'', '’', '‘', '`', '´', 'ʼ':
		return size
	}
	return 0
}

// addressLength returns the length of the URL or e-mail address that starts s, or 0.
func addressLength(s string) int {
	const longestUser = 64
	n := 0
	for n < min(len(s), longestUser) && (isLetter(s[n]) || isDigit(s[n]) || s[n] == '.' || s[n] == '_' || s[n] == '-' || s[n] == '+' || s[n] == '%') {
		n++
	}
	switch {
	case byteAt(s, n) == '@' && startsWord(s[n+1:]):
		n++
		for {
			n += runLength(s[n:])
			if c := byteAt(s, n); c != '.' && c != '-' && c != '_' || !startsWord(s[n+1:]) {
				return n
			}
			n++
		}
	case strings.HasPrefix(s[n:], "://") && n == runLength(s[:n]),
		n > 4 && s[3] == '.' && strings.EqualFold(s[:3], "www"),
		byteAt(s, n) == '/' && n > 4 && s[n-4] == '.' && domains.has(s[n-3:n]):
		return urlLength(s)
	}
	return 0
}

// urlLength returns the length of a URL, less the punctuation of the sentence around it.
func urlLength(s string) int {
	end, depth := 0, 0
	for i, r := range s {
		if isBlank(r) || strings.ContainsRune(`<>"“”]`, r) || r == ')' && depth == 0 {
			break
		}
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if !strings.ContainsRune(".,;:!?'’…(", r) {
			end = i + utf8.RuneLen(r)
		}
	}
	return end
}

// numberLength returns the length of the number, time, date or telephone number
// that starts s, or 0 if the digits are part of a word such as "3D".
func numberLength(s string) int {
	n := digitsLength(s)
	if dashed := dashedLength(s); dashed > 0 {
		return dashed
	}
	for {
		c := byteAt(s, n)
		if c != '.' && c != ',' && c != ':' && c != '/' {
			break
		}
		digits := digitsLength(s[n+1:])
		// Indian figures have groups of two: 1,00,000.
		if digits == 0 || c == ',' && digits != 3 && (digits != 2 || byteAt(s, n+3) != ',') {
			break
		}
		n += 1 + digits
	}
	if a := apostropheLength(s[n:]); a > 0 && s[n-1] == '0' && byteAt(s, n+a) == 's' && !startsWord(s[n+a+1:]) {
		return n + a + 1 // the 80's
	}
	suffix := s[n : n+runLength(s[n:])]
	switch {
	case suffix == "" && byteAt(s, n) == '.' && extensions.has(s[n+1:n+1+runLength(s[n+1:])]):
		return n + 1 + runLength(s[n+1:])
	case suffix == "" && byteAt(s, n) != '_', units.has(suffix), len(suffix) > 3 && !strings.ContainsAny(suffix, "0123456789"):
		return n
	case n > digitsLength(s):
		return n + len(suffix)
	}
	return 0
}

// dashedLength returns the length of a date or telephone number written with dashes, or 0.
func dashedLength(s string) int {
	first := digitsLength(s)
	n, groups := first, 1
	for byteAt(s, n) == '-' && isDigit(byteAt(s, n+1)) {
		n += 1 + digitsLength(s[n+1:])
		groups++
	}
	if groups > 2 || groups == 2 && (first == 3 || first == 5) && n == first+5 && !strings.HasSuffix(s[:n], "00") {
		return n
	}
	return 0
}

// markLength returns the length of the token that starts s with a punctuation
// mark or symbol. It is attached if no space or opening bracket comes before it.
func markLength(s string, attached bool) int {
	c, next := s[0], byteAt(s, 1)
	if a := apostropheLength(s); a > 0 {
		n := runLength(s[a:])
		word := s[a : a+n]
		switch {
		case n == 0 && strings.HasPrefix(s[a:], s[:a]):
			return 2 * a
		case (clitics.has(word) || elisions.has(word)) && apostropheLength(s[a+n:]) == 0 && byteAt(s, a+n) != '-',
			!attached && digitsLength(word) == 2 && (n == 2 || word[2:] == "s") && apostropheLength(s[a+n:]) == 0:
			return a + n
		}
		return a
	}
	if c == '-' && byteAt(s, 4) == '-' && brackets.has(s[1:4]) {
		return 5
	}
	if c == ':' || c == ';' || c == '=' || c == '^' || c == '<' {
		for _, face := range emoticons {
			if strings.HasPrefix(s, face) && !startsWord(s[len(face):]) {
				return len(face)
			}
		}
	}
	switch {
	case !attached && (c == '.' || c == '-' || c == '+') && isDigit(next):
		return 1 + numberLength(s[1:])
	case !attached && (c == '@' && startsWord(s[1:]) || c == '#' && isLetter(next)):
		return 1 + wordLength(s[1:])
	case !attached && c == '.' && isDotted(s[1:1+runLength(s[1:])]):
		return 1 + runLength(s[1:])
	case c == '.' || c == '!' || c == '?':
		return len(s) - len(strings.TrimLeft(s, ".!?"))
	case strings.IndexByte("-*=_+<>~#$/", c) >= 0:
		return len(s) - len(strings.TrimLeft(s, s[:1]))
	}
	return symbolLength(s)
}

// symbolLength returns the length of one symbol with its modifiers, so that an emoji or a flag stays whole.
func symbolLength(s string) int {
	const joiner = '\u200d'
	isFlagHalf := func(r rune) bool { return '\U0001F1E6' <= r && r <= '\U0001F1FF' }
	previous, first := utf8.DecodeRuneInString(s)
	for i, r := range s[first:] {
		isSkinTone := '\U0001F3FB' <= r && r <= '\U0001F3FF'
		if r < utf8.RuneSelf || !unicode.IsMark(r) && !isSkinTone && r != joiner &&
			(previous != joiner || !unicode.IsSymbol(r)) && (i > 0 || !isFlagHalf(previous) || !isFlagHalf(r)) {
			return first + i
		}
		previous = r
	}
	return len(s)
}
