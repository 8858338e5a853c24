package subword

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/rangetable"
)

// The tokenizers library classes characters by Unicode 8, and decomposes them by
// Unicode 9. To it a later character is a plain letter, and so it is here.
var (
	classed    = rangetable.Assigned("8.0.0")
	decomposed = rangetable.Assigned("9.0.0")
)

// isDropped reports whether BERT removes r as a control character or as damage.
func isDropped(r rune) bool {
	if r < utf8.RuneSelf {
		return (r < ' ' || r == unicode.MaxASCII) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(classed, r)
}

// isAccent reports whether r is a mark that takes no space.
func isAccent(r rune) bool {
	switch r { // These have changed class since.
	case 0x1734, 0x1171e:
		return true
	case 0x1885, 0x1886, 0xa9bd, 0x111c9:
		return false
	}
	return unicode.Is(unicode.Mn, r) && unicode.Is(classed, r)
}

// isPunctuation reports whether BERT makes r a word by itself. All of ASCII's symbols count.
func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return '!' <= r && r <= '/' || ':' <= r && r <= '@' || '[' <= r && r <= '`' || '{' <= r && r <= '~'
	}
	wasPunctuation := r == 0x166d || r == 0x111c9
	return wasPunctuation || unicode.IsPunct(r) && unicode.Is(classed, r)
}

// han holds the blocks of ideographs that BERT treats as one word each.
var han = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4dbf, Stride: 1},
		{Lo: 0x4e00, Hi: 0x9fff, Stride: 1},
		{Lo: 0xf900, Hi: 0xfaff, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2a6df, Stride: 1},
		{Lo: 0x2a700, Hi: 0x2b81f, Stride: 1},
		{Lo: 0x2b920, Hi: 0x2ceaf, Stride: 1}, // The block starts at 2B820, but the library's range does not.
		{Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1},
	},
}
