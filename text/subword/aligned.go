package subword

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// A span is a range of bytes in the caller's text.
type span struct{ start, end int32 }

// An aligned text remembers where each of its bytes came from. It is valid UTF-8,
// but for the word breaks in it.
type aligned struct {
	bytes   []byte
	origins []span
}

// wordBreak stands between words. It is a byte that UTF-8 never uses.
const wordBreak = 0xff

// load sets a to the caller's text.
func (a *aligned) load(text string) {
	a.reset(len(text))
	if !utf8.ValidString(text) {
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			a.addRune(r, span{int32(at), int32(at + size)})
			at += size
		}
		return
	}

	a.bytes = append(a.bytes, text...)
	origins, end := a.origins[:len(text)], len(text)
	for at := len(text) - 1; at >= 0; at-- {
		if utf8.RuneStart(text[at]) {
			for i := at; i < end; i++ {
				origins[i] = span{int32(at), int32(end)}
			}
			end = at
		}
	}
	a.origins = origins
}

// reset empties a, and makes room for so many bytes.
func (a *aligned) reset(room int) {
	a.bytes, a.origins = slices.Grow(a.bytes[:0], room), slices.Grow(a.origins[:0], room)
}

func (a *aligned) addByte(b byte, origin span) {
	a.bytes, a.origins = append(a.bytes, b), append(a.origins, origin)
}

func (a *aligned) addRune(r rune, origin span) {
	a.bytes = utf8.AppendRune(a.bytes, r)
	a.attribute(origin)
}

func (a *aligned) addBytes(b []byte, origin span) {
	a.bytes = append(a.bytes, b...)
	a.attribute(origin)
}

// attribute gives an origin to the bytes that have none yet.
func (a *aligned) attribute(origin span) {
	for len(a.origins) < len(a.bytes) {
		a.origins = append(a.origins, origin)
	}
}

func (a *aligned) addText(b aligned) {
	a.bytes, a.origins = append(a.bytes, b.bytes...), append(a.origins, b.origins...)
}

func (a *aligned) addBreak() { a.addByte(wordBreak, span{}) }

func (a aligned) slice(from, to int) aligned { return aligned{a.bytes[from:to], a.origins[from:to]} }

// origin returns where a range of bytes came from. The range is not empty.
func (a aligned) origin(from, to int) span { return span{a.origins[from].start, a.origins[to-1].end} }

// piece returns the piece that covers a range of bytes.
func (a aligned) piece(id, from, to int) Piece {
	origin := a.origin(from, to)
	return Piece{ID: id, Start: int(origin.start), End: int(origin.end)}
}

// words yields the stretches between word breaks, except empty ones.
func (a aligned) words(yield func(aligned) bool) {
	for at := 0; at < len(a.bytes); {
		size := bytes.IndexByte(a.bytes[at:], wordBreak)
		if size < 0 {
			size = len(a.bytes) - at
		}
		if size > 0 && !yield(a.slice(at, at+size)) {
			return
		}
		at += size + 1
	}
}

// A rewriter appends a changed copy of src to dst. A normaliser changes characters,
// and a divider adds word breaks.
type rewriter func(dst *aligned, src aligned)

// rewrite applies the rewriters in order, writing to the two buffers in turn.
func rewrite(text aligned, rewriters []rewriter, buffers *[2]aligned) aligned {
	for i, apply := range rewriters {
		dst := &buffers[i%2]
		dst.reset(len(text.bytes))
		apply(dst, text)
		text = *dst
	}
	return text
}
