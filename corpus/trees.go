package corpus

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/paraphrase/paraphrase/tree"
)

// A TreeExample is a line of a file of trees.
type TreeExample struct {
	Tree  *tree.Tree
	Class string // empty if the line has none
	Line  int    // counted from 1
}

// ReadTrees collects the trees of [ScanTrees].
func ReadTrees(r io.Reader, s Settings) ([]TreeExample, error) { return collect(ScanTrees(r, s)) }

// ScanTrees streams a file with a tree in Penn brackets on each line. A class
// without spaces or brackets may stand before the tree, as in "+1 (S a b)".
func ScanTrees(r io.Reader, s Settings) iter.Seq2[TreeExample, error] {
	return scanLines(r, s, func(in *source, l line) (e TreeExample, err error) {
		brackets := l.text
		if class, rest := cutField(l.text); !strings.ContainsAny(class, "()") && strings.HasPrefix(strings.TrimSpace(rest), "(") {
			// Spaces stand in for the class, so that an error's offset is within the line.
			e.Class, brackets = class, strings.Repeat(" ", len(l.text)-len(rest))+rest
		}
		e.Line = l.number
		if e.Tree, err = in.Trees.Parse(brackets); err != nil && strings.Contains(l.text, "|BT") {
			err = errors.New("this is a line of a KeLP or SVM-Light-TK file, not a tree alone")
		}
		return e, err
	})
}
