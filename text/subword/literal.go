package subword

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A literal is a string that is one piece wherever it stands: what tokenizer.json
// calls an added token.
type literal struct {
	text []byte
	id   int
	// wholeWord keeps it from matching inside a word.
	wholeWord bool
	// takesLeft and takesRight make it swallow the white space on that side.
	takesLeft, takesRight bool
}

// literals finds the leftmost of its members in a text, and the longest of those.
type literals struct {
	// byFirst lists the members by their first byte, longest first. It is nil if
	// there are none.
	byFirst *[256][]literal
}

func (s *literals) add(l literal) {
	if len(l.text) == 0 {
		return
	}
	if s.byFirst == nil {
		s.byFirst = new([256][]literal)
	}
	list := &s.byFirst[l.text[0]]
	at, _ := slices.BinarySearchFunc(*list, len(l.text), func(m literal, size int) int { return size - len(m.text) })
	*list = slices.Insert(*list, at, l)
}

// around appends the literals in text to dst, and lets between append the pieces of
// each stretch that they leave.
func (s literals) around(dst []Piece, text aligned, between func([]Piece, aligned) []Piece) []Piece {
	done := 0
	for at := 0; s.byFirst != nil && at < len(text.bytes); {
		l := s.match(text.bytes[at:])
		if l == nil {
			at++
			continue
		}
		start, end := at, at+len(l.text)
		at = end
		if l.wholeWord && touchesWord(text.bytes[:start], text.bytes[end:]) {
			continue
		}

		before := text.bytes[done:start]
		if l.takesLeft {
			before = bytes.TrimRightFunc(before, unicode.IsSpace)
		}
		if len(before) > 0 {
			dst = between(dst, text.slice(done, done+len(before)))
		}
		dst = append(dst, text.piece(l.id, start, end))
		if l.takesRight {
			at = len(text.bytes) - len(bytes.TrimLeftFunc(text.bytes[end:], unicode.IsSpace))
		}
		done = at
	}
	if done < len(text.bytes) {
		dst = between(dst, text.slice(done, len(text.bytes)))
	}
	return dst
}

// match returns the longest member that starts text, or nil.
func (s literals) match(text []byte) *literal {
	list := s.byFirst[text[0]]
	for i := range list {
		if bytes.HasPrefix(text, list[i].text) {
			return &list[i]
		}
	}
	return nil
}

// touchesWord reports whether before ends, or after starts, with a part of a word.
func touchesWord(before, after []byte) bool {
	left, _ := utf8.DecodeLastRune(before)
	right, _ := utf8.DecodeRune(after)
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc) }
	return inWord(left) || inWord(right)
}
