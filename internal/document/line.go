package document

import (
	"regexp"
	"strings"
)

// This file classifies lines, after CommonMark 0.31 and GitHub's tables.

type lineKind uint8

const (
	proseLine lineKind = iota
	headingLine
	rowLine
	codeLine
)

// A line is a line that says something, without the space around it.
type line struct {
	kind          lineKind
	text          string
	number, start int
	indent        int // in columns
	// parted is true if the line cannot continue the one before.
	parted bool
	// marker is the length of the bullet, clause number or heading mark that starts text.
	marker int
}

const (
	tabWidth   = 4
	codeIndent = 4 // the columns that make a block code
	leastRule  = 3 // the characters of the shortest rule or fence
	// linesPerSentence turns the limit on sentences into one on lines, so that a document of
	// tiny lines is refused before it takes much memory.
	linesPerSentence = 10
)

var (
	headingMark  = regexp.MustCompile(`^#{1,6}` + gapPattern)
	tableRule    = regexp.MustCompile(`^\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?$`)
	linkTarget   = regexp.MustCompile(`^\[[^\]^]+\]:[ \t]+\S+(?:[ \t]+".*")?$`)
	programSigns = regexp.MustCompile(`[={}$|\\]|\w\(| --?[a-z]|[a-z]_[a-z]`)
)

// A lineReader holds what one line leaves open for the next.
type lineReader struct {
	lines   []line
	blocks  int // the lines that are parted
	parted  bool
	quoted  bool
	inTable bool
	// fence opened the current block of code, after fenceIndent bytes.
	fence       string
	fenceIndent int
}

// readLines returns the lines of a document, which end in LF, CRLF or CR.
func readLines(document string, limit int) ([]line, error) {
	r := lineReader{parted: true}
	for start, number := 0, 1; start < len(document); number++ {
		end := len(document)
		if length := strings.IndexAny(document[start:], "\r\n"); length >= 0 {
			end = start + length
		}
		r.read(document[start:end], number, start)
		if r.blocks > limit || len(r.lines)/linesPerSentence > limit {
			return nil, ErrTooMany
		}

		start = end + 1
		if strings.HasPrefix(document[end:], "\r\n") {
			start++
		}
	}
	findIndentedCode(r.lines)
	return r.lines, nil
}

func (r *lineReader) read(raw string, number, start int) {
	wasQuoted := r.quoted
	unquoted := r.unquote(raw)
	from, to := trim(unquoted, 0, len(unquoted))
	start += len(raw) - len(unquoted)
	l := line{text: unquoted[from:to], number: number, start: start + from, indent: columns(unquoted[:from])}
	l.parted = r.parted || r.quoted && !wasQuoted

	r.parted = true
	switch fence := fenceOf(l.text); {
	case l.text == "":
		r.inTable = false
		return
	case r.fence != "" && fence == l.text && strings.HasPrefix(fence, r.fence):
		r.fence = ""
		return
	case r.fence != "":
		from = min(from, r.fenceIndent) // Any further indentation is part of the code.
		l.kind, l.text, l.start = codeLine, unquoted[from:to], start+from
	case fence != "" && (l.parted || l.text[0] == '`' || fence != l.text): // Otherwise tildes underline a title.
		r.fence, r.fenceIndent = fence, from
		return
	case strings.Contains(l.text, "|") && tableRule.MatchString(l.text):
		if !l.parted {
			r.lines[len(r.lines)-1].kind = rowLine
		}
		r.inTable = true
		return
	case isRule(l.text):
		return
	case l.text[0] == '#' && headingMark.MatchString(l.text):
		l.kind, l.marker = headingLine, len(headingMark.FindString(l.text))
		if bare := strings.TrimRight(l.text, "#"); strings.HasSuffix(bare, " ") && HasWord(bare) { // closing marks
			l.text = strings.TrimRight(bare, " \t")
		}
	case r.inTable && strings.Contains(l.text, "|"), len(l.text) > 1 && l.text[0] == '|' && strings.HasSuffix(l.text, "|"):
		l.kind = rowLine
	case l.parted && l.text[0] == '[' && linkTarget.MatchString(l.text):
		l.kind = codeLine
	default:
		r.parted = false
	}
	if l.parted {
		r.blocks++
	}
	r.lines = append(r.lines, l)
}

// unquote removes the marks of a block quotation. "> 5" is a comparison, unless the line
// before it was quoted too or the number opens a list.
func (r *lineReader) unquote(raw string) string {
	if r.fence != "" && !r.quoted {
		return raw
	}
	rest := strings.TrimLeft(raw, "> \t\ufeff")
	marks := raw[:len(raw)-len(rest)]
	last := strings.LastIndexByte(marks, '>')
	r.quoted = last >= 0 && (rest == "" || last+1 < len(marks) && (r.quoted || !isDigit(rest[0]) || r.parted && markerOf(rest).length > 0))
	if !r.quoted {
		return raw
	}
	return strings.TrimPrefix(raw[last+1:], " ")
}

func columns(space string) int {
	return strings.Count(space, " ") + tabWidth*strings.Count(space, "\t")
}

// fenceOf returns the backticks or tildes with which a line opens or closes a block of code.
func fenceOf(text string) string {
	if text == "" || text[0] != '`' && text[0] != '~' {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if len(text)-len(info) < leastRule || strings.ContainsAny(info, "`~") {
		return ""
	}
	return text[:len(text)-len(info)]
}

// isRule reports whether a line is a rule or a heading's underline.
func isRule(text string) bool {
	mark := text[:1]
	return strings.ContainsAny(mark, "-=*_~") && strings.Trim(text, mark+" \t") == "" && strings.Count(text, mark) >= leastRule
}

// findIndentedCode marks the indented paragraphs that look like a program. Markdown takes
// every indented paragraph for code, but contracts and letters indent their prose.
func findIndentedCode(lines []line) {
	for paragraph := range runs(lines, func(l line) bool { return l.parted }) {
		isCode, hasSigns := true, false
		for _, l := range paragraph {
			isCode = isCode && l.kind == proseLine && l.indent >= codeIndent && !endsSentence(l.text) && markerOf(l.text).length == 0
			hasSigns = isCode && (hasSigns || programSigns.MatchString(l.text))
		}
		for i := 0; hasSigns && i < len(paragraph); i++ {
			paragraph[i].kind = codeLine
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
