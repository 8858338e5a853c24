package subword

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A bertNormalizer does those of BERT's four steps that are switched on, in this order.
type bertNormalizer struct {
	clean        bool // drop control characters, and make all white space a plain space
	spaceHan     bool // put spaces around each ideograph
	stripAccents bool // decompose, and drop the marks that take no space
	lowercase    bool
}

func (n bertNormalizer) rewrite(dst *aligned, src aligned) {
	for at := 0; at < len(src.bytes); {
		at += n.addPrintable(dst, src.slice(at, len(src.bytes)))
		if at == len(src.bytes) {
			break
		}
		r, size := utf8.DecodeRune(src.bytes[at:])
		char, origin := src.bytes[at:at+size], src.origins[at]
		at += size

		switch {
		case n.clean && isDropped(r):
		case n.clean && unicode.IsSpace(r):
			dst.addByte(' ', origin)
		case n.spaceHan && unicode.Is(han, r):
			dst.addByte(' ', origin)
			n.addLetter(dst, r, char, origin)
			dst.addByte(' ', origin)
		default:
			n.addLetter(dst, r, char, origin)
		}
	}
}

// addPrintable takes the run of printable ASCII that starts src, which is most of an
// English text, and returns its length.
func (n bertNormalizer) addPrintable(dst *aligned, src aligned) int {
	size := 0
	for size < len(src.bytes) && ' ' <= src.bytes[size] && src.bytes[size] <= '~' {
		size++
	}
	dst.addText(src.slice(0, size))

	added := dst.bytes[len(dst.bytes)-size:]
	for i, b := range added {
		if n.lowercase && 'A' <= b && b <= 'Z' {
			added[i] = b + 'a' - 'A'
		}
	}
	return size
}

// addLetter does the last two steps for r, whose bytes are char. It decomposes each
// character by itself, so the few marks that survive keep the order in which they came.
func (n bertNormalizer) addLetter(dst *aligned, r rune, char []byte, origin span) {
	if n.stripAccents && unicode.Is(decomposed, r) {
		// Only Hangul is decomposed by rule, and not by the table.
		if parts := norm.NFD.Properties(char).Decomposition(); parts != nil {
			char = parts
		} else if unicode.Is(unicode.Hangul, r) {
			char = norm.NFD.Bytes(char)
		}
	}
	for _, part := range string(char) {
		switch {
		case n.stripAccents && isAccent(part):
		case !n.lowercase:
			dst.addRune(part, origin)
		case part == 'İ': // The one letter whose lower case is two characters.
			dst.addBytes([]byte("i\u0307"), origin)
		default:
			dst.addRune(unicode.ToLower(part), origin)
		}
	}
}

// inForm returns the normaliser to one of Unicode's normal forms.
func inForm(form norm.Form) rewriter {
	return func(dst *aligned, src aligned) {
		for at := 0; at < len(src.bytes); {
			end := at + max(form.NextBoundary(src.bytes[at:], true), 1)
			segment := src.slice(at, end)
			if form.IsNormal(segment.bytes) {
				dst.addText(segment)
			} else {
				dst.addBytes(form.Bytes(segment.bytes), src.origin(at, end))
			}
			at = end
		}
	}
}

// trim returns the normaliser that removes white space from the chosen ends.
func trim(left, right bool) rewriter {
	return func(dst *aligned, src aligned) {
		if left {
			kept := len(bytes.TrimLeftFunc(src.bytes, unicode.IsSpace))
			src = src.slice(len(src.bytes)-kept, len(src.bytes))
		}
		if right {
			src = src.slice(0, len(bytes.TrimRightFunc(src.bytes, unicode.IsSpace)))
		}
		dst.addText(src)
	}
}

// replace returns the normaliser that puts content in place of each match of the
// pattern. It ignores empty matches.
func replace(pattern *regexp.Regexp, content []byte) rewriter {
	return func(dst *aligned, src aligned) {
		done := 0
		for _, match := range pattern.FindAllIndex(src.bytes, -1) {
			if start, end := match[0], match[1]; start < end {
				dst.addText(src.slice(done, start))
				dst.addBytes(content, src.origin(start, end))
				done = end
			}
		}
		dst.addText(src.slice(done, len(src.bytes)))
	}
}
