package corpus

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/textio"
)

// LabelUse says whether pairs need labels.
type LabelUse int

const (
	// OptionalLabels reads labels where there are any.
	OptionalLabels LabelUse = iota
	// RequireLabels makes a file or a row without a label an error.
	RequireLabels
	// IgnoreLabels reads none, so that any values may stand in their column.
	IgnoreLabels
)

// labelWords includes the Booleans of spreadsheets in other languages.
var labelWords = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq("true t yes y paraphrase duplicate equivalent same match similar positive pos wahr vrai verdadero verdadeiro vero waar") {
		words[word] = true
	}
	for word := range strings.FieldsSeq("false f no n notparaphrase nonparaphrase noparaphrase notduplicate nonduplicate notequivalent " +
		"different nomatch dissimilar notsimilar negative neg falsch faux falso onwaar") {
		words[word] = false
	}
	return words
}()

// parseNumber reads a finite number as a person or a spreadsheet writes it:
// perhaps with a decimal comma, a typographic minus, or marked as text.
func parseNumber(s string) (float64, bool) {
	if formula, ok := strings.CutPrefix(s, `="`); ok {
		s = strings.TrimSuffix(formula, `"`)
	}
	s = strings.Map(narrow, strings.TrimPrefix(s, "'"))
	if s == "" || !strings.ContainsAny(s[:1], "+-.,0123456789") {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

// narrow gives the ASCII form of a minus sign or a full-width character.
func narrow(r rune) rune {
	switch {
	case r == '−':
		return '-'
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	}
	return r
}

// parseBinary reads a label that needs no setting.
func parseBinary(s string) (label, ok bool) {
	if x, isNumber := parseNumber(s); isNumber {
		return x == 1, x == 1 || x == 0 || x == -1
	}
	if strings.ContainsAny(s, "?!.") {
		return false, false
	}
	label, ok = labelWords[foldName(s)]
	return label, ok
}

func isBinary(s string) bool {
	_, ok := parseBinary(s)
	return ok
}

func isNumber(s string) bool {
	_, ok := parseNumber(s)
	return ok
}

// isValue reports whether s could be a label or a score.
func isValue(s string) bool { return isNumber(s) || isBinary(s) }

func isMissing(s string) bool {
	return slices.Contains([]string{"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}, strings.ToLower(s))
}

// A labeler turns the values of one column into labels.
type labeler struct {
	*Settings
	evidence      minusOneEvidence
	metMinusOne   bool // a row so far had the label -1
	matched, read bool // some label was in Positive; some label was read
}

func checkLabelSettings(s *Settings) error {
	switch {
	case s.Labels < OptionalLabels || s.Labels > IgnoreLabels:
		return fmt.Errorf("Settings.Labels has the unknown value %d", s.Labels)
	case s.Cutoff != nil && len(s.Positive) > 0:
		return errors.New("set either Settings.Cutoff or Settings.Positive, not both")
	case s.Cutoff != nil && (math.IsNaN(*s.Cutoff) || math.IsInf(*s.Cutoff, 0)):
		return fmt.Errorf("Settings.Cutoff is %v", *s.Cutoff)
	case len(s.Negative) > 0 && len(s.Positive) == 0:
		return errors.New("Settings.Negative needs Settings.Positive")
	}
	for _, name := range s.Negative {
		if isListed(name, s.Positive) {
			return fmt.Errorf("%q is in both Settings.Positive and Settings.Negative", name)
		}
	}
	return nil
}

func isListed(value string, names []string) bool {
	x, numeric := parseNumber(value)
	return slices.ContainsFunc(names, func(name string) bool {
		y, ok := parseNumber(name)
		return numeric && ok && x == y || strings.EqualFold(value, strings.TrimSpace(name))
	})
}

const labelAdvice = "set Settings.Cutoff for graded scores, or list the classes that are paraphrases in Settings.Positive"

func (l *labeler) parse(value string) (label, labeled bool, err error) {
	missing, err := l.resolveMinusOne(value)
	if missing || err != nil {
		return false, false, err
	}

	positive, negative := isListed(value, l.Positive), isListed(value, l.Negative)
	x, numeric := parseNumber(value)
	switch {
	case positive || negative:
		l.matched, l.read = l.matched || positive, true
		return positive, true, nil
	case isMissing(value):
		return false, false, nil
	case len(l.Negative) > 0:
		return false, false, fmt.Errorf("the label %s is in neither Settings.Positive nor Settings.Negative", textio.Excerpt(value))
	case len(l.Positive) > 0:
		l.read = true
		return false, true, nil
	case l.Cutoff != nil && !numeric:
		return false, false, fmt.Errorf("the label %s is not a number to compare with Settings.Cutoff", textio.Excerpt(value))
	case l.Cutoff != nil:
		return x >= *l.Cutoff, true, nil
	}
	label, ok := parseBinary(value)
	if !ok {
		return false, false, fmt.Errorf("the label %s is not 1 or 0, true or false, yes or no; correct it, or %s", textio.Excerpt(value), labelAdvice)
	}
	return label, true, nil
}

// checkColumn refuses a column in which labels are not binary as a rule. Were
// those rows skipped one by one, the scores 0 and 1 would pass for classes.
func (l *labeler) checkColumn(t *table, rows []row, column int) error {
	if len(l.Positive) > 0 {
		return nil
	}
	readable := isBinary
	if l.Cutoff != nil {
		readable = isNumber
	}
	var values []string
	var firstLine, unread, numbers, total int
	for _, r := range rows {
		value := r.field(column)
		if isMissing(value) {
			continue
		}
		if total++; isNumber(value) {
			numbers++
		}
		if len(values) < 5 && !slices.Contains(values, value) {
			values = append(values, value)
		}
		if !readable(value) {
			if unread++; firstLine == 0 {
				firstLine = r.line
			}
		}
	}
	// Stray words among binary labels are slips, but stray numbers are grades.
	if graded := numbers == total && 10*unread > total; unread < 2 || !graded && 2*unread <= total {
		return nil
	}
	holds := fmt.Sprintf("line %d: %s holds", firstLine, t.describeColumn(column))
	switch {
	case l.Cutoff != nil:
		return fmt.Errorf("%s %s, which Settings.Cutoff cannot compare; give the column of scores in Settings.LabelColumn", holds, list(values))
	case numbers == total:
		return fmt.Errorf("%s graded scores or more than two classes (%s); %s", holds, list(values), labelAdvice)
	}
	return fmt.Errorf("%s class names (%s); list those that are paraphrases in Settings.Positive", holds, list(values))
}

// finish catches a misspelt class name, which would make every pair negative, and
// a long file whose labels are all hidden.
func (l *labeler) finish() error {
	if l.evidence.counted && l.evidence.onlyMinusOne() && l.minusOneIsOpen() {
		return errOnlyMinusOne
	}
	if l.read && !l.matched && len(l.Negative) == 0 {
		return fmt.Errorf("no label is in Settings.Positive (%s); check the spelling, or list the other classes in Settings.Negative", list(l.Positive))
	}
	return nil
}
