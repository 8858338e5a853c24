// Package document divides plain text or Markdown into the sentences that a diff aligns.
//
// It works in three steps: lines are classified, lines are joined into blocks (paragraphs,
// list items, headings, table rows and lines of code), and the embedded English annotator
// divides each block of prose. Only markup that says nothing belongs to no sentence: rules,
// underlines, the fences of code and the marks of block quotations.
package document

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/plain"
)

// A Kind says how a sentence is to be compared.
type Kind uint8

// The kinds of sentence.
const (
	Prose    Kind = iota // a sentence of a paragraph, or a heading
	Row                  // a row of a table, to be compared cell by cell
	Verbatim             // a line of code or a run of symbols, which no model should judge
)

// A Sentence is the unit of a diff.
type Sentence struct {
	Kind Kind
	// Text is the sentence as it was written, with its lines joined.
	Text string
	// Marker is the length of the bullet, clause number or heading mark that starts Text.
	Marker int
	// Key is equal for sentences that differ only in marker, markup, spacing and typography.
	Key string
	// Line is where it starts, from 1, and Start and End are byte offsets into the document.
	Line, Start, End int

	block *block
	at    int // the offset of Text in the block's
}

// Body returns Text without its marker.
func (s Sentence) Body() string { return s.Text[s.Marker:] }

// ErrTooMany is the error for a document with more sentences than Split was to allow.
var ErrTooMany = errors.New("too many sentences")

// Split returns the sentences of a document in UTF-8, of which there may be at most limit.
// It takes time linear in the document's length.
func Split(ctx context.Context, document string, limit int) ([]Sentence, error) {
	lines, err := readLines(document, limit)
	if err != nil {
		return nil, err
	}
	blocks := joinLines(lines)
	if len(blocks) > limit {
		return nil, ErrTooMany
	}
	annotator, err := english.Default()
	if err != nil {
		return nil, err
	}

	var sentences []Sentence
	for _, b := range blocks {
		for s, err := range b.sentences(annotator) {
			switch {
			case err != nil:
				return nil, err
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case len(sentences) == limit:
				return nil, ErrTooMany
			}
			sentences = append(sentences, s)
		}
	}
	return sentences, nil
}

// A Cell is a column of a row, and its offset in the row's Text.
type Cell struct {
	Text, Key string
	At        int
}

// Cells divides a row at the bars that no backslash escapes.
func (s Sentence) Cells() []Cell {
	var cells []Cell
	start := len(s.Text) - len(strings.TrimPrefix(s.Text, "|"))
	for i := start; i <= len(s.Text) && start < len(s.Text); i++ {
		if i < len(s.Text) && (s.Text[i] != '|' || s.Text[i-1] == '\\') {
			continue
		}
		from, to := trim(s.Text, start, i)
		cells = append(cells, Cell{s.Text[from:to], keyOf(s.Text[from:to]), from})
		start = i + 1
	}
	return cells
}

func keyOf(raw string) string { return collapse(plain.Normalize(raw).String()) }

func collapse(s string) string { return strings.Join(strings.FieldsFunc(s, isBlank), " ") }

// isBlank reports whether r is white space or invisible.
func isBlank(r rune) bool {
	return r <= ' ' || r > '~' && (unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf))
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// HasWord reports whether s has a letter or a digit, so that a model can judge it.
func HasWord(s string) bool { return strings.ContainsFunc(s, isWordRune) }

// trim moves the ends of s[from:to] inwards past what is blank.
func trim(s string, from, to int) (int, int) {
	from = to - len(strings.TrimLeftFunc(s[from:to], isBlank))
	return from, from + len(strings.TrimRightFunc(s[from:to], isBlank))
}
