package plain

import (
	"sort"
	"strings"
)

// A span is a range of bytes.
type span struct{ start, end int }

// An edit records that a span of a pass's input became a span of its output.
type edit struct{ in, out span }

// edits are in order and do not overlap. The bytes between them were copied.
type edits []edit

// source maps a range of the output back to the input.
func (e edits) source(start, end int) (int, int) {
	from := e.sourceOf(start).start
	if end <= start {
		return from, from
	}
	return from, e.sourceOf(end - 1).end
}

// sourceOf returns the span of the input that gave one byte of the output.
func (e edits) sourceOf(at int) span {
	after := sort.Search(len(e), func(i int) bool { return e[i].out.start > at })
	if after == 0 {
		return span{at, at + 1}
	}

	last := e[after-1]
	if at < last.out.end {
		return last.in
	}
	at += last.in.end - last.out.end
	return span{at, at + 1}
}

// A rewriter copies its input with replacements. It allocates nothing until one
// of them changes something.
type rewriter struct {
	input  string
	copied int // bytes of input that output accounts for
	output []byte
	edits  edits
}

// replace puts with in the place of input[start:end]. Calls go from left to right.
func (w *rewriter) replace(start, end int, with string) {
	if w.input[start:end] == with {
		return
	}
	if w.output == nil {
		w.output = make([]byte, 0, len(w.input)+len(with))
	}

	w.output = append(w.output, w.input[w.copied:start]...)
	w.edits = append(w.edits, edit{span{start, end}, span{len(w.output), len(w.output) + len(with)}})
	w.output = append(w.output, with...)
	w.copied = end
}

// result returns the output and the edits that made it.
func (w *rewriter) result() (string, edits) {
	if w.edits == nil {
		return w.input, nil
	}
	return string(append(w.output, w.input[w.copied:]...)), w.edits
}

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

// runEnd returns the end of the run of equal bytes that starts at i.
func runEnd(s string, i int) int {
	return skip(s, i, func(c byte) bool { return c == s[i] })
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isIndent(c byte) bool { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return isIndent(c) || c == '\n' || c == '\r' }

// isGap reports whether c, which came from byteAt, is white space or an end of the text.
func isGap(c byte) bool { return c == 0 || isSpace(c) }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
