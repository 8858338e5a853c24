package plain

import (
	"slices"
	"strings"
)

// This file reads Markdown's inline marks. It is stricter than CommonMark, which
// finds emphasis in "2*3*4" and "__init__".

// maxRun is the longest run of stars, underscores or ticks that is a mark.
const maxRun = 3

// stressedWords are the words that double underscores stress rather than make
// into a name such as __init__: English negators, modals and intensifiers.
var stressedWords = strings.Fields("not no never always must only very really cannot don't important warning before after bold")

// globCues come before a pattern for file names.
var globCues = []string{"pattern ", "glob ", "match ", "matches ", "matching ", "named ", "-name ", " rm ", " ls "}

// An opening is the index of a mark that waits for its partner, plus one. Zero means none.
type opening int

type inlineState struct {
	stars, underscores [maxRun + 1]opening // by length
	link               opening
}

// endParagraph forgets the marks that were not closed.
func (s *scanner) endParagraph() { s.inlineState = inlineState{} }

// emphasis reads a run of stars or underscores.
func (s *scanner) emphasis(at int) int {
	end := runEnd(s.input, at)
	if end-at > maxRun || s.codeDepth > 0 {
		return end
	}
	waiting := &s.stars
	if s.input[at] == '_' {
		waiting = &s.underscores
	}

	length := end - at
	if closesEmphasis(s.input, span{at, end}) {
		if length == maxRun && waiting[maxRun] == 0 && waiting[1] != 0 && waiting[2] != 0 {
			// The run closes two at once, as in "**very *good***".
			s.activate(int(waiting[1]-1), "")
			waiting[1], length = 0, 2
		}
		if open := int(waiting[length] - 1); open >= 0 {
			waiting[length] = 0
			first := s.marks[open].span
			if run := s.input[at:end]; run == "__" && isDunder(s.input[first.end:at]) || run == "*" && isGlob(s.input, span{first.start, end}) {
				return end
			}
			s.activate(open, "")
			return s.put(at, end, "")
		}
	}

	if opensEmphasis(s.input, span{at, end}) {
		waiting[end-at] = opening(s.propose(at, end) + 1)
	}
	return end
}

// opensEmphasis reports whether a run stands at the start of a word.
func opensEmphasis(input string, run span) bool {
	before, after := byteAt(input, run.start-1), byteAt(input, run.end)
	isBold := input[run.start:run.end] == "**"
	return (isGap(before) || before >= 0x80 || isOneOf(before, `(["'>*_~|`)) &&
		(isAlnum(after) || after >= 0x80 || isOneOf(after, "\"'`*_~$<[(") || isBold && isOneOf(after, "-+#@"))
}

// closesEmphasis reports whether a run stands at the end of a word.
func closesEmphasis(input string, run span) bool {
	before, after := byteAt(input, run.start-1), byteAt(input, run.end)
	switch {
	case isGap(before) || isOneOf(before, `([\/`):
		return false
	case input[run.start:run.end] == "**" && before == ':':
		return true // "**Note:**text"
	case after == '.':
		return !isAlnum(byteAt(input, run.end+1)) // not "*test*.go"
	case input[run.start] == '*' && before == '.' && byteAt(input, run.start-2) == '*':
		return false // "*.*"
	}
	return isGap(after) || after >= 0x80 || isOneOf(after, `,;:!?)]"'<*_~|-&`)
}

// isDunder reports whether a word between double underscores is a name in a program.
func isDunder(word string) bool {
	isName := skip(word, 0, func(c byte) bool { return isAlnum(c) || c == '_' }) == len(word)
	isTitle := isUpper(byteAt(word, 0)) && isLower(byteAt(word, 1))
	return isName && !isTitle && !slices.ContainsFunc(stressedWords, func(w string) bool { return strings.EqualFold(w, word) })
}

// isGlob reports whether a word between stars is a pattern for file names.
func isGlob(input string, at span) bool {
	before, word, after := input[:at.start], input[at.start:at.end], input[at.end:]
	isQuoted := isOneOf(byteAt(after, 0), `"'`) && strings.HasSuffix(before, after[:1])
	isCued := slices.ContainsFunc(globCues, func(cue string) bool { return strings.HasSuffix(before, cue) })
	return !strings.Contains(word, " ") && (isQuoted || isCued)
}

// ticks removes the ticks around code, and passes the code untouched. The code
// ends at the next tick, so that a tick used as an apostrophe or as an opening
// quote pairs with nothing.
func (s *scanner) ticks(at int) int {
	end := runEnd(s.input, at)
	length := end - at
	if length > maxRun || isAlnum(byteAt(s.input, at-1)) {
		return end
	}

	closer := skip(s.input, end, func(c byte) bool { return c != '`' && c != '\n' })
	code := s.input[end:closer]
	if quote := strings.Index(code, "''"); length == 2 && quote >= 0 {
		// These are the quotes of TeX and of treebanks.
		s.put(at, end, `"`)
		return s.put(end+quote, end+quote+len("''"), `"`)
	}

	if byteAt(s.input, closer) != '`' || runEnd(s.input, closer)-closer != length || strings.TrimSpace(code) == "" ||
		strings.HasSuffix(code, " ") != strings.HasPrefix(code, " ") {
		return end
	}
	s.put(at, end, "")
	return s.put(closer, closer+length, "")
}

// openLink reads the bracket that may open a link or image, which "a[i](x)" does not.
func (s *scanner) openLink(at int) int {
	start := at
	if byteAt(s.input, at-1) == '!' && !isAlnum(byteAt(s.input, at-2)) {
		start--
	}
	if before := byteAt(s.input, start-1); !isAlnum(before) && before != ']' {
		s.link = opening(s.propose(start, at+1) + 1)
	}
	return at + 1
}

// closeLink reads `](target)` or `](target "title")`.
func (s *scanner) closeLink(at int) int {
	open := int(s.link - 1)
	s.link = 0
	if open < 0 || byteAt(s.input, at+1) != '(' {
		return at + 1
	}

	start, depth := at+len("]("), 0
	end := skip(s.input, start, func(c byte) bool {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth >= 0 && !isSpace(c) && c != '['
	})
	target := strings.Trim(s.input[start:end], "<>")
	if strings.HasPrefix(s.input[end:], ` "`) {
		end = skip(s.input, end+len(` "`), func(c byte) bool { return c != '"' && c != '[' }) + 1
	}
	if byteAt(s.input, end) != ')' || !strings.ContainsAny(target, "/.#:") {
		return at + 1
	}

	s.activate(open, "")
	suffix := targetSuffix(s.input[s.marks[open].end:at], target)
	if suffix != " ("+s.input[start:end]+")" {
		return s.put(at, end+1, suffix)
	}
	s.put(at, at+1, " ") // The target stays in place, and so maps to itself.
	return end + 1
}

// backslash removes the escape from an underscore within a name. Other escapes
// stay, since `\*` and `*` differ in a pattern, and so does that of `C:\app\_old`.
func (s *scanner) backslash(at int) int {
	start := at
	for isAlnum(byteAt(s.input, start-1)) {
		start--
	}
	if start < at && byteAt(s.input, start-1) != '\\' && byteAt(s.input, at+1) == '_' && isAlnum(byteAt(s.input, at+2)) {
		s.put(at, at+1, "")
	}
	return at + 1
}
