package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

// An SVMLightTKExample is a line of an SVM-Light-TK file.
type SVMLightTKExample struct {
	Target  float64         // +1 or -1, or a value to predict
	Trees   []*tree.Tree    // nil for an empty slot
	Vectors []sparse.Vector // index 1 in the file is index 0 here
	Query   string          // what follows "qid:", if the line has that
	Line    int             // counted from 1; not written
}

// ReadSVMLightTK collects the examples of [ScanSVMLightTK].
func ReadSVMLightTK(r io.Reader, s Settings) ([]SVMLightTKExample, error) {
	return collect(ScanSVMLightTK(r, s))
}

// ScanSVMLightTK streams lines such as
//
//	+1 |BT| (NP (NN dog)) |BT| (NP (NN cat)) |ET| 1:0.5 7:1 |BV| 2:1 |EV|
//
// As in SVM-Light-TK, a leaf without brackets runs to the next closing
// bracket, so "(S a b)" has the one leaf "a b". As in plain SVM-Light, a qid item
// may follow the target, and a comment that starts with # may end the line.
func ScanSVMLightTK(r io.Reader, s Settings) iter.Seq2[SVMLightTKExample, error] {
	return scanLines(r, s, func(in *source, l line) (SVMLightTKExample, error) { return parseSVMLightTK(in, l, 1) })
}

// parseSVMLightTK reads a line whose vectors count their indexes from base.
func parseSVMLightTK(in *source, l line, base int64) (e SVMLightTKExample, err error) {
	target, rest := cutField(l.text)
	if strings.HasPrefix(target, "#") {
		return e, errComment
	}
	e.Query, rest = cutQuery(rest)
	rest = strings.TrimSpace(rest)
	if strings.HasPrefix(rest, "|<|") || strings.HasPrefix(rest, "|B") && strings.Contains(rest[:min(len(rest), len("|BDV:"))], ":") {
		return e, errors.New("named blocks and pairs belong to KeLP's format, not SVM-Light-TK's")
	}
	if e.Target, err = parseFinite("target", target); err != nil {
		return e, err
	}
	e.Line = l.number

	if after, ok := strings.CutPrefix(rest, "|BT|"); ok {
		trees, after, closed := strings.Cut(after, "|ET|")
		if !closed {
			return e, errors.New("no |ET| closes the trees")
		}
		if e.Trees, err = parseSlots(trees, in.Trees); err != nil {
			return e, err
		}
		rest = after
	}

	rest, _, _ = strings.Cut(rest, "#") // Only a tree's labels can hold one.
	if e.Query == "" {
		e.Query, rest = cutQuery(rest)
	}
	vectors, after, closed := strings.Cut(rest, "|EV|")
	if strings.TrimSpace(after) != "" {
		return e, fmt.Errorf("unexpected %s after |EV|", textio.Excerpt(after))
	}
	if !closed && strings.TrimSpace(vectors) == "" {
		return e, nil
	}
	for items := range strings.SplitSeq(vectors, "|BV|") {
		v, err := parseSparse(items, base)
		if err != nil {
			return e, fmt.Errorf("vector %d: %w", len(e.Vectors)+1, err)
		}
		e.Vectors = append(e.Vectors, v)
	}
	return e, nil
}

func parseSlots(slots string, limits tree.Codec) (trees []*tree.Tree, err error) {
	for slot := range strings.SplitSeq(slots, "|BT|") {
		var t *tree.Tree
		slot = strings.TrimSpace(slot)
		if slot != "" {
			if t, err = limits.Parse(joinBareLeaves(slot)); err != nil {
				return nil, fmt.Errorf("tree %d: %w", len(trees)+1, err)
			}
		}
		trees = append(trees, t)
	}
	return trees, nil
}

// joinBareLeaves escapes the spaces in each run of bare words before a closing
// bracket, so that the run parses as one leaf.
func joinBareLeaves(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for start := 0; ; {
		length := strings.IndexAny(s[start:], "()")
		if length < 0 {
			return out.String() + s[start:]
		}
		end := start + length
		words := s[start:end]
		if s[end] == ')' {
			if start > 0 && s[start-1] == '(' {
				var label string
				label, words = cutField(words)
				out.WriteString(label)
			}
			if strings.ContainsAny(strings.TrimPrefix(words, " "), " \t") {
				words = " " + strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || r == '\t' }), `\x20`)
			}
		}
		out.WriteString(words)
		out.WriteByte(s[end])
		start = end + 1
	}
}

// WriteSVMLightTK writes a line for each example. Every leaf has its own
// brackets, and labels are escaped as by [tree.Tree.String].
func WriteSVMLightTK(w io.Writer, examples ...SVMLightTKExample) error {
	return writeRecords(w, examples, func(out []byte, _ int, e SVMLightTKExample) ([]byte, error) {
		out, err := appendTarget(out, e.Target, e.Query)
		if err != nil {
			return nil, err
		}
		for _, t := range e.Trees {
			out = append(out, " |BT| "...)
			if t != nil {
				if out, err = appendBrackets(out, t, " ", checkTKLabel); err != nil {
					return nil, err
				}
			}
		}
		if len(e.Trees) > 0 {
			out = append(out, " |ET|"...)
		}
		for i, v := range e.Vectors {
			if i > 0 {
				out = append(out, " |BV|"...)
			}
			if out, err = appendSparse(out, v); err != nil {
				return nil, err
			}
		}
		if len(e.Vectors) > 0 {
			out = append(out, " |EV|"...)
		}
		return out, nil
	})
}

func checkTKLabel(label string) error {
	return checkFree("label", label, "|BT|", "|ET|", "|BV|", "|EV|", "\x00")
}

// checkFree refuses a value that holds one of a format's markers.
func checkFree(what, value string, markers ...string) error {
	for _, marker := range markers {
		if strings.Contains(value, marker) {
			return fmt.Errorf("the %s %s holds %q, which the format cannot escape", what, textio.Excerpt(value), marker)
		}
	}
	return nil
}

// appendBrackets writes a tree with brackets around every node, and gap
// between a label and the first child.
func appendBrackets(out []byte, root *tree.Tree, gap string, check func(label string) error) ([]byte, error) {
	for stack := []*tree.Tree{root}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if node == nil {
			out = append(out, ')')
			continue
		}
		if err := check(node.Label()); err != nil {
			return nil, err
		}
		if node.Label() == "" && node.NumChildren() > 0 {
			out = append(out, '(')
		} else {
			out = append(out, strings.TrimSuffix(tree.New(node.Label()).String(), ")")...)
		}
		if node.NumChildren() > 0 {
			out = append(out, gap...)
		}
		stack = append(stack, nil)
		for i := node.NumChildren() - 1; i >= 0; i-- {
			stack = append(stack, node.Child(i))
		}
	}
	return out, nil
}
