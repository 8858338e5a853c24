package plain

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// maxJSONDepth is far beyond any wrapper. Deeper JSON stays as it is.
	maxJSONDepth = 32
	// maxKeyGrowth bounds the keys that lines repeat, in times the length of the
	// input. One long key over many leaves would otherwise make the output quadratic.
	maxKeyGrowth = 8
)

// flattenJSON rewrites one or more JSON objects or arrays (RFC 8259) as a line
// for each leaf. It has its own parser because encoding/json gives no offsets
// within strings. Unlike the RFC, it allows raw line breaks in strings, which a
// template that was filled without escaping has.
func flattenJSON(input string) (string, edits) {
	check := flattener{rewriter: rewriter{input: input}}
	if !check.document() || !check.hasString {
		return input, nil
	}

	f := flattener{rewriter: rewriter{input: input}, writing: true}
	f.document()
	f.replace(f.leafEnd, len(input), "")
	return f.result()
}

// A flattener walks JSON twice: to check it, and then to write it.
type flattener struct {
	rewriter
	writing bool

	at        int
	keys      [maxJSONDepth]span // by depth, without quotes; empty for an array
	leafEnd   int                // where the last leaf ended
	keyBytes  int                // the length of all the lines' keys
	hasString bool
}

func (f *flattener) document() bool {
	for f.peek() != 0 {
		if !isOneOf(f.peek(), "{[") || !f.value(0) {
			return false
		}
	}
	return f.at == len(f.input)
}

// peek skips white space and a byte-order mark, and returns the next byte.
func (f *flattener) peek() byte {
	const byteOrderMark = "\ufeff"
	if f.at == 0 && strings.HasPrefix(f.input, byteOrderMark) {
		f.at = len(byteOrderMark)
	}
	f.at = skip(f.input, f.at, isSpace)
	return byteAt(f.input, f.at)
}

// take passes c if it comes next.
func (f *flattener) take(c byte) bool {
	if f.peek() != c {
		return false
	}
	f.at++
	return true
}

func (f *flattener) value(depth int) bool {
	first := f.peek()
	start := f.at

	switch first {
	case '{', '[':
		return depth < maxJSONDepth && f.container(depth)
	case '"':
		content, ok := f.quoted()
		if content.start == content.end {
			content = span{start, f.at} // An empty string keeps its quotes.
		}
		return ok && f.leaf(content, depth)
	}

	f.at = skip(f.input, start, func(c byte) bool { return isAlnum(c) || isOneOf(c, "+-.") })
	word := f.input[start:f.at]
	isNumber := strings.Trim(word, "0123456789+-.eE") == "" && isDigit(byteAt(word, len(word)-1))
	return (isNumber || word == "true" || word == "false" || word == "null") && f.leaf(span{start, f.at}, depth)
}

// container walks an object or array. One that is empty or holds only numbers is
// a leaf, since the order of those numbers matters.
func (f *flattener) container(depth int) bool {
	start, isObject := f.at, f.input[f.at] == '{'
	closer := byte(']')
	if isObject {
		closer = '}'
	}

	inner := skip(f.input, start+1, func(c byte) bool {
		return isSpace(c) || !isObject && (isDigit(c) || isOneOf(c, ",.-"))
	})
	if byteAt(f.input, inner) == closer {
		f.at = inner + 1
		return f.leaf(span{start, f.at}, depth)
	}

	f.at++
	f.keys[depth] = span{}
	for {
		if isObject && !f.key(depth) || !f.value(depth+1) {
			return false
		}
		if !f.take(',') {
			return f.take(closer)
		}
	}
}

func (f *flattener) key(depth int) bool {
	if f.peek() != '"' {
		return false
	}
	key, ok := f.quoted()
	f.keys[depth] = key
	return ok && f.take(':')
}

// quoted passes a string and returns what lies between its quotes.
func (f *flattener) quoted() (content span, ok bool) {
	f.hasString = true
	for i := f.at + 1; i < len(f.input); i++ {
		switch f.input[i] {
		case '"':
			content, f.at = span{f.at + 1, i}, i+1
			return content, true
		case '\\':
			_, size := unescape(f.input[i:])
			if size == 0 {
				return span{}, false
			}
			i += size - 1
		}
	}
	return span{}, false
}

// leaf writes a line, and reports whether the keys are still within their bound.
func (f *flattener) leaf(content span, depth int) bool {
	for _, key := range f.keys[:depth] {
		f.keyBytes += key.end - key.start
	}
	if !f.writing {
		return f.keyBytes <= maxKeyGrowth*len(f.input)
	}

	// The line's own key is left in place where it can be, so that it maps to itself.
	lead, keys, own := "", f.keys[:depth], span{}
	if f.leafEnd > 0 {
		lead = blockBreak
	}
	if depth > 0 && keys[depth-1].start > f.leafEnd {
		keys, own = keys[:depth-1], keys[depth-1]
	}
	path := f.path(keys)

	switch {
	case own.start < own.end:
		f.replace(f.leafEnd, own.start, lead+path)
		f.decode(own)
		f.replace(own.end, content.start, ": ")
	case path != "":
		f.replace(f.leafEnd, content.start, lead+strings.TrimSuffix(path, " ")+": ")
	default:
		f.replace(f.leafEnd, content.start, lead)
	}
	f.decode(content)
	f.leafEnd = content.end
	return true
}

// path returns the decoded keys, each followed by a space.
func (f *flattener) path(keys []span) string {
	var path strings.Builder
	for _, key := range keys {
		if key.start < key.end {
			w := rewriter{input: f.input[key.start:key.end]}
			w.decode(span{0, len(w.input)})
			decoded, _ := w.result()
			path.WriteString(decoded)
			path.WriteByte(' ')
		}
	}
	return path.String()
}

// decode replaces the escapes in a span of a checked JSON string.
func (w *rewriter) decode(s span) {
	for i := s.start; i < s.end; i++ {
		if w.input[i] == '\\' {
			r, size := unescape(w.input[i:s.end])
			w.replace(i, i+size, string(r))
			i += size - 1
		}
	}
}

// unescape decodes the escape that starts s. The size is 0 if there is none.
func unescape(s string) (r rune, size int) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	if i := strings.IndexByte(letters, byteAt(s, 1)); i >= 0 {
		return rune(meanings[i]), len(`\n`)
	}

	r, size = codeUnit(s)
	if !utf16.IsSurrogate(r) {
		return r, size
	}
	low, lowSize := codeUnit(s[size:])
	r = utf16.DecodeRune(r, low)
	if r == utf8.RuneError {
		return r, size
	}
	return r, size + lowSize
}

// codeUnit decodes the escape of the form \uXXXX that starts s.
func codeUnit(s string) (r rune, size int) {
	size = len(`\uXXXX`)
	if len(s) < size || !strings.HasPrefix(s, `\u`) {
		return 0, 0
	}
	unit, err := strconv.ParseUint(s[len(`\u`):size], 16, 16)
	if err != nil {
		return 0, 0
	}
	return rune(unit), size
}
