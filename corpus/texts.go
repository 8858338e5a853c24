package corpus

import (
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
// It also reads one column of a tab-separated, CSV or JSON Lines file: the
// one in [Settings.Columns], or else one with a name such as text, sentence or
// question. Like [ScanPairs], it decides from the first 1,000 lines or 1 MiB.
func ScanTexts(r io.Reader, s Settings) iter.Seq2[Text, error] {
	return scan(r, s, func(in *source) (func() (Text, error), error) {
		t, err := openTable(in, 1)
		if err != nil {
			return nil, err
		}
		list := &textReader{table: t}
		return list.next, list.findLayout()
	})
}

type textReader struct {
	*table
	textColumn int
	extra      []int
}

func (t *textReader) next() (Text, error) {
	r, err := t.nextRecord(t.textColumn, false)
	if err != nil {
		return Text{}, err
	}
	text, err := t.text(r, t.textColumn)
	return Text{Text: text, Line: r.line, Extra: extraFields(r, t.extra)}, err
}

func (t *textReader) findLayout() error {
	isJSON, err := t.openJSON()
	if err == nil && !isJSON {
		err = t.findSyntax()
	}
	if err != nil {
		return err
	}
	switch {
	case len(t.Columns) > 0:
		t.textColumn, err = t.column("Columns", t.Columns[0])
	case t.width > 1:
		if t.textColumn = firstNamed(t.header, textNames); t.textColumn < 0 {
			return fmt.Errorf("cannot tell which of the %d columns holds the texts: %s; give its name or number in Settings.Columns", t.width, t.describeColumns())
		}
		err = t.checkUnique("Columns", t.textColumn)
	}
	if len(t.Columns) == 0 && t.header != nil && !isJSON {
		t.note("taking the first row for a header, and the texts from %s (see Settings.Header and Settings.Columns)", t.describeColumn(t.textColumn))
	}
	if err == nil {
		t.extra, err = t.columns("ExtraColumns", t.ExtraColumns)
	}
	return err
}

func (t *textReader) findSyntax() error {
	t.readSepLine()
	isTable := t.delimiter != "" || len(t.Columns) > len(columnNames(t.Columns...))
	header, found := t.findHeader(t.isHeader)
	if !found && (!isTable || !t.findDelimiter()) {
		t.delimiter, t.width = wholeLines, 1
		if header, found = t.findHeader(t.isLoneHeader); !found {
			t.noteTabs()
		}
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
	if names := columnNames(t.Columns...); len(names) > 0 && holdsNames(r, names) {
		return true
	}
	named := firstNamed(r.fields, textNames) >= 0 || usualPairs(r.fields) != nil
	if !named || slices.ContainsFunc(r.fields, func(f string) bool { return !looksLikeName(strings.TrimSpace(f)) }) {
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

func (t *textReader) isLoneHeader(r row, above []row, _ string) bool {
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
