package plain

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxEntityLength is the length of "&CounterClockwiseContourIntegral;", the longest in HTML.
const maxEntityLength = 33

// A tag is an opening or closing tag of a known element.
type tag struct {
	*element
	mark       int
	closing    bool
	attributes string
	partner    int // the index of the tag that closes or opens it, or -1
	outer      int // the index of the unclosed tag of the same element before it, or -1
}

type htmlState struct {
	tags        []tag
	unclosed    [maxElements]int32 // by element, the index of its last unclosed tag plus one
	codeDepth   int                // the number of open code elements
	uncommented bool               // No end of a comment is left in the text.
}

// angle reads a tag, a comment, or an address between angle brackets.
func (s *scanner) angle(at int) int {
	if strings.HasPrefix(s.input[at:], "<!--") {
		return s.comment(at)
	}

	// A tag never holds "<" here, even in quotes, which bounds the search.
	quoted := false
	closer := skip(s.input, at+1, func(c byte) bool {
		quoted = quoted != (c == '"')
		return c != '<' && (quoted || c != '>')
	})
	if byteAt(s.input, closer) != '>' {
		return at + 1
	}
	inner, end := s.input[at+1:closer], closer+1

	const doctype = "!doctype "
	switch {
	case isAddress(inner):
		s.put(at, at+1, " ")
		return s.put(closer, end, "")
	case len(inner) > len(doctype) && strings.EqualFold(inner[:len(doctype)], doctype) && !isMentioned(s.input, span{at, end}):
		return s.put(at, end, "")
	}

	name, closing := strings.CutPrefix(inner, "/")
	nameEnd := skip(name, 0, isAlnum)
	e, attributes := elements[name[:nameEnd]], strings.TrimSuffix(name[nameEnd:], "/")
	if e == nil || attributes != "" && !isSpace(attributes[0]) {
		return at + 1
	}
	s.addTag(tag{element: e, mark: s.propose(at, end), closing: closing, attributes: attributes, partner: -1})
	return end
}

// isAddress reports whether s is a URL or an e-mail address.
func isAddress(s string) bool {
	_, host, isMail := strings.Cut(s, "@")
	isURL := strings.HasPrefix(s, "http://") || strings.HasPrefix(s, "https://")
	return (isURL || isMail && isAlnum(s[0]) && strings.Contains(host, ".")) && !strings.ContainsAny(s, " \t\r\n")
}

func (s *scanner) comment(at int) int {
	length := -1
	if !s.uncommented {
		length = strings.Index(s.input[at:], "-->")
	}
	if length < 0 {
		s.uncommented = true
		return at + 1
	}

	end := at + length + len("-->")
	if isMentioned(s.input, span{at, end}) {
		return end
	}
	return s.put(at, end, "")
}

// addTag records a tag, and pairs a closing tag with the last unclosed one of its element.
func (s *scanner) addTag(t tag) {
	index, last := len(s.tags), int(s.unclosed[t.index])-1
	depth := 0
	switch {
	case t.role >= lineBreak:
	case !t.closing:
		t.outer, s.unclosed[t.index], depth = last, int32(index+1), 1
	case last >= 0:
		t.partner, s.tags[last].partner = last, index
		s.unclosed[t.index], depth = int32(s.tags[last].outer+1), -1
	}

	if t.role == code || t.role == hidden || t.name == "pre" {
		s.codeDepth += depth
	}
	s.tags = append(s.tags, t)
}

// settleTags decides which tags are markup, now that their partners are known.
func (s *scanner) settleTags() {
	enclosedUntil := 0 // the tags before this index lie within an element that is markup
	for i, t := range s.tags {
		enclosed := i < enclosedUntil
		switch {
		case t.partner < 0:
			s.settleLoneTag(t, enclosed)
		case t.closing, !enclosed && s.isMentionedPair(t, s.tags[t.partner]):
		default:
			s.settlePair(t, s.tags[t.partner], enclosed)
			enclosedUntil = max(enclosedUntil, t.partner)
		}
	}
}

// isMentionedPair recognises "what does <b></b> do", "between <b> and </b>" and "the <b>x</b> tag".
func (s *scanner) isMentionedPair(opener, closer tag) bool {
	first, last := s.marks[opener.mark].span, s.marks[closer.mark].span
	content, rest := s.input[first.end:last.start], s.input[last.end:]
	isEmpty := slices.Contains([]string{"", " ", "...", " and ", " or ", " with ", " vs "}, content)
	isNamed := strings.HasPrefix(rest, " tag") || strings.HasPrefix(rest, " element")
	return (isEmpty || isNamed) && isMentioned(s.input, span{first.start, last.end})
}

func (s *scanner) settlePair(opener, closer tag, enclosed bool) {
	first, last := s.marks[opener.mark].span, s.marks[closer.mark].span
	content := s.input[first.end:last.start]

	var before, after string
	switch opener.role {
	case block:
		before, after = blockBreak, blockBreak
	case cell:
		before, after = " ", " "
	case anchor:
		after = targetSuffix(content, attribute(opener.attributes, "href"))
	case struck:
		before, after = "~~", "~~"
	case quotation:
		before, after = `"`, `"`
	case superscript:
		before, after = raised(content)
	case subscript:
		before = lowered(byteAt(s.input, first.start-1), content)
	case hidden:
		if enclosed {
			s.marks[opener.mark].end = last.end
			s.activate(opener.mark, " ")
		}
		return
	}
	s.activate(opener.mark, before)
	s.activate(closer.mark, after)
}

// settleLoneTag removes a tag with no partner only on good evidence, since
// "a<b and c>d", "Vec<U>" and "cat <title>" are not HTML.
func (s *scanner) settleLoneTag(t tag, enclosed bool) {
	at := s.marks[t.mark].span
	hasValues := strings.Contains(t.attributes, `="`) || strings.Contains(t.attributes, `='`)
	isBare := strings.TrimSpace(t.attributes) == ""
	if !hasValues && !isBare || isMentioned(s.input, at) && (!enclosed || t.role < lineBreak) && (t.role != image || isBare) {
		return
	}

	// HTML lets these go unclosed. A capital P after a name is a type parameter.
	needsNoPartner := t.role == cell || t.name == "li" || t.name == "tr" ||
		t.name == "p" && (s.input[at.start+1] != 'P' || !isAlnum(byteAt(s.input, at.start-1)))
	isMarkup := hasValues || t.closing || needsNoPartner

	switch {
	case t.role == lineBreak:
		s.activate(t.mark, "\n")
	case t.role == rule, t.role == block && isMarkup:
		s.activate(t.mark, blockBreak)
	case t.role == image && hasValues:
		alt := attribute(t.attributes, "alt")
		s.activate(t.mark, " "+alt+targetSuffix(alt, attribute(t.attributes, "src"))+" ")
	case t.role == cell, t.role == metadata && hasValues && enclosed:
		s.activate(t.mark, " ")
	case t.role == inline && isMarkup:
		s.activate(t.mark, "")
	}
}

// attribute returns the value of the named attribute, or "".
func attribute(attributes, name string) string {
	for rest := attributes; ; {
		key, value, found := strings.Cut(rest, "=")
		if !found {
			return ""
		}

		value = strings.TrimLeft(value, " ")
		delimiter := " "
		if isOneOf(byteAt(value, 0), `"'`) {
			delimiter, value = value[:1], value[1:]
		}
		value, rest, _ = strings.Cut(value, delimiter)

		key = strings.TrimRight(key, " ")
		if strings.EqualFold(key[strings.LastIndexAny(key, " \t\r\n")+1:], name) {
			return strings.TrimSpace(value)
		}
	}
}

// entity decodes a character reference. It must end in a semicolon, which the
// "&copy=1" of a URL does not.
func (s *scanner) entity(at int) int {
	window := s.input[:min(at+maxEntityLength, len(s.input))]
	end := skip(window, at+1, func(c byte) bool { return isAlnum(c) || c == '#' }) + 1
	if byteAt(window, end-1) != ';' || end-at < len("&lt;") {
		return at + 1
	}

	// An unknown name comes back whole, or with only its start decoded.
	decoded := html.UnescapeString(s.input[at:end])
	if len(decoded) > 1 && strings.HasSuffix(decoded, ";") {
		return at + 1
	}

	// Nothing would be left of "what does &nbsp; do".
	r, _ := utf8.DecodeRuneInString(decoded)
	if (unicode.IsSpace(r) || isInvisible(r)) && len(s.tags) == 0 && isMentioned(s.input, span{at, end}) {
		return end
	}
	return s.put(at, end, decoded)
}
