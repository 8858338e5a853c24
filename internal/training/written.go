package training

import "slices"

// A Part says which lines of our own files are wanted.
type Part bool

// Every tenth line of a file, counting its header, is held out of all training.
const (
	Trained Part = false
	HeldOut Part = true

	heldOutEvery = 10
)

func (f *Folder) lines(name string, columns int, part Part) [][]string {
	var lines [][]string
	for i, row := range f.table(name, columns) {
		if lineNumber := i + 2; Part(lineNumber%heldOutEvery == 0) == part {
			lines = append(lines, row)
		}
	}
	return lines
}

// Written makes nine pairs of each line of written.tsv: free rewordings, the same with a
// changed fact, small edits of both kinds, and a text that only reuses the words.
func (f *Folder) Written(part Part) []Example {
	var examples []Example
	for _, l := range f.lines("data/written.tsv", 7, part) {
		text, reworded, again, sameEdit, changedEdit, related := l[1], l[2], l[3], l[4], l[5], l[6]
		examples = append(examples,
			newExample(text, reworded, true, "written: reworded"),
			newExample(text, again, true, "written: again"),
			newExample(reworded, again, true, "written: both reworded"),
			newExample(text, changedEdit, false, "written: reworded and changed"),
			newExample(again, changedEdit, false, "written: both reworded and changed"),
			newExample(text, related, false, "written: related"),
			newExample(again, related, false, "written: reworded and related"),
			newExample(reworded, sameEdit, true, "written edit: same"),
			newExample(reworded, changedEdit, false, "written edit: changed"),
		)
	}
	return examples
}

// Free makes two pairs of each line of free.tsv: a rewording, and one with a changed fact.
func (f *Folder) Free(part Part) []Example { return freePairs(f.lines("data/free.tsv", 4, part)) }

func freePairs(lines [][]string) []Example {
	var examples []Example
	for _, l := range lines {
		examples = append(examples, newExample(l[1], l[2], true, "free"), newExample(l[1], l[3], false, "free"))
	}
	return examples
}

// Hard returns the pairs of hard.tsv: versions, units, operators, markup and the like.
func (f *Folder) Hard(part Part) []Example { return hardPairs(f.lines("data/hard.tsv", 4, part)) }

// Edits returns the pairs of edits.tsv: one word replaced, added, negated or moved.
// Its labels alternate, so two lines in twenty are held out.
func (f *Folder) Edits(part Part) []Example {
	var lines [][]string
	for i, row := range f.table("data/edits.tsv", 4) {
		if Part(i/2%heldOutEvery == 0) == part {
			lines = append(lines, row)
		}
	}
	return hardPairs(lines)
}

func hardPairs(lines [][]string) []Example {
	var examples []Example
	for _, l := range lines {
		examples = append(examples, newExample(l[0], l[1], l[2] == "1", "hard: "+l[3]))
	}
	return examples
}

// everyday returns the pairs of everyday-dev.tsv, which are for choosing settings only.
func (f *Folder) everyday() []Example {
	var examples []Example
	for _, l := range f.table("data/everyday-dev.tsv", 4) {
		examples = append(examples, newExample(l[1], l[2], l[3] == "1", "everyday: "+l[0]))
	}
	return examples
}

// FreeTest returns the pairs of free-test.tsv, whose domains are not those of free.tsv.
func (f *Folder) FreeTest() []Example { return freePairs(f.table("data/free-test.tsv", 4)) }

const negatedAntonym = "hard: negated-antonym"

// HardTest returns the pairs of hard-test.tsv, but for its negated antonyms.
func (f *Folder) HardTest() []Example {
	return slices.DeleteFunc(hardPairs(f.table("data/hard-test.tsv", 4)), func(e Example) bool { return e.Kind == negatedAntonym })
}

// NegatedAntonymTest returns the negated antonyms of hard-test.tsv.
func (f *Folder) NegatedAntonymTest() []Example {
	return slices.DeleteFunc(hardPairs(f.table("data/hard-test.tsv", 4)), func(e Example) bool { return e.Kind != negatedAntonym })
}
