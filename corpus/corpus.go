// Package corpus reads and writes files of sentence pairs, lists of texts,
// trees, CoNLL-U, and the formats of LIBSVM, KeLP and SVM-Light-TK.
//
// Each format has a Scan function, which streams its records in constant
// memory, and a Read function, which collects them. A Scan sequence can be
// used once and ends at its first error. [ReadList] also keeps a list's file, to
// write some of its records back as they were.
//
// Every reader takes files as people save them: compressed with gzip or not;
// in UTF-8, UTF-16 or Windows-1252; with or without a byte-order mark; with
// any line ends and with blank lines. A record that cannot be read is a
// [RowError] with its line number, unless [Settings.Skip] is set. A file that
// is ambiguous gives an error that names the setting which resolves it.
package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/tree"
)

// Settings control the readers. The zero value finds everything from the
// content of the file, and a reader ignores the settings of other formats.
type Settings struct {
	// Encoding is "utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be" or
	// "windows-1252". A byte-order mark overrides it.
	Encoding string
	// MaxLineBytes limits a line, and a record of several lines. The default is 1 MiB.
	MaxLineBytes int
	// MaxListBytes limits what [ReadList] keeps in memory: the file, its texts and
	// 64 bytes for each. The default is 512 MiB.
	MaxListBytes int
	// Skip, if set, is told of each bad record, and reading goes on without it.
	Skip func(*RowError)
	// Note, if set, is told in a sentence of each inference that a user may
	// want to check, such as a line taken for a title.
	Note func(message string)
	// Paused, if set, lets a program answer each line of a pipe as it comes. A reader of
	// pairs or texts looks far ahead to find the layout. It calls Paused whenever it has
	// read all that has arrived, and if that reports that no more is coming for now, it
	// decides from what it has. That does not apply to JSON that spans lines.
	Paused func() bool

	// Delimiter separates the columns of a pair file or a list of texts. By
	// default it is found among tab, comma, semicolon and vertical bar.
	Delimiter rune
	// Quoting says what double quotes mean in such a file.
	Quoting Quoting
	// Header says whether its first row names the columns. By default a header
	// is recognised by its names, or by having no label where other rows do.
	Header *bool
	// Columns gives the columns of the texts, each by name or by number from 1.
	// Names match whatever their case, spaces and punctuation. In JSON the columns
	// are the keys. Pairs have two. A list has one, or several that are joined with
	// a blank line between those that are not empty, as for a title and a body.
	Columns []string
	// ExtraColumns gives further columns to return, such as an identifier.
	ExtraColumns []string

	// LabelColumn gives the column of a pair's label.
	LabelColumn string
	// Labels says whether pairs need labels.
	Labels LabelUse
	// Positive lists the class names that mean a paraphrase. Any other name
	// means the opposite, unless Negative lists those too. By default labels
	// are 1 and 0, +1 and -1, true and false, yes and no, or the like. Unless
	// it is listed, -1 beside any other class or score means no label, and so
	// does -1 alone.
	Positive, Negative []string
	// Cutoff makes labels graded scores, and is the least that means a paraphrase.
	Cutoff *float64

	// Trees limits the size and depth of each tree.
	Trees tree.Codec
	// ZeroBased says that a LIBSVM file counts its indexes from 0, as
	// scikit-learn writes them, and not from 1.
	ZeroBased bool
}

// A RowError reports a record that cannot be read.
type RowError struct {
	Line int // counted from 1
	Err  error
}

// Error gives the line and the cause.
func (e *RowError) Error() string { return fmt.Sprintf("corpus: line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *RowError) Unwrap() error { return e.Err }

func rowErrorf(line int, format string, args ...any) error {
	return &RowError{line, fmt.Errorf(format, args...)}
}

func isRowError(err error) bool {
	_, ok := errors.AsType[*RowError](err)
	return ok
}

// A line is a line of the input, or the error met in its place.
type line struct {
	text   string
	number int
	err    error
	extent // is known only if the file is being copied
}

func (l line) blank() bool { return l.err == nil && strings.TrimSpace(l.text) == "" }

// A source is an open input and its settings.
type source struct {
	Settings
	lines *textio.Lines
	noted map[string]bool
}

func (s *source) next() line {
	text, err := s.lines.Next()
	if bad, ok := errors.AsType[*textio.LineError](err); ok {
		err = &RowError{bad.Line, bad.Err}
	}
	s.noteEncoding(s.lines.Number())
	start, end := s.lines.Span()
	return line{text, s.lines.Number(), err, extent{start, end}}
}

func (s *source) noteEncoding(line int) {
	if s.Encoding == "" && s.lines.Encoding() == textio.Windows1252 {
		s.Encoding = textio.Windows1252
		s.note("line %d is not UTF-8; reading the file as Windows-1252 (see Settings.Encoding)", line)
	}
}

// note passes on the first message of each format.
func (s *source) note(format string, args ...any) {
	if s.Note != nil && !s.noted[format] {
		s.noted[format] = true
		s.Note(fmt.Sprintf(format, args...))
	}
}

// scan streams the records of a format. open prepares a function that returns
// each record and then io.EOF, and that can be called again after a RowError.
func scan[T any](r io.Reader, s Settings, open func(*source) (func() (T, error), error)) iter.Seq2[T, error] {
	return scanCopying(r, s, nil, open)
}

// scanCopying is scan, and keeps what it reads in file unless that is nil.
func scanCopying[T any](r io.Reader, s Settings, file *textio.Copy, open func(*source) (func() (T, error), error)) iter.Seq2[T, error] {
	s.MaxLineBytes = cmp.Or(s.MaxLineBytes, 1<<20)
	return func(yield func(T, error) bool) {
		var next func() (T, error)
		lines, err := textio.NewLines(r, textio.Options{MaxLineBytes: s.MaxLineBytes, Encoding: s.Encoding, Settings: "Settings", Copy: file})
		if err == nil {
			next, err = open(&source{s, lines, map[string]bool{}})
		}
		for err == nil {
			var record T
			record, err = next()
			if bad, ok := errors.AsType[*RowError](err); ok && s.Skip != nil {
				s.Skip(bad)
				err = nil
			} else if err == nil && !yield(record, nil) {
				return
			}
		}
		if errors.Is(err, io.EOF) {
			return
		}
		if !isRowError(err) {
			err = fmt.Errorf("corpus: %w", err)
		}
		var none T
		yield(none, err)
	}
}

// errComment is what a line's parser returns for a line that holds no record.
var errComment = errors.New("comment")

// scanLines streams a format that has a record on each line that is not blank.
func scanLines[T any](r io.Reader, s Settings, parse func(*source, line) (T, error)) iter.Seq2[T, error] {
	return scan(r, s, func(in *source) (func() (T, error), error) {
		return func() (record T, err error) {
			for {
				l := in.next()
				if l.err != nil {
					return record, l.err
				}
				if l.blank() {
					continue
				}
				if record, err = parse(in, l); err == nil {
					return record, nil
				}
				if !errors.Is(err, errComment) {
					return record, &RowError{l.number, err}
				}
			}
		}, nil
	})
}

func collect[T any](records iter.Seq2[T, error]) ([]T, error) {
	var all []T
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		all = append(all, record)
	}
	return all, nil
}

// writeRecords formats and writes one record at a time, so that a record that
// cannot be expressed is not half written.
func writeRecords[T any](w io.Writer, records []T, format func(dst []byte, i int, record T) ([]byte, error)) error {
	const flushBytes = 32 << 10
	var out []byte
	for i, record := range records {
		var err error
		if out, err = format(out, i, record); err != nil {
			return fmt.Errorf("corpus: record %d: %w", i+1, err)
		}
		if out = append(out, '\n'); len(out) >= flushBytes || i == len(records)-1 {
			if _, err := w.Write(out); err != nil {
				return fmt.Errorf("corpus: %w", err)
			}
			out = out[:0]
		}
	}
	return nil
}
