package corpus

import (
	"errors"
	"slices"
)

// The label -1 has two meanings. Beside +1 it is the negative class, as in LIBSVM, and
// among other negative scores it is a score. In Hugging Face's data sets it means that a
// row has no label, and then stands alone or beside other classes or scores.

// These are faults of the file: skipping rows would not mend them.
var (
	errThreeClasses = errors.New("the labels include both 0 and -1; list the classes in Settings.Positive and Settings.Negative, " +
		"and leave -1 out if it means no label")
	errLateClass = errors.New("earlier labels were all +1 and -1, but this one shows that -1 may mean no label; " +
		"list the classes in Settings.Positive and Settings.Negative, and leave -1 out if it does")
	errOnlyMinusOne = errors.New("every label is -1, which means no label in Hugging Face's data sets; " +
		"if no pair is a paraphrase, set Settings.Positive to 1 and Settings.Negative to -1")
)

// minusOneEvidence is what the labels so far tell about the meaning of -1.
type minusOneEvidence struct {
	plusOne, minusOne, zero bool // these labels have been seen
	other                   bool // so has one that is not +1 or -1
	negative                bool // so has a negative number other than -1

	hidden  bool // the file has no label but -1, or looks like such a file
	counted bool // a -1 has been taken for a class or a score
}

func (e *minusOneEvidence) observe(value string) {
	if isMissing(value) {
		return
	}

	x, numeric := parseNumber(value)
	switch {
	case numeric && x == 1:
		e.plusOne = true
	case numeric && x == -1:
		e.minusOne = true
	default:
		e.other = true
		e.zero = e.zero || numeric && x == 0
		e.negative = e.negative || numeric && x < 0
	}
}

func (e *minusOneEvidence) onlyMinusOne() bool { return e.minusOne && !e.plusOne && !e.other }

// minusOneIsOpen reports whether the settings leave the meaning of -1 to the file. A
// cutoff that is not above 0 makes sense only for scores that may be negative.
func (l *labeler) minusOneIsOpen() bool {
	return !isListed("-1", l.Positive) && !isListed("-1", l.Negative) && (l.Cutoff == nil || *l.Cutoff > 0)
}

// minusOneIsMissing reports whether -1 means no label, by the evidence so far.
func (l *labeler) minusOneIsMissing() bool {
	e := &l.evidence
	// With no settings, any other number is a mistake or a clash, and no evidence.
	others := len(l.Negative) > 0 || e.other && (l.Cutoff != nil || len(l.Positive) > 0)
	return l.minusOneIsOpen() && (e.hidden || others && !e.negative)
}

// survey gathers the evidence of the look-ahead. A longer file that starts with nothing
// but -1 may be sorted by class, so its labels count as hidden only if it has the column
// "idx" that Hugging Face gives the GLUE corpora. Otherwise its end decides.
func (l *labeler) survey(t *table, rows []row, column int) error {
	for _, r := range rows {
		l.evidence.observe(r.field(column))
	}
	l.evidence.zero = false // A clash with -1 is reported on the row where it arises.

	l.evidence.hidden = l.minusOneIsOpen() && l.evidence.onlyMinusOne() && (t.complete || slices.Contains(t.header, "idx"))
	if l.evidence.hidden && l.Labels == RequireLabels {
		return errOnlyMinusOne
	}
	return nil
}

// resolveMinusOne takes in a row's label, and reports whether it is a -1 that means none.
func (l *labeler) resolveMinusOne(value string) (missing bool, err error) {
	e := &l.evidence
	e.observe(value)
	x, numeric := parseNumber(value)
	isMinusOne := numeric && x == -1
	l.metMinusOne = l.metMinusOne || isMinusOne

	switch {
	case l.metMinusOne && e.zero && l.Cutoff == nil && len(l.Positive) == 0:
		return false, errThreeClasses
	case e.counted && l.minusOneIsMissing():
		return false, errLateClass
	case !isMinusOne:
		return false, nil
	}

	missing = l.minusOneIsMissing()
	e.counted = e.counted || !missing
	return missing, nil
}
