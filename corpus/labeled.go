package corpus

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The usual names of columns beside the texts, folded, in order of preference.
var (
	labelNames = slices.Concat(
		strings.Fields("label labels goldlabel class category intent relevance quality isduplicate target"),
		scoreNames, entailmentNames)
	queryNames = strings.Fields("qid queryid")
)

// labelPrefix matches the labels that start fastText's lines, and TREC's.
var labelPrefix = regexp.MustCompile(`^\s*(?:((?:__label__\S+\s+)+)|(([A-Z]+):[a-z]+) )`)

// A labeledReader reads texts with any classes or numbers for labels.
type labeledReader struct {
	*table
	queryColumn  string
	texts        []int // one column, or two for pairs
	label, query int   // columns, or -1
	prefixed     bool  // each line starts with its label
}

func (t *labeledReader) next() (Example, error) {
	// As for pairs, a wide table with no header may have more on some rows.
	ragged := t.header == nil && t.delimiter == "\t" && t.width > 4
	r, err := t.nextRecord(slices.Max(t.texts), ragged)
	if err != nil {
		return Example{}, err
	}
	e := Example{Line: r.line, Query: strings.Clone(r.field(t.query))}
	if t.prefixed {
		e.Classes, r.fields[0] = t.cutLabels(r.fields[0])
	} else if label := strings.TrimPrefix(r.field(t.label), notText); label != "" {
		e.Classes = []string{strings.Clone(label)}
	}
	switch {
	case len(e.Classes) == 0 && t.Labels == RequireLabels:
		return Example{}, rowErrorf(r.line, "the text has no label")
	case t.query >= 0 && e.Query == "":
		return Example{}, rowErrorf(r.line, "there is no query in %s", t.describeColumn(t.query))
	}

	var sides []*Example
	for _, column := range t.texts {
		text, err := t.text(r, column)
		if err != nil {
			return Example{}, err
		}
		sides = append(sides, &Example{Texts: map[string]string{onlyText: text}, Line: r.line})
	}
	if len(sides) == 1 {
		e.Texts = sides[0].Texts
	} else {
		e.Left, e.Right = sides[0], sides[1]
	}
	return e, nil
}

func (t *labeledReader) cutLabels(s string) (labels []string, text string) {
	match := labelPrefix.FindStringSubmatch(s)
	if match == nil {
		return nil, s
	}
	fastText, fine, coarse := match[1], match[2], match[3]
	switch {
	case fastText != "":
		labels = strings.Fields(strings.ReplaceAll(fastText, "__label__", ""))
	case t.LabelColumn == "fine":
		labels = []string{fine}
	default:
		labels = []string{coarse}
	}
	return labels, s[len(match[0]):]
}

func (t *labeledReader) findLayout() error {
	isJSON, err := t.openJSON()
	if err == nil && !isJSON {
		err = t.findSyntax()
	}
	if err != nil {
		return err
	}
	rows, _ := t.sample(t.quoting)
	if err := errors.Join(t.findNamed(), t.findTexts(rows)); err != nil {
		return err
	}
	if t.label < 0 && !t.prefixed && t.Labels != IgnoreLabels {
		t.label = t.inferLabel(rows)
	}
	if t.header == nil && t.startsWithHeader(rows) {
		t.note("taking line %d for the header (see Settings.Header)", rows[0].line)
		return t.readHeader()
	}

	switch {
	case t.label >= 0 || t.prefixed || t.Labels != RequireLabels:
		return nil
	case t.width == 1:
		return fmt.Errorf("line %d: it is no tree or vector, and as a text it has no label; put a label and a tab before each text", t.queue.peek(0).number)
	}
	return fmt.Errorf("cannot tell which column holds the labels: %s; give it in Settings.LabelColumn", t.describeColumns())
}

// findSyntax settles the delimiter and the quoting, and reads a header that has a
// usual name or those in the settings.
func (t *labeledReader) findSyntax() error {
	t.readSepLine()
	given := t.delimiter != ""
	sample := sampleLines(t.table)
	prefixes := 0
	for _, l := range sample {
		if labelPrefix.MatchString(l.text) {
			prefixes++
		}
	}
	t.prefixed = !given && len(t.Columns) == 0 && 2*prefixes > len(sample)

	var header row
	found := false
	if !t.prefixed {
		header, found = t.findHeader(t.isHeader)
	}
	if !found && (t.prefixed || !t.findDelimiter() || !given && isProse(sample, t.delimiter) && t.Labels != RequireLabels) {
		t.delimiter, t.width, t.quoting = wholeLines, 1, NoQuoting
		_, found = t.findHeader(func(r row, above []row, _ string) bool {
			return len(above) == 0 && slices.Contains(slices.Concat(textNames, t.Columns), strings.ToLower(r.field(0)))
		})
	}
	if t.quoting == DetectQuoting {
		t.quoting = t.detectQuoting(header, false)
	}
	if !found && t.Header != nil && *t.Header {
		return t.readHeader()
	}
	return nil
}

// isProse reports whether a delimiter looks like punctuation: a space follows it.
func isProse(sample []line, delimiter string) bool {
	spaced := 0
	for _, l := range sample {
		if strings.Count(l.text, delimiter) == strings.Count(l.text, delimiter+" ") {
			spaced++
		}
	}
	return delimiter != "\t" && 2*spaced >= len(sample)
}

func (t *labeledReader) isHeader(r row, _ []row, delimiter string) bool {
	if r.filled() < 2 {
		return false
	}
	names := columnNames(append([]string{t.LabelColumn, t.queryColumn}, t.Columns...)...)
	if len(names) > 0 {
		return holdsNames(r, names)
	}
	if slices.ContainsFunc(r.fields, func(f string) bool { return !looksLikeName(strings.TrimSpace(f)) }) {
		return false
	}
	column := firstNamed(r.fields, slices.Concat(labelNames, textNames))
	if column < 0 {
		return usualPairs(r.fields) != nil
	}
	// A class may be called "question" or "label" too, but then other rows have it.
	return !slices.ContainsFunc(t.queue.lines, func(l line) bool {
		other := splitLine(l, delimiter)
		return other.field(column) == r.field(column) && !slices.Equal(other.fields, r.fields)
	})
}

// findNamed sets the columns of the label and the query, if the settings or the
// header name them.
func (t *labeledReader) findNamed() (err error) {
	t.label, t.query = firstNamed(t.header, labelNames), firstNamed(t.header, queryNames)
	if t.label >= 0 && slices.ContainsFunc(usualPairs(t.header), func(p [2]int) bool { return p[1] == t.label }) {
		t.label = -1 // "target" beside "source" is a text.
	}
	if t.queryColumn != "" {
		if t.query, err = t.column("QueryColumn", t.queryColumn); err != nil {
			return err
		}
	}
	if t.LabelColumn != "" && !t.prefixed {
		t.label, err = t.column("LabelColumn", t.LabelColumn)
		return err
	}
	return t.checkUnique("LabelColumn", t.label)
}

func (t *labeledReader) findTexts(rows []row) (err error) {
	pairs := usualPairs(t.header)
	switch {
	case len(t.Columns) > 0:
		t.texts, err = t.columns("Columns", t.Columns)
		if err == nil && slices.Contains(t.texts, t.label) && t.LabelColumn == "" {
			t.label = -1
		}
		return err
	case t.width == 1:
		t.texts = []int{0}
		return nil
	case len(pairs) == 1:
		t.texts = pairs[0][:]
		return nil
	}

	// Texts have spaces. So may a label or the name of a query, but those repeat.
	t.texts = t.columnsWhere(rows, 0.5, func(field string) bool { return strings.Contains(field, " ") }, t.label)
	if len(t.texts) == t.width {
		fewest := slices.MinFunc(t.texts, func(a, b int) int { return distinct(rows, a) - distinct(rows, b) })
		if t.Labels == RequireLabels || 2*distinct(rows, fewest) <= len(rows) && t.header == nil {
			t.texts = slices.DeleteFunc(t.texts, func(c int) bool { return c == fewest })
		}
	}
	if named := firstNamed(t.header, textNames, t.label); named >= 0 && len(t.texts) != 2 {
		t.texts = []int{named}
	}
	if len(t.texts) == 0 && t.width == 2 && t.label >= 0 {
		t.texts = []int{1 - t.label}
	}
	switch len(t.texts) {
	case 1:
	case 2:
		t.note("taking %s and %s for a pair of texts (see Settings.Columns)", t.describeColumn(t.texts[0]), t.describeColumn(t.texts[1]))
	default:
		return fmt.Errorf("cannot tell which columns hold the texts: %s; give one or two in Settings.Columns", t.describeColumns())
	}
	return nil
}

func distinct(rows []row, column int) int {
	values := map[string]bool{}
	for _, r := range rows {
		values[r.field(column)] = true
	}
	return len(values)
}

// inferLabel returns the one other column that can hold labels, or -1. Among
// several, that is the only one of fractions, as in the STS Benchmark.
func (t *labeledReader) inferLabel(rows []row) int {
	taken := append(slices.Clone(t.texts), t.query)
	isFraction := func(field string) bool { return isNumber(field) && strings.Contains(field, ".") }
	others := t.columnsWhere(rows, 0, func(string) bool { return true }, taken...)
	if len(others) > 1 {
		others = slices.DeleteFunc(others, func(c int) bool { return countsRows(rows, c) })
	}
	if len(others) > 1 {
		others = t.columnsWhere(rows, 0.5, isFraction, taken...)
	}
	if len(others) != 1 {
		return -1
	}
	return others[0]
}

// startsWithHeader recognises a header of unfamiliar names: no field has a space or
// is a number, and no other row has its label.
func (t *labeledReader) startsWithHeader(rows []row) bool {
	if t.Header != nil || t.label < 0 || len(rows) < 2 {
		return false
	}
	first := rows[0]
	isName := !slices.ContainsFunc(first.fields, func(f string) bool { return !looksLikeName(f) || strings.Contains(strings.TrimSpace(f), " ") })
	return isName && !slices.ContainsFunc(rows[1:], func(r row) bool { return r.field(t.label) == first.field(t.label) })
}
