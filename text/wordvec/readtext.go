package wordvec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// readText reads an optional header and then a word and its components from
// each line. Words are kept byte for byte: word2vec cuts long ones in the
// middle of a character, and U+FEFF is a word, or starts one, in sets that were
// learned from files with byte-order marks.
func (l *loader) readText(in io.Reader) error {
	lines, err := textio.NewLines(in, textio.Options{MaxLineBytes: l.MaxLineBytes, Settings: "Settings", KeepMarks: true})
	if err != nil {
		return err
	}
	var row []float32
	for !l.enough() {
		line, err := lines.NextBytes()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if line = bytes.TrimRight(line, " \t"); len(line) == 0 {
			continue
		}
		if row, err = l.addLine(line, row); err != nil {
			return fmt.Errorf("line %d: %w", lines.Number(), err)
		}
	}
	return nil
}

// addLine takes in a header or a row, and returns the scratch row for reuse.
func (l *loader) addLine(line []byte, row []float32) ([]float32, error) {
	if l.dim == 0 {
		if words, dim, ok := parseHeader(line); ok {
			return row, l.expect(words, dim)
		}
	}
	word, row := splitRow(line, row, l.dim)
	if len(row) == 0 || len(row) < l.dim {
		if at := bytes.LastIndexAny(word, " \t"); at >= 0 {
			return row, fmt.Errorf("%s is not a number; a line is a word and its components, with spaces between them", textio.Excerpt(word[at+1:]))
		}
	}
	if len(row) == 0 {
		return row, fmt.Errorf("%s has no components; a line is a word and its components, with spaces between them", textio.Excerpt(word))
	}
	if l.dim == 0 {
		if err := l.setDim(int64(len(row))); err != nil {
			return row, err
		}
	}
	return row, l.addRow(word, row)
}

// splitRow takes numbers off the end of a line, into row, for as long as a
// word remains. It stops early at a tab that follows the word, which is one
// with dim numbers after it or, if dim is 0, the only tab.
func splitRow(line []byte, row []float32, dim int) (word []byte, components []float32) {
	row = row[:0]
	line = bytes.TrimLeft(line, " \t")
	oneTab := dim == 0 && bytes.Count(line, []byte("\t")) == 1
	for {
		start := len(line)
		for start > 0 && line[start-1] != ' ' && line[start-1] != '\t' {
			start--
		}
		if start == 0 {
			break
		}
		x, ok := parseComponent(line[start:])
		// Past the last component, "nan" and "infinity" are parts of a word.
		if !ok || dim > 0 && len(row) >= dim && (math.IsNaN(x) || math.IsInf(x, 0)) {
			break
		}
		row = append(row, float32(x))
		tab := false
		for ; line[start-1] == ' ' || line[start-1] == '\t'; start-- {
			tab = tab || line[start-1] == '\t'
		}
		line = line[:start]
		if tab && (oneTab || len(row) == dim && bytes.IndexByte(line, '\t') < 0) {
			break
		}
	}
	slices.Reverse(row)
	return line, row
}

// parseComponent returns an infinity for a number too large for a float32.
func parseComponent(field []byte) (float64, bool) {
	x, err := strconv.ParseFloat(string(field), 32)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}
