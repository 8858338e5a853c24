package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Text is an entry of a list of texts.
type Text struct {
	Text  string   // valid UTF-8, not blank, without surrounding space
	Line  int      // where it starts, counted from 1 with blank lines included
	Extra []string // the values of Settings.ExtraColumns
}

// ReadTexts collects the texts of [ScanTexts].
func ReadTexts(r io.Reader, s Settings) ([]Text, error) { return collect(ScanTexts(r, s)) }

// ScanTexts streams the lines of a file that are not blank.
//
// It also reads a column of a tab-separated, CSV or JSON file: those in
// [Settings.Columns], or else one with a name such as text, sentence or question. JSON
// may be an array or JSON Lines, of objects, arrays or strings. Like [ScanPairs], it
// decides from the first 1,000 lines or 1 MiB.
func ScanTexts(r io.Reader, s Settings) iter.Seq2[Text, error] {
	return scan(r, s, new(textReader).open)
}

// columnSeparator joins the columns of one text. A blank line ends a sentence, which a
// title may not do by itself.
const columnSeparator = "\n\n"

type textReader struct {
	*table
	textColumns, extra []int
	last               extent // of the last text's record
}

func (t *textReader) open(in *source) (next func() (Text, error), err error) {
	t.table, err = openTable(in, len(in.Columns) == 0)
	if err != nil {
		return nil, err
	}
	return t.next, t.findLayout()
}

func (t *textReader) next() (Text, error) {
	r, err := t.nextRecord(slices.Min(t.textColumns), false)
	if err != nil {
		return Text{}, err
	}
	t.last = r.extent

	text, err := t.joinedText(r)
	return Text{Text: text, Line: r.line, Extra: extraFields(r, t.extra)}, err
}

// joinedText joins the columns of the text that are not blank. One must not be.
func (t *textReader) joinedText(r row) (string, error) {
	joined := ""
	for _, column := range t.textColumns {
		if r.field(column) == "" {
			continue
		}
		part, err := t.text(r, column)
		if err != nil {
			return "", err
		}
		if joined != "" {
			joined += columnSeparator
		}
		joined += part
	}

	if joined == "" {
		return t.text(r, t.textColumns[0])
	}
	return joined, nil
}

func (t *textReader) findLayout() error {
	isJSON, err := t.openJSON()
	switch {
	case err != nil:
		return err
	case !isJSON:
		err = t.findSyntax()
	case t.json == jsonArrays && t.startsWithNames():
		err = t.readHeader()
	}
	if err != nil {
		return err
	}

	if err := t.findTextColumns(); err != nil {
		return err
	}
	if len(t.Columns) == 0 && t.header != nil && t.json != jsonObjects {
		t.note("taking the first row for a header, and the texts from %s (see Settings.Header and Settings.Columns)", t.describeColumn(t.textColumns[0]))
	}
	t.extra, err = t.columns("ExtraColumns", t.ExtraColumns)
	return err
}

func (t *textReader) findTextColumns() (err error) {
	switch {
	case len(t.Columns) > 0:
		t.textColumns, err = t.columns("Columns", t.Columns)
		if err == nil && len(slices.Compact(slices.Sorted(slices.Values(t.textColumns)))) < len(t.textColumns) {
			err = errors.New("Settings.Columns gives the same column twice")
		}
		return err
	case t.width <= 1:
		t.textColumns = []int{0}
		return nil
	}

	column := firstNamed(t.header, textNames)
	if column < 0 {
		return fmt.Errorf("cannot tell which of the %d columns holds the texts: %s; give its name or number in Settings.Columns", t.width, t.describeColumns())
	}
	t.textColumns = []int{column}
	return t.checkUnique("Columns", column)
}

// startsWithNames reports whether the first of some JSON arrays is a header.
func (t *textReader) startsWithNames() bool {
	if t.Header != nil {
		return *t.Header
	}
	first, err := t.split(t.queue.peek(0))
	return err == nil && len(first.fields) > 1 && (t.namesColumns(first) || namesTexts(first))
}

// namesColumns reports whether a row has the names that the settings ask for.
func (t *textReader) namesColumns(r row) bool {
	names := columnNames(t.Columns...)
	return len(names) > 0 && holdsNames(r, names)
}

// namesTexts reports whether a row is all names, and one is usual for a column of texts.
func namesTexts(r row) bool {
	named := firstNamed(r.fields, slices.Concat(textNames, otherTextNames)) >= 0 || usualPairs(r.fields) != nil
	return named && !slices.ContainsFunc(r.fields, func(f string) bool { return !looksLikeName(strings.TrimSpace(f)) })
}

func (t *textReader) findSyntax() error {
	t.readSepLine()
	isTable := t.delimiter != "" || len(t.Columns) > len(columnNames(t.Columns...))
	header, found := t.findHeader(t.isHeader)
	if !found && (!isTable || !t.findDelimiter()) {
		t.delimiter, t.width = wholeLines, 1
		if header, found = t.findHeader(t.isLoneHeader); !found {
			t.noteTabs()
			t.escapes = t.quoting == DetectQuoting && t.holdsJSONStrings()
		}
	}
	if t.escapes {
		t.quoting = CSVQuoting // for the lines with no backslash, where JSON agrees
	}
	if t.quoting == DetectQuoting {
		// Only a header shows that a lone column is from a spreadsheet, whose cells may span lines.
		if t.quoting = t.detectQuoting(header, found && t.width == 1); t.quoting == DetectQuoting && t.width == 1 {
			t.quoting = NoQuoting
		}
	}
	if !found && t.Header != nil && *t.Header {
		return t.readHeader()
	}
	return nil
}

// isHeader accepts the header of a table with several columns. A sentence with
// a comma in it can look like one, so the lines below must have columns too.
func (t *textReader) isHeader(r row, above []row, delimiter string) bool {
	if len(r.fields) < 2 {
		return false
	}
	if t.namesColumns(r) {
		return true
	}
	if !namesTexts(r) {
		return false
	}

	trial := *t.table
	trial.delimiter = delimiter
	for _, quoting := range []Quoting{NoQuoting, CSVQuoting} {
		rows, faults := trial.sample(quoting)
		width, count := commonWidth(rows)
		if width == len(r.fields) && (count > 1 || len(rows) == 1) && 4*count >= 3*(len(rows)+faults-len(above)) {
			return true
		}
	}
	return false
}

func (t *table) isLoneHeader(r row, above []row, _ string) bool {
	if names := columnNames(t.Columns...); len(names) > 0 {
		return holdsNames(r, names)
	}
	return len(above) == 0 && slices.Contains(textNames, strings.ToLower(r.field(0)))
}

func (t *textReader) noteTabs() {
	tabbed := 0
	for _, l := range t.queue.lines {
		if strings.Contains(strings.TrimSpace(l.text), "\t") {
			tabbed++
		}
	}
	if 2*tabbed > len(t.queue.lines) {
		t.note("reading whole lines although most hold tabs; to read one column, give it in Settings.Columns")
	}
}
