package plain

import (
	"strings"
	"sync"
)

// A mark is a piece of possible markup. Many are known to be markup only once
// their partner is found, so marks are collected first and applied afterwards.
type mark struct {
	span
	active bool
	with   string // what replaces an active mark
}

// A scanner finds the markup of a text in one pass. Each search ahead either
// consumes what it passed, stops where the next search of its kind could begin,
// or remembers that it failed, so the pass takes linear time.
type scanner struct {
	input string
	marks []mark // in order, not overlapping

	htmlState
	inlineState
	blockState
}

// maxPooledMarks keeps the memory of one huge text out of the pool.
const maxPooledMarks = 1024

var scanners = sync.Pool{New: func() any { return new(scanner) }}

// stripMarkup removes HTML and Markdown.
func stripMarkup(input string) (string, edits) {
	s := scanners.Get().(*scanner)
	s.input = input
	s.scan()

	w := rewriter{input: input}
	for _, m := range s.marks {
		if m.active && m.start >= w.copied {
			w.replace(m.start, m.end, m.with)
		}
	}

	if len(s.marks) <= maxPooledMarks {
		clear(s.marks)
		clear(s.tags)
		*s = scanner{marks: s.marks[:0], htmlState: htmlState{tags: s.tags[:0]}}
		scanners.Put(s)
	}
	return w.result()
}

func (s *scanner) scan() {
	for at := s.lineStart(0); at < len(s.input); {
		switch s.input[at] {
		case '\n':
			s.lineEnd(at)
			at = s.lineStart(at + 1)
		case '#':
			at = s.hashes(at)
		case '<':
			at = s.angle(at)
		case '&':
			at = s.entity(at)
		case '`':
			at = s.ticks(at)
		case '*', '_':
			at = s.emphasis(at)
		case '[':
			at = s.openLink(at)
		case ']':
			at = s.closeLink(at)
		case '\\':
			at = s.backslash(at)
		default:
			at++
		}
	}
	s.settleTags()
}

// propose adds a mark that is not yet active, and returns its index.
func (s *scanner) propose(start, end int) int {
	s.marks = append(s.marks, mark{span: span{start, end}})
	return len(s.marks) - 1
}

// activate settles that a proposed mark is markup.
func (s *scanner) activate(index int, with string) {
	s.marks[index].active, s.marks[index].with = true, with
}

// put adds an active mark, and returns its end.
func (s *scanner) put(start, end int, with string) int {
	s.activate(s.propose(start, end), with)
	return end
}

// isMentioned reports whether a span stands where a word of a sentence would,
// as in "what does <br> do", and so is spoken of rather than used.
func isMentioned(input string, at span) bool {
	before, after := byteAt(input, at.start-1), byteAt(input, at.end)
	if isOneOf(before, `"'`) && after == before || before == '(' && after == ')' {
		return true
	}

	previous, next := byteAt(input, at.start-2), byteAt(input, at.end+1)
	follows := before == ' ' && (isAlnum(previous) || previous == ',')
	switch {
	case after == ' ':
		return isLower(next) && (follows || before == 0) || follows && !isLetter(next) && next != '<' && next != '&'
	case after == 0 || isOneOf(after, "?.,!:;"):
		return follows
	}
	return false
}

// targetSuffix returns what follows the text of a link: its target, unless the
// text says as much or the target leads nowhere.
func targetSuffix(text, target string) string {
	target = strings.TrimPrefix(strings.ReplaceAll(target, "&amp;", "&"), "mailto:")
	if target == "" || target == "#" || strings.HasPrefix(target, "data:") || bareAddress(target) == bareAddress(text) {
		return ""
	}
	if text == "" {
		return " " + target + " "
	}
	return " (" + target + ")"
}

func bareAddress(address string) string {
	for _, prefix := range [...]string{"https://", "http://", "www."} {
		address = strings.TrimPrefix(address, prefix)
	}
	return strings.TrimSuffix(address, "/")
}
