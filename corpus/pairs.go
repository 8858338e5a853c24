package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// A Pair is a row of a pair file.
type Pair struct {
	A, B    string   // valid UTF-8, not blank, without surrounding space
	Label   bool     // whether they are paraphrases
	Labeled bool     // whether the row says
	Line    int      // where the row starts, counted from 1
	Extra   []string // the values of Settings.ExtraColumns
}

// ReadPairs collects the pairs of [ScanPairs].
func ReadPairs(r io.Reader, s Settings) ([]Pair, error) { return collect(ScanPairs(r, s)) }

// ScanPairs streams the pairs of a tab-separated, CSV or JSON file. JSON may be an
// array of records or JSON Lines, and a record an object or an array.
//
// The plain form has the header sentence1, sentence2 and label, in any order;
// other columns are ignored. The names that published corpora use are known
// too, and a title above the header is passed over. Without a header, the
// texts are the two columns that hold words.
//
// The layout is decided from the first 1,000 lines or 1 MiB, which are read
// before the first pair is returned, unless [Settings.Paused] is set.
func ScanPairs(r io.Reader, s Settings) iter.Seq2[Pair, error] {
	return scan(r, s, func(in *source) (func() (Pair, error), error) {
		if err := checkLabelSettings(&in.Settings); err != nil {
			return nil, err
		}
		if len(in.Columns) != 0 && len(in.Columns) != 2 {
			return nil, fmt.Errorf("Settings.Columns gives %d columns, not 2", len(in.Columns))
		}
		t, err := openTable(in, false)
		if err != nil {
			return nil, err
		}
		p := &pairReader{table: t, labels: labeler{Settings: &in.Settings}, label: -1}
		return p.next, p.findLayout()
	})
}

type pairReader struct {
	*table
	labels      labeler
	a, b, label int // columns; label is -1 if there is none
	extra       []int
}

func (p *pairReader) next() (Pair, error) {
	// A table with no header and columns to spare, like the STS Benchmark, may
	// have more on some rows. In any other, a long row has a stray delimiter.
	ragged := p.header == nil && p.delimiter == "\t" && p.width > 4
	r, err := p.nextRecord(max(p.a, p.b), ragged)
	if errors.Is(err, io.EOF) {
		if err := p.labels.finish(); err != nil {
			return Pair{}, err
		}
	}
	if err != nil {
		return Pair{}, err
	}
	// A row may stop before its label. If it ends in one, something else is missing.
	if len(r.fields) <= p.label && isValue(r.field(len(r.fields)-1)) {
		return Pair{}, p.widthError(r)
	}
	pair := Pair{Line: r.line, Extra: extraFields(r, p.extra)}
	if pair.A, err = p.text(r, p.a); err != nil {
		return Pair{}, err
	}
	if pair.B, err = p.text(r, p.b); err != nil {
		return Pair{}, err
	}
	if p.label < 0 || p.Labels == IgnoreLabels {
		return pair, nil
	}
	pair.Label, pair.Labeled, err = p.labels.parse(r.field(p.label))
	switch {
	case errors.Is(err, errThreeClasses), errors.Is(err, errLateClass):
		return Pair{}, fmt.Errorf("line %d: %w", r.line, err)
	case err != nil:
		return Pair{}, &RowError{r.line, err}
	case !pair.Labeled && p.Labels == RequireLabels && isNumber(r.field(p.label)):
		return Pair{}, rowErrorf(r.line, "the -1 in %s means that there is no label; if it is a class, list it in Settings.Negative", p.describeColumn(p.label))
	case !pair.Labeled && p.Labels == RequireLabels:
		return Pair{}, rowErrorf(r.line, "there is no label in %s", p.describeColumn(p.label))
	}
	return pair, nil
}

func (p *pairReader) findLayout() error {
	if err := p.findSyntax(); err != nil {
		return err
	}
	rows, _ := p.sample(p.quoting)
	if p.header == nil && len(rows) > 0 && p.startsWithHeader(rows) {
		p.note("taking line %d for the header (see Settings.Header)", rows[0].line)
		if err := p.readHeader(); err != nil {
			return err
		}
		rows = rows[1:]
	}
	if p.header != nil && hasRowNames(rows, p.width) {
		p.header, p.width = slices.Insert(p.header, 0, ""), p.width+1
	}
	inferred, err := p.findTexts(rows)
	if err != nil {
		return err
	}
	if err := p.findLabel(rows, inferred || p.header == nil); err != nil {
		return err
	}
	if p.extra, err = p.columns("ExtraColumns", p.ExtraColumns); err != nil {
		return err
	}
	if inferred && (p.header != nil || p.width > 3) {
		p.note("taking the texts from %s and %s (see Settings.Columns)", p.describeColumn(p.a), p.describeColumn(p.b))
	}
	p.noteDoubts(rows)
	if p.label < 0 || p.Labels == IgnoreLabels {
		return nil
	}
	if err := p.labels.checkColumn(p.table, rows, p.label); err != nil {
		return err
	}
	return p.labels.survey(p.table, rows, p.label)
}

// noteDoubts tells of a first pair that may be a header, and of the third text of triplets.
func (p *pairReader) noteDoubts(rows []row) {
	if p.header == nil && p.Header == nil && len(rows) > 1 && looksLikeName(rows[0].field(p.a)) && looksLikeName(rows[0].field(p.b)) {
		sentences := p.columnsWhere(rows[1:], 0.9, func(field string) bool { return !looksLikeName(field) })
		if slices.Contains(sentences, p.a) && slices.Contains(sentences, p.b) && p.label < 0 {
			p.note("taking line %d for a pair, though it is unlike the rest (see Settings.Header)", rows[0].line)
		}
	}

	third := firstNamed(p.header, []string{"negative"}, p.a, p.b)
	if third >= 0 && len(p.Columns) == 0 {
		p.note("ignoring %s (see Settings.Columns)", p.describeColumn(third))
	}
}

// findSyntax settles the delimiter and the quoting, and reads a header that
// has the usual names or those in the settings.
func (p *pairReader) findSyntax() error {
	if isJSON, err := p.openJSON(); isJSON || err != nil {
		return err
	}
	p.readSepLine()
	header, ok := p.findHeader(p.isHeader)
	if !ok && !p.findDelimiter() {
		first := p.queue.peek(0)
		if first.err != nil {
			return first.err
		}
		return fmt.Errorf("line %d: cannot find two columns in %s; separate them with tabs, commas or semicolons, or set Settings.Delimiter",
			first.number, textio.Excerpt(first.text))
	}
	if p.quoting == DetectQuoting {
		p.quoting = p.detectQuoting(header, false)
	}
	return nil
}

func (p *pairReader) isHeader(r row, above []row, delimiter string) bool {
	if r.filled() < 2 {
		return false
	}
	if names := columnNames(p.Columns...); len(names) > 0 && holdsNames(r, names) {
		return true
	}
	named := usualPairs(r.fields)
	if named == nil {
		return false
	}
	if label := firstNamed(r.fields, classNames[:5]); label >= 0 {
		return !slices.ContainsFunc(above, func(title row) bool { return title.filled() >= r.filled() && isBinary(title.field(label)) })
	}
	// The texts of a pair could be "a" and "b", but then it has a label or
	// follows rows like itself.
	isTriplet := foldName(r.fields[named[0][1]]) == "positive" || foldName(r.fields[named[0][1]]) == "negative"
	isLabel := func(field string) bool {
		return isValue(strings.TrimSpace(field)) && !slices.Contains(classNames, foldName(field)) && (!isTriplet || !hasHeaderWord(field))
	}
	isRow := func(title row) bool { return delimiter == "\t" && title.filled() >= r.filled() }
	return !slices.ContainsFunc(r.fields, isLabel) && !slices.ContainsFunc(above, isRow)
}

// startsWithHeader recognises a header of unfamiliar names: its fields are
// short, and either two have words such as "text" above columns of sentences, or
// one is a word above a column of labels or numbers.
func (p *pairReader) startsWithHeader(rows []row) bool {
	if p.Header != nil {
		return *p.Header
	}
	first := rows[0]
	if names := columnNames(p.LabelColumn); len(names) > 0 && holdsNames(first, names) {
		return true
	}
	if p.json == jsonArrays && p.isHeader(first, nil, "") {
		return true
	}
	for i := range first.fields {
		if !looksLikeName(first.field(i)) {
			return false
		}
	}

	// Titles such as "New message" are pairs, if the rows below are as short.
	sentences := p.columnsWhere(rows[1:], 0.5, func(field string) bool { return holdsWords(field) && !looksLikeName(field) })
	named := slices.DeleteFunc(sentences, func(column int) bool { return !hasHeaderWord(first.field(column)) })
	if len(named) >= 2 && !slices.ContainsFunc(first.fields, func(field string) bool { return isBinary(field) && !hasHeaderWord(field) }) {
		return true
	}
	return len(first.fields) == p.width && slices.ContainsFunc(p.columnsWhere(rows[1:], 0.9, isValue), func(column int) bool {
		name := first.field(column)
		return !isMissing(name) && (!isBinary(name) || isNumber(rows[1].field(column)))
	})
}

// hasRowNames recognises R's write.table, whose header leaves out the column
// of row numbers.
func hasRowNames(rows []row, width int) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool {
		return r.filled() != width+1 || r.quoted == nil || !r.quoted[0] || !isNumber(r.field(0))
	})
}

// findTexts sets the columns of the texts, and reports whether it had to infer
// them from their values.
func (p *pairReader) findTexts(rows []row) (inferred bool, err error) {
	if len(p.Columns) > 0 {
		columns, err := p.columns("Columns", p.Columns)
		if err != nil {
			return false, err
		}
		if p.a, p.b = columns[0], columns[1]; p.a == p.b {
			return false, errors.New("Settings.Columns gives the same column twice")
		}
		return false, nil
	}
	named := usualPairs(p.header)
	if len(named) == 1 {
		p.a, p.b = named[0][0], named[0][1]
		return false, errors.Join(p.checkUnique("Columns", p.a), p.checkUnique("Columns", p.b))
	}
	var taken []int
	if column, err := p.column("LabelColumn", p.LabelColumn); err == nil && p.LabelColumn != "" {
		taken = append(taken, column)
	}
	columns := p.columnsWhere(rows, 0.4, holdsWords, taken...)
	if len(columns) > 2 {
		columns = p.columnsWhere(rows, 0.4, func(field string) bool { return holdsWords(field) && strings.Contains(field, " ") }, taken...)
	}
	if len(named) > 1 || len(columns) != 2 || namesOneText(p.header) {
		return false, fmt.Errorf("cannot find the two columns of texts: %s; give their names or numbers in Settings.Columns", p.describeColumns())
	}
	p.a, p.b = columns[0], columns[1]
	return true, nil
}

// holdsWords reports whether a value is no label, number or identifier like T-17.
func holdsWords(field string) bool {
	return !isBinary(field) && !isMissing(field) && (strings.Contains(field, " ") || !strings.ContainsAny(field, "0123456789"))
}

// findLabel sets the column of the labels. It judges by values only if the
// names, being absent or unfamiliar, told nothing of the texts either.
func (p *pairReader) findLabel(rows []row, byValues bool) (err error) {
	if p.LabelColumn != "" {
		if p.label, err = p.column("LabelColumn", p.LabelColumn); err == nil && (p.label == p.a || p.label == p.b) {
			err = fmt.Errorf("Settings.LabelColumn gives %s, which holds a text", p.describeColumn(p.label))
		}
		return err
	}
	names := slices.Concat(classNames, scoreNames, entailmentNames)
	if p.Cutoff != nil {
		names = slices.Concat(scoreNames, classNames)
	} else if len(p.Positive) > 0 {
		names = slices.Concat(classNames, entailmentNames, scoreNames)
	}
	if p.label = firstNamed(p.header, names, p.a, p.b); p.label >= 0 && p.Labels != IgnoreLabels {
		return p.checkUnique("LabelColumn", p.label)
	}
	if p.label < 0 && byValues {
		p.label = p.inferLabel(rows)
	}
	if p.label < 0 && p.Labels != IgnoreLabels && (p.Labels == RequireLabels || p.Cutoff != nil || len(p.Positive) > 0) {
		return fmt.Errorf("the pairs have no labels: %s; if a column does hold them, give it in Settings.LabelColumn", p.describeColumns())
	}
	return nil
}

// inferLabel returns the one column beside the texts that can hold labels, or -1.
func (p *pairReader) inferLabel(rows []row) int {
	isFraction := func(field string) bool { return isNumber(field) && strings.ContainsAny(field, ".,") }
	others := p.columnsWhere(rows, 0, func(string) bool { return true }, p.a, p.b)
	if len(others) == 1 && !countsRows(rows, others[0]) {
		return others[0]
	}
	for _, columns := range [][]int{
		p.columnsWhere(rows, 0, func(field string) bool { return isListed(field, p.Positive) }, p.a, p.b),
		p.columnsWhere(rows, 0.9, isBinary, p.a, p.b),
		p.columnsWhere(rows, 0.5, isFraction, p.a, p.b),
	} {
		if columns = slices.DeleteFunc(columns, func(c int) bool { return countsRows(rows, c) }); len(columns) == 1 {
			return columns[0]
		}
	}
	return -1
}

// countsRows reports whether a column numbers the rows. It takes three rows to
// tell that from the labels 0 and 1.
func countsRows(rows []row, column int) bool {
	if len(rows) < 2 {
		return false
	}
	start, _ := parseNumber(rows[0].field(column))
	for i, r := range rows {
		if x, ok := parseNumber(r.field(column)); !ok || x != start+float64(i) {
			return false
		}
	}
	return start+float64(len(rows)) > 2
}
