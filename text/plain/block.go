package plain

import "strings"

// This file reads Markdown's blocks, after CommonMark 0.31.

const (
	maxHeadingLevel = 6
	minRuleLength   = 3 // of a rule, a heading's underline or a fence
	// maxItemDigits keeps a year at the start of a wrapped line from opening a list.
	maxItemDigits = 2
)

type blockState struct {
	inHeading bool
	unfenced  bool // No closing fence is left in the text.
}

// lineStart reads the markers that open the line at start, and returns where its text begins.
func (s *scanner) lineStart(start int) int {
	at := skip(s.input, start, isIndent)
	line, _, _ := strings.Cut(s.input[at:], "\n")
	line = strings.TrimRight(line, " \t\r")

	switch {
	case line == "":
		s.endParagraph()
		return at
	case isRule(line):
		s.endParagraph()
		return s.put(at, at+len(line), blockBreak)
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		return s.fence(at, line)
	}

	// "> 5" is a comparison, not a quotation.
	quoted := len(line) - len(strings.TrimLeft(line, "> "))
	if quoted > 0 && line[0] == '>' && !strings.HasPrefix(line, ">>>") && (quoted == len(line) || line[quoted-1] == ' ' && !isDigit(line[quoted])) {
		at, line = s.put(at, at+quoted, ""), line[quoted:]
	}
	return s.item(at, line)
}

// isRule reports whether a line is a rule, a heading's underline, or the line under a table's head.
func isRule(line string) bool {
	for _, set := range [...]string{"-|: ", "=", "* ", "_ "} {
		if strings.Trim(line, set) == "" && strings.Count(line, set[:1]) >= minRuleLength {
			return true
		}
	}
	return false
}

// fence removes the fences of a code block and passes its code untouched.
func (s *scanner) fence(at int, line string) int {
	marker := line[:minRuleLength]
	if s.unfenced || strings.ContainsAny(strings.TrimLeft(line, line[:1]), "`~") {
		return at
	}

	code := at + len(line)
	for from := code; ; {
		found := strings.Index(s.input[from:], marker)
		if found < 0 {
			s.unfenced = true
			return at
		}

		start := from + found
		from = runEnd(s.input, start)
		if next := byteAt(s.input, skip(s.input, from, isIndent)); isGap(next) {
			s.endParagraph()
			s.put(at, code, blockBreak)
			return s.put(start, from, blockBreak)
		}
	}
}

// item reads the marker of a heading, list item or table row.
func (s *scanner) item(at int, line string) int {
	marker, rest, spaced := strings.Cut(line, " ")
	if !spaced || marker == "" {
		return at
	}
	digits := skip(marker, 0, isDigit)
	isAlone := at == 0 && skip(s.input, len(line), isSpace) == len(s.input)

	switch {
	case len(marker) <= maxHeadingLevel && strings.Trim(marker, "#") == "":
		if isAlone && isLower(rest[0]) {
			return at // "# of users", "## in macros"
		}
		s.inHeading = true
		s.endParagraph()
		return s.put(at, at+len(marker), blockBreak)

	case marker == "-" || marker == "*" || marker == "•" || marker == "◦" || marker == "▪":
		if isAlone && marker == "-" && isDigit(rest[0]) || isAlone && marker == "*" && isLower(rest[0]) {
			return at // "- 5 degrees", "* in a pattern"
		}
		s.endParagraph()
		return s.put(at, at+len(marker), blockBreak)

	case marker == "+" || marker == "|" || 0 < digits && digits <= maxItemDigits && (marker[digits:] == "." || marker[digits:] == ")"):
		// These stay: a number may be referred to, and a plus may mark an added line.
		if at > 0 && !strings.HasSuffix(s.input[:at], blockBreak) {
			s.endParagraph()
			s.put(at, at, blockBreak)
		}
	}
	return at
}

// lineEnd closes a heading.
func (s *scanner) lineEnd(at int) {
	if s.inHeading {
		s.inHeading = false
		s.endParagraph()
		s.put(at, at, blockBreak)
	}
}

// hashes reads the marks that close a heading, or that open another on the same
// line, as they do in a form whose line breaks were lost.
func (s *scanner) hashes(at int) int {
	end := runEnd(s.input, at)
	if byteAt(s.input, at-1) != ' ' || end-at > maxHeadingLevel || !isGap(byteAt(s.input, end)) {
		return end
	}

	next := byteAt(s.input, skip(s.input, end, isIndent))
	closes := s.inHeading && isGap(next)
	opens := end-at > 1 && (s.inHeading || isUpper(next) && isOneOf(byteAt(s.input, at-2), ".?!:"))
	if closes || opens {
		s.inHeading = true
		s.put(at, end, blockBreak)
	}
	return end
}
