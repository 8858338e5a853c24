package feature

import (
	"slices"
	"sync"
)

// A table is a built-in group. It summarises a pair once, as an S, and each of its
// rows reads one feature, or two, from the summary.
type table[S any] struct {
	name      string
	summarize func(p *Pair, summary *S) // is given a zero S
	rows      []row[S]
	summaries sync.Pool // of *S, which would otherwise be allocated for each pair
}

var (
	_ Group    = (*table[int])(nil)
	_ Definer  = (*table[int])(nil)
	_ Preparer = (*preparedTable[int])(nil)
)

func newTable[S any](name string, summarize func(*Pair, *S), rows ...row[S]) *table[S] {
	return &table[S]{name: name, summarize: summarize, rows: rows, summaries: sync.Pool{New: func() any { return new(S) }}}
}

// A row has either one function or the other.
type row[S any] struct {
	name, definition string
	ofPair           func(summary *S) float64
	ofText           func(summary *S, k int) float64
}

// ofPair returns the row of a value that the pair has.
func ofPair[S any](name, definition string, value func(summary *S) float64) row[S] {
	return row[S]{name: name, definition: definition, ofPair: value}
}

// ofEach returns the row of a value that each text has, where k is 0 for x and 1 for y.
// It gives two features, name_min and name_max, which do not depend on the texts' order.
func ofEach[S any](name, definition string, value func(summary *S, k int) float64) row[S] {
	return row[S]{name: name, definition: definition, ofText: value}
}

func (t *table[S]) Name() string { return t.name }

func (t *table[S]) Features() []string {
	var names []string
	for _, r := range t.rows {
		if r.ofText != nil {
			names = append(names, r.name+"_min", r.name+"_max")
		} else {
			names = append(names, r.name)
		}
	}
	return names
}

func (t *table[S]) Definitions() []string {
	var definitions []string
	for _, r := range t.rows {
		if r.ofText != nil {
			definitions = append(definitions, r.definition+" (the lower of the two texts)", r.definition+" (the higher of the two texts)")
		} else {
			definitions = append(definitions, r.definition)
		}
	}
	return definitions
}

func (t *table[S]) Append(dst []float64, p *Pair) []float64 {
	summary := t.summaries.Get().(*S)
	t.summarize(p, summary)
	dst = t.appendRows(dst, summary)

	var zero S
	*summary = zero
	t.summaries.Put(summary)
	return dst
}

func (t *table[S]) appendRows(dst []float64, summary *S) []float64 {
	for i := range t.rows {
		r := &t.rows[i]
		if r.ofText != nil {
			x, y := r.ofText(summary, 0), r.ofText(summary, 1)
			dst = append(dst, min(x, y), max(x, y))
		} else {
			dst = append(dst, r.ofPair(summary))
		}
	}
	return dst
}

// A preparedTable is a table whose summary needs work on each text.
type preparedTable[S any] struct {
	*table[S]
	work []Work
}

func (t *preparedTable[S]) Work() []Work { return slices.Clone(t.work) }

// ratio is a/b, or 0 where b is 0.
func ratio[T int | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// indicator is 1 if b is true, and 0 if not.
func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
