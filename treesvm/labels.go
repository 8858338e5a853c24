package treesvm

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
)

// The classes of a model that tells Settings.Positive from the rest.
const (
	positiveClass = "+1"
	negativeClass = "-1"
)

// A labeling says how to find what an example should be predicted as.
type labeling struct {
	task     Task
	positive []string
	target   string
}

// An answer is a class, or a number and for ranking a query.
type answer struct {
	class, query string
	value        float64
}

func (l labeling) answer(e corpus.Example) (a answer, err error) {
	if l.task == Classify {
		a.class, err = l.class(e)
		return a, err
	}
	a.value, err = l.value(e)
	if l.task == Rank {
		a.query = e.Query
	}
	if l.task == Rank && a.query == "" && e.Left != nil {
		a.query, _ = textOf(e.Left)
	}
	return a, err
}

var errNoLabel = errors.New("the example has no label")

func (l labeling) class(e corpus.Example) (string, error) {
	isPositive := func(class string) bool {
		return slices.ContainsFunc(l.positive, func(p string) bool { return classKey(p) == classKey(class) })
	}
	switch {
	case len(e.Classes) == 0 && len(targetNames(e)) > 0:
		return "", errors.New("the example has a number to predict and no class; that needs another Settings.Task")
	case len(e.Classes) == 0:
		return "", errNoLabel
	case slices.ContainsFunc(e.Classes, isPositive):
		return positiveClass, nil
	case len(l.positive) > 0:
		return negativeClass, nil
	case len(e.Classes) > 1:
		return "", fmt.Errorf("the example has the classes %s; train a model for each with Settings.Positive", quoteAll(e.Classes))
	}
	return e.Classes[0], nil
}

func (l labeling) value(e corpus.Example) (float64, error) {
	names := targetNames(e)
	var x float64
	switch {
	case slices.Contains(names, l.target):
		x = e.Targets[l.target]
	case l.target != "" && len(names) > 0:
		return 0, fmt.Errorf("the example has no target %q, only %s", l.target, quoteAll(names))
	case len(names) == 1:
		x = e.Targets[names[0]]
	case len(names) > 1:
		return 0, fmt.Errorf("the example has the targets %s; choose one with Settings.Target", quoteAll(names))
	case len(e.Classes) == 0:
		return 0, errNoLabel
	default:
		var err error
		x, err = parseLabel(e.Classes[0])
		if err != nil && strings.Contains(e.Classes[0], ",") {
			return 0, fmt.Errorf("the comma in the label %s is ambiguous; write numbers with a decimal point alone", quoteAll(e.Classes))
		}
		if err != nil || len(e.Classes) > 1 {
			return 0, fmt.Errorf("the label %s is not one number", quoteAll(e.Classes))
		}
	}
	if !finite(x) {
		return 0, fmt.Errorf("the target is %v", x)
	}
	return x, nil
}

// decimalComma matches a number as some spreadsheets write it. With three digits
// after the comma it could be thousands, and is refused.
var decimalComma = regexp.MustCompile(`^[-+]?\d+,(\d{1,2}|\d{4,})$`)

func parseLabel(label string) (float64, error) {
	if strings.Contains(label, ",") && decimalComma.MatchString(label) {
		label = strings.Replace(label, ",", ".", 1)
	}
	return strconv.ParseFloat(label, 64)
}

// targetNames leaves out the query, which in a KeLP file looks like a target.
func targetNames(e corpus.Example) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.Targets)), func(name string) bool { return name == "qid" })
}

var wholeNumber = regexp.MustCompile(`^(?:\+|(-))?(\d+)(?:\.0*)?$`)

// classKey is equal for the spellings of one class: 1, +1 and 1.0, or two encodings
// of one accented letter.
func classKey(class string) string {
	match := wholeNumber.FindStringSubmatch(class)
	if match == nil {
		return norm.NFC.String(class)
	}
	return match[1] + match[2]
}

// lookalikes returns two classes that differ only in case, width or a full stop, as a
// slip in typing would make them, or nil if there are none.
func lookalikes(classes []string) []string {
	seen := map[string]string{}
	for _, class := range classes {
		folded := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(class)), ".")
		if other, ok := seen[folded]; ok {
			return []string{other, class}
		}
		seen[folded] = class
	}
	return nil
}

// A classList gives each class the spelling that came first.
type classList map[string]string

func (c classList) spell(class string) (spelling string, known bool) {
	spelling, known = c[classKey(class)]
	if !known {
		return class, false
	}
	return spelling, true
}

func (c classList) add(class string) string {
	spelling, known := c.spell(class)
	if !known {
		c[classKey(class)] = spelling
	}
	return spelling
}

// sorted returns the classes in order of name. Of two numbers, the larger is last,
// and so is the positive class.
func (c classList) sorted() []string {
	classes := slices.Sorted(maps.Values(c))
	if len(classes) == 2 {
		first, errFirst := parseLabel(classes[0])
		second, errSecond := parseLabel(classes[1])
		if errFirst == nil && errSecond == nil && first > second {
			slices.Reverse(classes)
		}
	}
	return classes
}

// answers are those of many examples, in the forms that packages svm and learn take.
type answers struct {
	classes []string
	values  []float64
	queries []int

	queryNumbers map[string]int
}

func (all *answers) add(a answer) {
	if all.queryNumbers == nil {
		all.queryNumbers = map[string]int{}
	}
	number, seen := all.queryNumbers[a.query]
	if !seen {
		number = len(all.queryNumbers)
		all.queryNumbers[a.query] = number
	}
	all.classes, all.values, all.queries = append(all.classes, a.class), append(all.values, a.value), append(all.queries, number)
}

// checkQuery refuses an example without a query among those with one, or the reverse.
func (all *answers) checkQuery(a answer) error {
	_, unnamed := all.queryNumbers[""]
	switch {
	case len(all.queries) == 0 || unnamed == (a.query == ""):
		return nil
	case unnamed:
		return errors.New("the example has a query, and those before it have none")
	}
	return errors.New("the example has no query, and those before it have one")
}

func (all *answers) subset(numbers []int) *answers {
	return &answers{classes: learn.Subset(all.classes, numbers), values: learn.Subset(all.values, numbers), queries: learn.Subset(all.queries, numbers)}
}
