package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/textio"
)

const (
	// defaultMaxListBytes admits a million texts of 200 bytes.
	defaultMaxListBytes = 512 << 20
	// recordBytes is the size of a Text and its extent.
	recordBytes = 64
)

// A List is a list of texts together with the file that they came from, so that some of
// its records can be written back with all their columns.
type List struct {
	texts   []Text
	extents []extent // of each text's record in file
	file    *textio.Copy
	isJSON  bool // the records are those of a JSON document, and not lines
}

// An extent is a run of bytes in a file.
type extent struct{ start, end int }

// ReadList reads the texts as [ReadTexts] does, and keeps the file in memory. That is
// limited by [Settings.MaxListBytes].
func ReadList(r io.Reader, s Settings) (*List, error) {
	if s.MaxListBytes < 0 {
		return nil, fmt.Errorf("corpus: Settings.MaxListBytes is %d; it must not be negative", s.MaxListBytes)
	}
	l := &List{file: &textio.Copy{MaxBytes: cmp.Or(s.MaxListBytes, defaultMaxListBytes), Setting: "Settings.MaxListBytes"}}

	var reader textReader
	for t, err := range scanCopying(r, s, l.file, reader.open) {
		if err != nil {
			return nil, err
		}
		if err := l.file.Charge(recordBytes + len(t.Text)); err != nil {
			return nil, fmt.Errorf("corpus: line %d: %w", t.Line, err)
		}
		l.texts, l.extents = append(l.texts, t), append(l.extents, reader.last)
		l.isJSON = reader.document != nil
	}
	return l, nil
}

// Texts returns the texts in the file's order. The caller must not change them.
func (l *List) Texts() []Text { return l.texts }

// Write writes the file without the records for which keep, given the index of a text,
// is false. It asks once for each text, in order. All else stays byte for byte: the header and any title, the other columns,
// quotes, spacing, line ends, the encoding, blank lines, and the bad rows that
// [Settings.Skip] passed over. A JSON array loses a comma with each record.
//
// A compressed file is written uncompressed, and a code unit that is not valid in UTF-16
// or UTF-32 becomes U+FFFD.
func (l *List) Write(w io.Writer, keep func(i int) bool) error {
	if keep == nil {
		panic("corpus: List.Write was given a nil function")
	}
	if l.file == nil {
		return nil
	}

	file := l.file.Bytes()
	var parts [][]byte
	done := 0 // the bytes before this are written or dropped
	for i, e := range l.extents {
		if keep(i) {
			continue
		}
		if l.isJSON {
			e = withSeparator(file, done, e)
		}
		parts = append(parts, file[done:e.start])
		done = e.end
	}
	parts = append(parts, file[done:])

	buffered := bufio.NewWriter(w)
	if err := cmp.Or(l.file.WriteParts(buffered, parts), buffered.Flush()); err != nil {
		return fmt.Errorf("corpus: %w", err)
	}
	return nil
}

// withSeparator widens the extent of a JSON record to take in the comma before it, if
// that lies after done, and otherwise what parts it from the next record.
func withSeparator(file []byte, done int, e extent) extent {
	before, hasComma := bytes.CutSuffix(bytes.TrimRight(file[done:e.start], jsonSpace), []byte(","))
	if hasComma {
		return extent{done + len(bytes.TrimRight(before, jsonSpace)), e.end}
	}

	after := bytes.TrimLeft(file[e.end:], jsonSpace+",")
	if bytes.HasPrefix(after, []byte("]")) {
		return e
	}
	return extent{e.start, len(file) - len(after)}
}
