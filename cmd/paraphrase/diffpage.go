package main

import "github.com/paraphrase/paraphrase"

type diffPage struct {
	Old, New     string // the files' names
	KeepsMeaning bool
	Tallies      []kindTally
	Sections     []diffSection
}

// A diffSection is rows that are all shown, or all folded away.
type diffSection struct {
	Folded bool
	Rows   []diffRow
}

type diffRow struct {
	paraphrase.DiffEntry
	Label         string
	Before, After []segment
}

const (
	// contextRows is how many unchanged sentences are shown on each side of a difference.
	contextRows = 2
	// leastFoldedRows is the shortest run of the others that is folded away.
	leastFoldedRows = 4
)

func newDiffPage(names [2]string, entries []paraphrase.DiffEntry) diffPage {
	page := diffPage{Old: names[0], New: names[1], KeepsMeaning: keepsMeaning(entries), Tallies: tallyKinds(entries)}
	rows, near := make([]diffRow, len(entries)), make([]bool, len(entries))
	for i, e := range entries {
		rows[i] = diffRow{DiffEntry: e, Label: kindInFull(e)}
		rows[i].Before, rows[i].After = markDifferences(e)
		for k := max(0, i-contextRows); !isPlain(e) && k <= min(i+contextRows, len(entries)-1); k++ {
			near[k] = true
		}
	}

	start := 0
	for i := range rows {
		if i+1 == len(rows) || near[i+1] != near[i] {
			page.Sections = append(page.Sections, diffSection{!near[i] && i+1-start >= leastFoldedRows, rows[start : i+1]})
			start = i + 1
		}
	}
	return page
}
