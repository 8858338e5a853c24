package fact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// caseBit turns an ASCII capital into its lower case.
const caseBit = 'a' - 'A'

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// isSpace reports whether c is white space or invisible.
func isSpace(c rune) bool {
	return c <= ' ' || c >= utf8.RuneSelf && (unicode.IsSpace(c) || unicode.Is(unicode.Cf, c))
}

func isBlank(s string) bool { return s == " " || strings.TrimFunc(s, isSpace) == "" }

// byteAt returns s[i], or 0 beyond either end.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// skip returns the first offset from i on whose byte is not in the class.
func skip(s string, i int, class func(byte) bool) int {
	for i < len(s) && class(s[i]) {
		i++
	}
	return i
}

// consistsOf reports whether s is not empty and has only bytes of the class.
func consistsOf(s string, class func(byte) bool) bool { return s != "" && skip(s, 0, class) == len(s) }

func hasDigit(s string) bool { return skip(s, 0, func(c byte) bool { return !isDigit(c) }) < len(s) }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// without returns s less every mark.
func without(s, mark string) string { return strings.ReplaceAll(s, mark, "") }
