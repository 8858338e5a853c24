package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// foldName keeps the letters and digits of a name, in lower case.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func foldNames(names []string) []string {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = foldName(name)
	}
	return folded
}

// The usual names of columns, folded, in order of preference.
var (
	textNames = strings.Fields("text texts sentence sentences question questions query queries utterance message content body")
	// otherTextNames mark a header, but are not chosen unasked.
	otherTextNames = strings.Fields("title subject summary headline description comment review prompt")
	// pairStems are numbered to name a pair's texts, as in sentence1 or text_b.
	pairStems = strings.Fields("sentence text question string sent phrase query utterance document doc title input s q t")
	// pairRoles name them by the part that they play.
	pairRoles = [][2]string{
		{"premise", "hypothesis"}, {"original", "paraphrase"}, {"text", "paraphrase"}, {"sentence", "paraphrase"},
		{"original", "rewrite"}, {"reference", "candidate"}, {"query", "candidate"}, {"text", "textpair"},
		{"source", "target"}, {"src", "tgt"}, {"left", "right"}, {"first", "second"}, {"a", "b"},
		{"anchor", "positive"}, {"query", "positive"}, {"sentence", "positive"}, {"anchor", "negative"},
	}
	// headerWords are those of which the names of texts are commonly made.
	headerWords = slices.Concat(textNames, otherTextNames, strings.Fields("anchor positive negative pos neg original paraphrase "+
		"paraphrased rewrite rewritten reworded simplified simple complex normal old new before after input output source target "+
		"reference candidate prediction hypothesis premise answer response passage document doc phrase string"))
	classNames = strings.Fields("label labels goldlabel gold quality isduplicate duplicate isparaphrase paraphrase " +
		"issame same ismatch match issimilar similar equivalent class y target")
	scoreNames      = strings.Fields("score similarity similarityscore relatedness relatednessscore")
	entailmentNames = strings.Fields("entailmentlabel entailmentjudgment entailment")
)

// usualPairs returns the pairs of columns whose names mark them as the texts.
func usualPairs(header []string) (found [][2]int) {
	names := foldNames(header)
	add := func(a, b string) {
		if i, j := slices.Index(names, a), slices.Index(names, b); i >= 0 && j >= 0 {
			found = append(found, [2]int{i, j})
		}
	}
	if add("sentence1", "sentence2"); found != nil {
		return found
	}
	for _, stem := range pairStems {
		for _, mark := range [][2]string{{"1", "2"}, {"a", "b"}, {"one", "two"}, {"first", "second"}, {"left", "right"}} {
			add(stem+mark[0], stem+mark[1])
			add(mark[0]+stem, mark[1]+stem)
		}
	}
	for _, roles := range pairRoles {
		if found == nil {
			add(roles[0], roles[1])
		}
	}
	return found
}

// namesOneText reports whether a header with no usual pair of names has half of
// one. A column is then missing, and no other should be taken for it.
func namesOneText(header []string) bool {
	return firstNamed(header, strings.Fields("sentence1 sentence2 text1 text2 question1 question2 sentencea sentenceb texta textb")) >= 0
}

// firstNamed returns the column with the first of the names that is present
// and not taken, or -1.
func firstNamed(header, names []string, taken ...int) int {
	folded := foldNames(header)
	for _, name := range names {
		if i := slices.Index(folded, name); i >= 0 && !slices.Contains(taken, i) {
			return i
		}
	}
	return -1
}

// columnNames returns the references that are names and not numbers.
func columnNames(references ...string) []string {
	return slices.DeleteFunc(slices.Clone(references), func(reference string) bool {
		_, err := strconv.Atoi(reference)
		return err == nil || reference == ""
	})
}

// holdsNames reports whether a row has every one of the names.
func holdsNames(r row, names []string) bool {
	folded := foldNames(r.fields)
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(folded, foldName(name)) })
}

// looksLikeName reports whether a field is short and is no sentence or number.
func looksLikeName(field string) bool {
	_, isNumber := parseNumber(field)
	return !isNumber && len(strings.Fields(field)) <= 3 && !strings.HasSuffix(field, ".") && !strings.HasSuffix(field, "!")
}

// hasHeaderWord reports whether a field is a name with a word such as "text" in it, as
// are "Old text" and "answer_2".
func hasHeaderWord(field string) bool {
	words := strings.FieldsFunc(strings.ToLower(field), func(r rune) bool { return !unicode.IsLetter(r) })
	return looksLikeName(field) && !strings.HasSuffix(field, "?") &&
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(headerWords, word) })
}

// column finds the column that a setting gives by name or number.
func (t *table) column(setting, reference string) (int, error) {
	if n, err := strconv.Atoi(reference); err == nil {
		if n < 1 || n > t.width {
			return 0, fmt.Errorf("there is no column %d for Settings.%s: they are numbered from 1 to %d", n, setting, t.width)
		}
		return n - 1, nil
	}
	if i := slices.Index(t.header, reference); i >= 0 {
		return i, nil
	}
	if i := slices.Index(foldNames(t.header), foldName(reference)); i >= 0 {
		return i, nil
	}
	if t.header == nil {
		return 0, fmt.Errorf("no header has the names in Settings.%s: the file starts %s", setting, textio.Excerpt(t.queue.peek(0).text))
	}
	return 0, fmt.Errorf("there is no column %q for Settings.%s: %s", reference, setting, t.describeColumns())
}

func (t *table) columns(setting string, references []string) ([]int, error) {
	var columns []int
	for _, reference := range references {
		column, err := t.column(setting, reference)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// checkUnique refuses a column that was found by a name which another shares.
func (t *table) checkUnique(setting string, column int) error {
	if column < 0 || t.header == nil || foldName(t.header[column]) == "" {
		return nil
	}
	names := foldNames(t.header)
	if other := slices.Index(names[column+1:], names[column]); other >= 0 {
		return fmt.Errorf("columns %d and %d are both named %s; give the right one's number in Settings.%s",
			column+1, column+other+2, textio.Excerpt(t.header[column]), setting)
	}
	return nil
}

func (t *table) describeColumns() string {
	if t.header == nil {
		return "no header was recognised in a file that starts " + textio.Excerpt(t.queue.peek(0).text)
	}
	return "the columns are " + list(t.header)
}

func (t *table) describeColumn(i int) string {
	if t.header == nil || t.header[i] == "" {
		return fmt.Sprintf("column %d", i+1)
	}
	return "column " + textio.Excerpt(t.header[i])
}

// list quotes the first few values.
func list(values []string) string {
	const most = 12
	quoted := make([]string, 0, most+1)
	for _, value := range values[:min(len(values), most)] {
		quoted = append(quoted, textio.Excerpt(value))
	}
	if len(values) > most {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}

// text returns the text in a column, which must not be blank.
func (t *table) text(r row, column int) (string, error) {
	switch text := r.field(column); {
	case text == "":
		return "", rowErrorf(r.line, "there is no text in %s", t.describeColumn(column))
	case strings.Contains(text, notText):
		return "", rowErrorf(r.line, "the value in %s is not text", t.describeColumn(column))
	default:
		return text, nil
	}
}

func extraFields(r row, columns []int) (extra []string) {
	for _, column := range columns {
		extra = append(extra, strings.TrimPrefix(r.field(column), notText))
	}
	return extra
}

// columnsWhere returns the columns, except those taken, in which more than the
// given share of the values that are not blank pass a test.
func (t *table) columnsWhere(rows []row, share float64, test func(string) bool, taken ...int) (columns []int) {
	passed, total := make([]int, t.width), make([]int, t.width)
	for _, r := range rows {
		for i := range min(t.width, len(r.fields)) {
			if value := r.field(i); value != "" {
				if total[i]++; test(value) {
					passed[i]++
				}
			}
		}
	}
	for i := range t.width {
		if float64(passed[i]) > share*float64(total[i]) && !slices.Contains(taken, i) {
			columns = append(columns, i)
		}
	}
	return columns
}
