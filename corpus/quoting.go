package corpus

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// Quoting says what double quotes mean in a file with columns.
type Quoting int

const (
	// DetectQuoting takes a file with commas or semicolons to be CSV. In any
	// other, quotes are ordinary characters unless the rows show CSV quoting.
	DetectQuoting Quoting = iota
	// CSVQuoting follows RFC 4180: a field in quotes may hold delimiters, line
	// ends and doubled quotes.
	CSVQuoting
	// NoQuoting makes quotes ordinary characters.
	NoQuoting
)

// A row is a record of a table.
type row struct {
	fields []string
	line   int
	lines  int // how many it spans
	extent

	quoted  []bool // which fields were in quotes; nil if none was
	escaped bool   // a quoted field held a quote, the delimiter or a line end
	bare    bool   // an unquoted field held a quote
}

// filled returns the number of fields up to the last that is not blank.
func (r row) filled() int {
	n := len(r.fields)
	for n > 0 && strings.TrimSpace(r.fields[n-1]) == "" {
		n--
	}
	return n
}

// field returns field i without surrounding space, or "" past the end.
func (r row) field(i int) string {
	if i < 0 || i >= len(r.fields) {
		return ""
	}
	return strings.TrimSpace(r.fields[i])
}

// wholeLines is the delimiter of a table with one column: no line holds it.
const wholeLines = "\n"

func splitPlain(l line, delimiter string) row {
	return row{fields: strings.Split(l.text, delimiter), line: l.number, lines: 1}
}

const quotingAdvice = "; if quotes are ordinary characters in this file, set Settings.Quoting to none"

// splitQuoted reads the row that starts at the head of the queue with CSV
// quoting, without consuming it. It joins lines up to limit bytes. After an
// error, the row's lines says how far it looked.
//
// encoding/csv cannot serve here: it cannot go back to the line after a stray
// quote, and it does not say which fields were quoted.
func splitQuoted(q *queue, delimiter string, limit int) (row, error) {
	first := q.peek(0)
	r := row{line: first.number, lines: 1}
	rest, size := first.text, len(first.text)
	for more := true; more; {
		var field string
		inside, isQuoted := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`)
		if !isQuoted {
			field, rest, more = strings.Cut(rest, delimiter)
			r.bare = r.bare || strings.Contains(field, `"`)
			r.fields = append(r.fields, field)
			continue
		}
		var content strings.Builder
		for {
			before, after, closed := strings.Cut(inside, `"`)
			content.WriteString(before)
			if closed && !strings.HasPrefix(after, `"`) {
				rest = after
				break
			}
			r.escaped = true
			if closed {
				content.WriteByte('"')
				inside = after[1:]
				continue
			}
			if size > limit {
				return r, rowErrorf(r.line, "a quote is not closed within Settings.MaxLineBytes%s", quotingAdvice)
			}
			next := q.peek(r.lines)
			if errors.Is(next.err, io.EOF) || isRowError(next.err) {
				return r, rowErrorf(r.line, "a quote is not closed%s", quotingAdvice)
			}
			if next.err != nil {
				return r, next.err
			}
			content.WriteByte('\n')
			inside, size = next.text, size+len(next.text)+1
			r.lines++
		}
		if delimiter != " " {
			rest = strings.TrimLeft(rest, " ")
		}
		if rest, more = strings.CutPrefix(rest, delimiter); !more && rest != "" {
			return r, rowErrorf(r.line, "a quote is not closed at the end of its field%s", quotingAdvice)
		}
		field = content.String()
		r.escaped = r.escaped || strings.Contains(field, delimiter)
		r.quoted = append(append(r.quoted, make([]bool, len(r.fields)-len(r.quoted))...), true)
		r.fields = append(r.fields, field)
	}
	return r, nil
}

// splitLine splits one line, with CSV quoting if that is possible.
func splitLine(l line, delimiter string) row {
	if r, err := splitQuoted(&queue{lines: []line{l}}, delimiter, 0); err == nil {
		return r
	}
	return splitPlain(l, delimiter)
}

// splitUndecided reads a row with a quote in it while the file's quoting is
// unknown. The row settles the matter if only one reading of it makes sense.
func (t *table) splitUndecided(l line) row {
	plain := splitPlain(l, t.delimiter)
	limit := t.joinLimit(l)
	if len(plain.fields) >= t.width {
		limit = 0 // a complete row is never joined to the next
	}
	r, err := splitQuoted(t.queue, t.delimiter, limit)
	switch {
	case err != nil || r.bare || len(r.fields) != t.width:
		t.noJoinBefore = max(t.noJoinBefore, l.number+r.lines-1)
		if len(plain.fields) >= t.width {
			t.quoting = NoQuoting
		}
	case r.escaped:
		t.quoting = CSVQuoting
		return r
	}
	return plain
}

// detectQuoting reads the look-ahead both ways. It returns DetectQuoting if
// the rows there fit both.
func (t *table) detectQuoting(header row, mayJoin bool) Quoting {
	if t.delimiter == "," || t.delimiter == ";" || header.quoted != nil {
		return CSVQuoting
	}
	plain, plainFaults := t.sample(NoQuoting)
	quoted, quotedFaults := t.sample(CSVQuoting)
	complete := map[int]bool{} // the lines that are rows by themselves
	for _, r := range plain {
		if complete[r.line] = len(r.fields) == t.width; !complete[r.line] {
			plainFaults++
		}
	}
	escaped := false
	for _, r := range quoted {
		guess := r.lines > 1 && !mayJoin && complete[r.line] && complete[r.line+r.lines-1]
		if r.bare || guess || len(r.fields) != t.width {
			quotedFaults++
		} else if r.escaped {
			escaped = true
		}
	}
	switch {
	case quotedFaults > plainFaults:
		return NoQuoting
	case escaped || quotedFaults < plainFaults || quotedByProgram(quoted):
		return CSVQuoting
	}
	return DetectQuoting
}

// quotedByProgram reports whether the quotes around whole fields follow a
// rule: they are on every row, or on just the fields with a comma or with a
// semicolon, as spreadsheets put them.
func quotedByProgram(rows []row) bool {
	if len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return r.quoted == nil }) {
		return true
	}
	return slices.ContainsFunc([]string{",", ";"}, func(mark string) bool {
		found := false
		for _, r := range rows {
			for i, field := range r.fields {
				isQuoted := i < len(r.quoted) && r.quoted[i]
				if isQuoted != strings.Contains(field, mark) {
					return false
				}
				found = found || isQuoted
			}
		}
		return found
	})
}
