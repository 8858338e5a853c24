package model

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// AppendPlain appends the plain spelling of a token: lower case, composed
// accents, ASCII quotes and dashes, and no Treebank escapes. Two ways of typing
// a token that have one plain spelling are analysed alike.
func AppendPlain(dst []byte, form string) []byte {
	if first := form[0]; first == '-' || first == '`' || first == '\'' {
		if plain := unescape(form); plain != "" {
			return append(dst, plain...)
		}
	}
	start := len(dst)
	for i := range len(form) {
		c := form[i]
		if c >= utf8.RuneSelf {
			return appendPlainUnicode(dst[:start], form)
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		} else if c == '`' {
			c = '\''
		}
		dst = append(dst, c)
	}
	return dst
}

func unescape(form string) string {
	switch form {
	case "``", "''":
		return `"`
	case "-LRB-", "-lrb-":
		return "("
	case "-RRB-", "-rrb-":
		return ")"
	case "-LSB-", "-lsb-":
		return "["
	case "-RSB-", "-rsb-":
		return "]"
	case "-LCB-", "-lcb-":
		return "{"
	case "-RCB-", "-rcb-":
		return "}"
	}
	return ""
}

func appendPlainUnicode(dst []byte, form string) []byte {
	start := len(dst)
	for _, r := range norm.NFC.String(form) {
		switch {
		case r == '’' || r == '‘' || r == '´' || r == '`' || r == 'ʼ' || r == '′' || r == '‚':
			dst = append(dst, '\'')
		case r == '“' || r == '”' || r == '„' || r == '«' || r == '»' || r == '″':
			dst = append(dst, '"')
		case r == '‐' || r == '‑' || r == '–' || r == '−':
			dst = append(dst, '-')
		case r == '—' || r == '―':
			dst = append(dst, "--"...)
		case r == '…':
			dst = append(dst, "..."...)
		case 'ﬀ' <= r && r <= 'ﬆ' || '！' <= r && r <= '～': // ligatures and full-width ASCII
			dst = append(dst, bytes.ToLower([]byte(norm.NFKC.String(string(r))))...)
		case !unicode.Is(unicode.Cf, r):
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
	}
	if len(dst) == start {
		return append(dst, form...)
	}
	return dst
}

// AppendKey appends the key under which the network knows a plain spelling:
// years are all alike, as are other digits, currency signs and emoji.
func AppendKey(dst, plain []byte) []byte {
	if plain[0] >= utf8.RuneSelf {
		switch r, size := utf8.DecodeRune(plain); {
		case size == len(plain) && unicode.Is(unicode.Sc, r):
			return append(dst, '$')
		case r >= '☀' && unicode.Is(unicode.So, r):
			return append(dst, ":)"...)
		}
	}
	start := len(dst)
	for _, c := range plain {
		if '0' <= c && c <= '9' {
			c = '0'
		}
		dst = append(dst, c)
	}
	if string(dst[start:]) == "0000" && "1500" <= string(plain) && string(plain) < "2100" {
		copy(dst[start:], "1999")
	}
	return dst
}

// AffixRows is the size of the table that Affixes indexes.
const AffixRows = 1 << 14

// Affixes hashes a key's last one to four bytes, its first two, and the kinds of character in it.
func Affixes(key []byte) (rows [6]int) {
	var kinds uint32
	for _, c := range key {
		switch {
		case 'a' <= c && c <= 'z' || c >= utf8.RuneSelf:
			kinds |= 1
		case '0' <= c && c <= '9':
			kinds |= 2
		case c == '-':
			kinds |= 4
		case c == '.':
			kinds |= 8
		case c == '@' || c == '/':
			kinds |= 16
		default:
			kinds |= 32
		}
	}
	hash := func(kind uint32, part []byte) int {
		h := (kind + 1) * 0x9e3779b1
		for _, c := range part {
			h = (h ^ h>>15 ^ uint32(c)) * 0x85ebca6b
		}
		return int(h>>16) % AffixRows
	}
	for n := range 4 {
		rows[n] = hash(uint32(n), key[max(len(key)-n-1, 0):])
	}
	rows[4] = hash(4, key[:min(len(key), 2)])
	rows[5] = hash(5, []byte{byte(kinds), byte(min(len(key)/3, 4))})
	return rows
}

// How a token is capitalised.
const (
	caseless = iota
	lowerCase
	titleCase
	upperCase
	mixedCase
	cases
)

// ShapeRows is the size of the table that AppendShapes indexes.
const ShapeRows = cases * 3 * 4

// AppendShapes appends a number for each token of a sentence that tells how it
// is capitalised, whether it is first or last, and how much capitals mean in
// this sentence: there are none, there are some, or nearly every word has one.
func AppendShapes(dst []uint8, forms []string) []uint8 {
	start := len(dst)
	var words, capitalized int
	for _, form := range forms {
		c := caseOf(form)
		if c >= lowerCase {
			words++
		}
		if c >= titleCase {
			capitalized++
		}
		dst = append(dst, c)
	}
	shapes := dst[start:]
	if capitalized > 0 {
		style := uint8(cases)
		if 3*capitalized > 2*words {
			style = 2 * cases
		}
		for i := range shapes {
			shapes[i] += style
		}
	}
	shapes[0] += 3 * cases
	shapes[len(shapes)-1] += 6 * cases
	return dst
}

func caseOf(form string) uint8 {
	if form[0] == '-' && unescape(form) != "" {
		return caseless
	}
	var lower, upper int
	firstUpper := false
	for i, r := range form {
		switch {
		case 'a' <= r && r <= 'z' || r >= utf8.RuneSelf && unicode.IsLower(r):
			lower++
		case 'A' <= r && r <= 'Z' || r >= utf8.RuneSelf && unicode.IsUpper(r):
			upper++
			firstUpper = firstUpper || i == 0
		}
	}
	switch {
	case upper == 0:
		return uint8(min(lower, lowerCase))
	case upper == 1 && firstUpper:
		return titleCase
	case lower == 0:
		return upperCase
	}
	return mixedCase
}
