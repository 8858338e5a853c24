package subword

import (
	"unicode"
	"unicode/utf8"
)

// divideAtSpaces makes a word break of each white space.
func divideAtSpaces(dst *aligned, src aligned) { divide(dst, src, false) }

// divideBERT also makes a word of each punctuation mark.
func divideBERT(dst *aligned, src aligned) { divide(dst, src, true) }

func divide(dst *aligned, src aligned, atPunctuation bool) {
	done := 0
	for at := 0; at < len(src.bytes); {
		r, size := utf8.DecodeRune(src.bytes[at:])
		isSpace := unicode.IsSpace(r)
		if isSpace || atPunctuation && isPunctuation(r) {
			dst.addText(src.slice(done, at))
			dst.addBreak()
			if !isSpace {
				dst.addText(src.slice(at, at+size))
				dst.addBreak()
			}
			done = at + size
		}
		at += size
	}
	dst.addText(src.slice(done, len(src.bytes)))
}

// A metaspace writes each space as a visible mark, which is how SentencePiece's
// pieces show that they start a word.
type metaspace struct {
	mark rune
	// markFirst puts a mark before the start of the text, and markLater before each
	// later stretch, such as one that follows a literal.
	markFirst, markLater bool
	// divides starts a new word at each mark.
	divides bool
}

func (m metaspace) rewrite(dst *aligned, src aligned) {
	for word := range src.words {
		start := word.origins[0].start
		needsMark := m.markLater || m.markFirst && start == 0
		for at := 0; at < len(word.bytes); {
			r, size := utf8.DecodeRune(word.bytes[at:])
			origin := word.origins[at]
			at += size

			switch {
			case r == ' ':
				// The mark has no width, and stands where the next character starts.
				place := origin.end
				if at < len(word.bytes) {
					place = word.origins[at].start
				}
				m.addMark(dst, span{place, place})
			case r == m.mark:
				m.addMark(dst, origin)
			case needsMark:
				m.addMark(dst, span{start, start})
				fallthrough
			default:
				dst.addRune(r, origin)
			}
			needsMark = false
		}
		dst.addBreak()
	}
}

func (m metaspace) addMark(dst *aligned, origin span) {
	if m.divides {
		dst.addBreak()
	}
	dst.addRune(m.mark, origin)
}
