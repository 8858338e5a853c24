package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// The layout of a table is decided from at most this much of its start.
const (
	lookAheadLines = 1000
	lookAheadBytes = 1 << 20
	maxTitleLines  = 20
)

// fence surrounds a table that was copied from a Markdown page or a chat.
const fence = "```"

// A queue holds the lines that have been looked at but not consumed.
type queue struct {
	lines []line
	from  func() line // nil if there are no more
}

func (q *queue) peek(i int) line {
	for i >= len(q.lines) {
		if q.from == nil {
			return line{err: io.EOF}
		}
		q.lines = append(q.lines, q.from())
	}
	return q.lines[i]
}

func (q *queue) drop(n int) { q.lines = q.lines[min(n, len(q.lines)):] }

// A table reads the rows of a delimited or JSON file.
type table struct {
	*source
	queue *queue

	delimiter string
	quoting   Quoting
	header    []string // nil if there is none
	width     int
	fenced    bool // the table is a Markdown code block
	complete  bool // the look-ahead reached the end of the file

	json     jsonKind
	keys     map[string]int // the column of each key of JSON objects
	document *jsonDocument  // nil unless the lines are the records of one
	escapes  bool           // lines may be JSON strings

	// noJoinBefore is the line at which a quote last failed to close. Earlier
	// rows may not span lines, which keeps the cost of stray quotes linear.
	noJoinBefore int
}

// openTable looks ahead in the input. It returns io.EOF if that is blank. wantTexts
// says that a JSON array of strings is a list of texts, and not one row.
func openTable(in *source, wantTexts bool) (*table, error) {
	switch {
	case in.Quoting < DetectQuoting || in.Quoting > NoQuoting:
		return nil, fmt.Errorf("Settings.Quoting has the unknown value %d", in.Quoting)
	case !utf8.ValidRune(in.Delimiter) || strings.ContainsRune("\"\r\n", in.Delimiter):
		return nil, fmt.Errorf("Settings.Delimiter cannot be %q", in.Delimiter)
	}
	t := &table{source: in, queue: &queue{from: in.next}, quoting: in.Quoting}
	if in.Delimiter != 0 {
		t.delimiter = string(in.Delimiter)
	}
	for size := 0; len(t.queue.lines) < lookAheadLines && size < lookAheadBytes && !t.hasPaused(); {
		t.openDocument(wantTexts)
		l := t.queue.from()
		bad, isBad := errors.AsType[*RowError](l.err)
		switch {
		case len(t.queue.lines) == 0 && l.blank():
			continue
		case len(t.queue.lines) == 0 && strings.HasPrefix(l.text, fence) && !strings.ContainsAny(l.text, " \t,;"):
			t.fenced = true
			continue
		case len(t.queue.lines) == 0 && isBad && in.Skip != nil:
			in.Skip(bad)
			continue
		case len(t.queue.lines) > 0 && errors.Is(l.err, io.EOF):
			t.complete = true
			return t, nil
		case l.err != nil && (!isBad || in.Skip == nil):
			return nil, l.err
		}
		t.queue.lines = append(t.queue.lines, l)
		size += len(l.text)
	}
	return t, nil
}

// hasPaused reports whether the layout must be decided from the lines so far. The name of a
// lone column is not enough, since only the rows below it show how they are quoted.
func (t *table) hasPaused() bool {
	if t.Paused == nil || t.document != nil || len(t.queue.lines) == 0 || !t.lines.Drained() {
		return false
	}
	mayBeHeader := len(t.queue.lines) == 1 && (t.Header == nil || *t.Header)
	if mayBeHeader && t.isLoneHeader(splitLine(t.queue.lines[0], wholeLines), nil, wholeLines) {
		return false
	}
	return t.Paused()
}

// next returns the next row that is not blank.
func (t *table) next() (row, error) {
	for {
		r, err := t.split(t.queue.peek(0))
		if err != nil {
			t.noJoinBefore = max(t.noJoinBefore, r.line+r.lines-1)
			t.queue.drop(1)
			return row{}, err
		}
		r.extent = extent{t.queue.peek(0).start, t.queue.peek(r.lines - 1).end}
		t.queue.drop(r.lines)
		if t.json != notJSON && r.fields != nil || r.filled() > 0 {
			return r, nil
		}
	}
}

func (t *table) split(l line) (row, error) {
	switch {
	case l.err != nil || l.blank() || t.isFence(l):
		return row{lines: 1}, l.err
	case t.json == jsonObjects:
		return t.splitObject(l)
	case t.json == jsonArrays:
		return t.splitArray(l)
	case t.escapes && strings.Contains(l.text, `\`):
		return t.splitEscaped(l)
	case t.quoting == NoQuoting || !strings.Contains(l.text, `"`):
		return splitPlain(l, t.delimiter), nil
	case t.quoting == DetectQuoting:
		return t.splitUndecided(l), nil
	}
	return splitQuoted(t.queue, t.delimiter, t.joinLimit(l))
}

func (t *table) isFence(l line) bool { return t.fenced && strings.TrimSpace(l.text) == fence }

// splitEscaped reads a line with a backslash, in a file that starts with JSON strings.
func (t *table) splitEscaped(l line) (row, error) {
	r := row{line: l.number, lines: 1}
	s, ok := jsonString(l)
	if !ok {
		return r, rowErrorf(l.number, "not a JSON string; if the file is CSV, set Settings.Quoting")
	}

	t.note("reading backslashes as the escapes of JSON strings (see Settings.Quoting)")
	r.fields = []string{s}
	return r, nil
}

func (t *table) joinLimit(l line) int {
	if l.number < t.noJoinBefore {
		return 0
	}
	return t.MaxLineBytes
}

// sample reads the look-ahead without consuming it, and counts the bad rows.
func (t *table) sample(quoting Quoting) (rows []row, faults int) {
	trial := *t
	trial.queue, trial.quoting = &queue{lines: t.queue.lines}, quoting
	for len(trial.queue.lines) > 0 {
		if r, err := trial.next(); err == nil {
			rows = append(rows, r)
		} else if !errors.Is(err, io.EOF) {
			faults++
		}
	}
	return rows, faults
}

// delimiters returns the candidates, the least likely to occur in text first.
func (t *table) delimiters() []string {
	if t.delimiter != "" {
		return []string{t.delimiter}
	}
	return []string{"\t", "|", ";", ","}
}

// readSepLine obeys the line "sep=;" that tells Excel the delimiter.
func (t *table) readSepLine() {
	mark, ok := strings.CutPrefix(strings.Trim(t.queue.peek(0).text, `"`), "sep=")
	if ok && len(mark) == 1 && mark != "\r" && mark != `"` {
		t.queue.drop(1)
		if t.delimiter == "" {
			t.delimiter = mark
		}
	}
}

// findHeader consumes the first line near the top that accept takes for a
// header, with any title above it, and sets the delimiter. accept is also
// given the lines above, split in the same way.
func (t *table) findHeader(accept func(header row, above []row, delimiter string) bool) (row, bool) {
	if t.Header != nil && !*t.Header {
		return row{}, false
	}
	above := map[string][]row{}
	for i, l := range t.queue.lines[:min(len(t.queue.lines), maxTitleLines+1)] {
		for _, delimiter := range t.delimiters() {
			r := splitLine(l, delimiter)
			if l.err != nil || r.filled() == 0 {
				continue
			}
			if !accept(r, above[delimiter], delimiter) {
				above[delimiter] = append(above[delimiter], r)
				continue
			}
			if title := above[delimiter]; len(title) > 0 {
				t.note("taking line %d for the header, and passing over the title above it: %s", l.number, textio.Excerpt(title[0].field(0)))
			}
			for _, passed := range t.queue.lines[:i] {
				if bad, ok := errors.AsType[*RowError](passed.err); ok {
					t.Skip(bad) // without Skip, openTable has returned it
				}
			}
			t.queue.drop(i + 1)
			t.delimiter = delimiter
			t.setHeader(r)
			return r, true
		}
	}
	return row{}, false
}

// readHeader takes the next row for the header, whatever it holds.
func (t *table) readHeader() error {
	r, err := t.next()
	t.setHeader(r)
	return err
}

func (t *table) setHeader(r row) {
	t.header, t.width = make([]string, len(r.fields)), len(r.fields)
	for i := range r.fields {
		t.header[i] = r.field(i)
	}
}

// findDelimiter picks the delimiter that splits the most lines into the same
// number of fields, at least two. It reports whether any splits half of them.
func (t *table) findDelimiter() bool {
	best, bestShare := "", 0.0
	for _, delimiter := range t.delimiters() {
		trial := *t
		trial.delimiter = delimiter
		for _, quoting := range []Quoting{NoQuoting, CSVQuoting} {
			if t.quoting != DetectQuoting && t.quoting != quoting {
				continue
			}
			rows, faults := trial.sample(quoting)
			width, count := commonWidth(rows)
			share := float64(count) / float64(len(rows)+faults)
			if delimiter == "\t" && 2*count >= len(rows) {
				share++ // tabs are not found in prose
			}
			if width >= 2 && share > bestShare {
				best, bestShare, t.width = delimiter, share, width
			}
		}
	}
	if bestShare < 0.5 && (best == "" || t.delimiter == "") {
		return false
	}
	t.delimiter = best
	return true
}

// commonWidth returns the most common number of fields above one, and how
// many rows have it. Of equally common widths it takes the first to appear.
func commonWidth(rows []row) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		if n := len(r.fields); n > 1 {
			if counts[n]++; counts[n] > count {
				width, count = n, counts[n]
			}
		}
	}
	return width, count
}

// nextRecord returns the next row that reaches the column last and is not a
// repeat of the header. A row may outgrow the table only if ragged is set.
func (t *table) nextRecord(last int, ragged bool) (row, error) {
	for {
		r, err := t.next()
		switch {
		case err != nil || t.json == jsonObjects:
			return r, err
		case t.repeatsHeader(r):
			t.note("passing over the header where it is repeated, first on line %d", r.line)
			continue
		case len(r.fields) <= last, r.filled() > t.width && !ragged:
			return r, t.widthError(r)
		case r.filled() > t.width:
			t.note("ignoring the columns after column %d, first on line %d", t.width, r.line)
		}
		return r, nil
	}
}

func (t *table) repeatsHeader(r row) bool {
	return len(r.fields) == len(t.header) && t.width > 1 &&
		slices.EqualFunc(r.fields, t.header, func(field, name string) bool { return strings.TrimSpace(field) == name })
}

func (t *table) widthError(r row) error {
	advice := ""
	switch {
	case t.json != notJSON:
	case slices.ContainsFunc(r.fields, func(f string) bool { return strings.Contains(f, `"`) }) || r.quoted != nil:
		advice = "; check its quotes, or set Settings.Quoting"
	case len(r.fields) > t.width:
		advice = fmt.Sprintf("; a text that holds %q must be in quotes", t.delimiter)
	}
	return rowErrorf(r.line, "the row has %s, not %d%s", count(len(r.fields), "field"), t.width, advice)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
