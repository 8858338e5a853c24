package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/paraphrase/paraphrase/tree"
)

// A TreeExample is an entry of a file of trees.
type TreeExample struct {
	Tree  *tree.Tree
	Class string // empty if the entry has none
	Line  int    // where it starts, counted from 1
}

// ReadTrees collects the trees of [ScanTrees].
func ReadTrees(r io.Reader, s Settings) ([]TreeExample, error) { return collect(ScanTrees(r, s)) }

// ScanTrees streams a file of trees in Penn brackets, each starting on a new
// line. A class without spaces or brackets may stand before a tree, as in
// "+1 (S a b)". A tree goes on over the lines below that are indented further,
// as in the Penn Treebank and NLTK's output.
//
// "(())", which the Berkeley parser writes when it fails, is a bad record.
func ScanTrees(r io.Reader, s Settings) iter.Seq2[TreeExample, error] {
	return scan(r, s, func(in *source) (func() (TreeExample, error), error) {
		lines := &queue{from: in.next}
		return func() (TreeExample, error) {
			l := nextBracketed(lines, in.MaxLineBytes)
			if l.err != nil {
				return TreeExample{}, l.err
			}
			class, start := cutClass(l.text)
			t, err := parseTree(in, l.text, start, len(l.text))
			if err != nil {
				return TreeExample{}, &RowError{l.number, err}
			}
			return TreeExample{Tree: t, Class: class, Line: l.number}, nil
		}, nil
	})
}

// nextFilled consumes lines up to and with the next that is not blank.
func nextFilled(lines *queue) line {
	for {
		l := lines.peek(0)
		lines.drop(1)
		if !l.blank() {
			return l
		}
	}
}

// nextBracketed returns the next line joined with those that continue it. A line
// that is not indented starts anew, so a missing bracket spoils only one tree.
func nextBracketed(lines *queue, limit int) line {
	first := nextFilled(lines)
	open := unclosed(first.text)
	if first.err != nil || open <= 0 {
		return first
	}
	record := []byte(first.text)
	for open > 0 {
		l := lines.peek(0)
		closes := strings.HasPrefix(strings.TrimSpace(l.text), ")")
		if l.err != nil || !l.blank() && !closes && indent(l.text) <= indent(first.text) {
			break
		}
		lines.drop(1)
		open += unclosed(l.text)
		record = append(append(record, '\n'), l.text...)
		if len(record) > limit {
			return line{err: rowErrorf(first.number, "the tree is longer than %d bytes; raise Settings.MaxLineBytes", limit)}
		}
	}
	return line{text: string(record), number: first.number}
}

func unclosed(s string) int { return strings.Count(s, "(") - strings.Count(s, ")") }

func indent(s string) int { return len(s) - len(strings.TrimLeft(s, " \t")) }

// cutClass returns the class before a tree, if any, and the offset of what follows.
func cutClass(record string) (class string, end int) {
	class, rest := cutField(record)
	_, afterQuery := cutQuery(rest)
	if strings.ContainsAny(class, "()") || !strings.HasPrefix(strings.TrimSpace(afterQuery), "(") {
		return "", 0
	}
	return class, len(record) - len(rest)
}

// parseTree reads record[start:end]. An error's offset is within the record.
func parseTree(in *source, record string, start, end int) (*tree.Tree, error) {
	t, err := in.Trees.Parse(record[start:end])
	switch {
	case err == nil:
		return t, nil
	case strings.Contains(record, "|BT"):
		return nil, errors.New("this is a line of a KeLP or SVM-Light-TK file, not a tree alone")
	case strings.Join(strings.Fields(record[start:end]), "") == "(())":
		return nil, errors.New("(()) is no tree, but the mark of a sentence that the parser failed on")
	}
	_, err = in.Trees.Parse(strings.Repeat(" ", start) + record[start:end])
	return nil, err
}

// parseBracketed reads a class, a query and one tree, or two for a pair.
func parseBracketed(in *source, l line) (Example, error) {
	e := Example{Line: l.number}
	class, start := cutClass(l.text)
	if class != "" {
		e.Classes = []string{strings.Clone(class)}
		var rest string
		e.Query, rest = cutQuery(l.text[start:])
		start = len(l.text) - len(rest)
	}

	middle := endOfTree(l.text, start)
	if !strings.HasPrefix(strings.TrimSpace(l.text[middle:]), "(") {
		t, err := parseTree(in, l.text, start, len(l.text))
		e.Trees = map[string]*tree.Tree{firstTree: t}
		return e, err
	}
	left, err := parseTree(in, l.text, start, middle)
	if err != nil {
		return e, err
	}
	right, err := parseTree(in, l.text, middle, len(l.text))
	if err != nil {
		return e, fmt.Errorf("the second tree: %w", err)
	}
	e.Left = &Example{Trees: map[string]*tree.Tree{firstTree: left}, Line: l.number}
	e.Right = &Example{Trees: map[string]*tree.Tree{firstTree: right}, Line: l.number}
	return e, nil
}

// endOfTree returns the offset after the bracket that closes the first one from
// start, or the length of s.
func endOfTree(s string, start int) int {
	open := 0
	for i := start; i < len(s); i++ {
		switch s[i] {
		case '(':
			open++
		case ')':
			open--
			if open <= 0 {
				return i + 1
			}
		}
	}
	return len(s)
}
