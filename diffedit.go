package paraphrase

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/document"
	"github.com/paraphrase/paraphrase/text"
)

// A wordEdit is what lies between the words with which two texts both start and both end.
// A detector weighs what differs against all that does not; but in an edited document,
// what differs is the edit, however long its sentence is.
type wordEdit struct {
	texts [2]text.Sentence
	// words lists each text's tokens that are not punctuation.
	words [2][]int
	// before and after count the shared words.
	before, after int
}

func newWordEdit(p text.Pair) wordEdit {
	e := wordEdit{texts: [2]text.Sentence{p.A, p.B}}
	for side, s := range e.texts {
		e.words[side] = slices.DeleteFunc(indexRange(0, len(s.Tokens)), func(i int) bool { return !document.HasWord(s.Tokens[i].Form) })
	}

	n, m := len(e.words[0]), len(e.words[1])
	e.before = e.sharedFrom(0, 0)
	for e.before+e.after < min(n, m) && e.equal(n-1-e.after, m-1-e.after) {
		e.after++
	}
	return e
}

// equal compares word i of the first text with word j of the second.
func (e wordEdit) equal(i, j int) bool {
	return strings.EqualFold(e.texts[0].Tokens[e.words[0][i]].Form, e.texts[1].Tokens[e.words[1][j]].Form)
}

// sharedFrom counts the equal words from i and j onwards.
func (e wordEdit) sharedFrom(i, j int) (count int) {
	for i+count < len(e.words[0]) && j+count < len(e.words[1]) && e.equal(i+count, j+count) {
		count++
	}
	return count
}

// length returns the number of words that a side has in the edit.
func (e wordEdit) length(side int) int { return len(e.words[side]) - e.before - e.after }

// size returns the length of the longer side.
func (e wordEdit) size() int { return max(e.length(0), e.length(1)) }

// isOmission reports whether one text is the other with a run of words left out.
func (e wordEdit) isOmission() bool { return (e.length(0) == 0) != (e.length(1) == 0) }

// tokens lists a side's tokens in the edit.
func (e wordEdit) tokens(side int) []int {
	words := e.words[side][e.before : len(e.words[side])-e.after]
	if len(words) == 0 {
		return nil
	}
	return indexRange(words[0], words[len(words)-1]+1)
}

// reason quotes an edit that is not empty.
func (e wordEdit) reason() Reason {
	a, b := e.tokens(0), e.tokens(1)
	quoteA, quoteB := feature.Quote(e.texts[0], a), feature.Quote(e.texts[1], b)
	r := Reason{A: newSpans(e.texts[0], a), B: newSpans(e.texts[1], b)}
	switch {
	case len(b) == 0:
		r.Text = "Only the first text says " + quoteA + "."
	case len(a) == 0:
		r.Text = "Only the second text says " + quoteB + "."
	default:
		r.Text = "The first text says " + quoteA + " where the second says " + quoteB + "."
	}
	return r
}

// These were chosen on the held-out lines of written.tsv that diff_accuracy_test.go does not
// use, and on 68 model-written edits of long sentences.
const (
	// An edit of up to mostCloseUpWords is judged again in a close-up, which is the edit
	// with closeUpContext words on each side.
	mostCloseUpWords, closeUpContext = 2, 3
	// A rejected close-up counts below this probability. A fragment is harder to judge than
	// a sentence, so doubt is not enough.
	closeUpRejectedBelow = 0.3
)

// closeUps returns the close-ups of two excerpts that differ only in small edits, each of
// which is followed by shared context. There are none for any other excerpts.
func (e wordEdit) closeUps(whole [2]excerpt) (closeUps [][2]excerpt) {
	if max(e.before, e.after) <= closeUpContext && e.size() <= mostCloseUpWords {
		return nil // The close-up would be the whole.
	}

	ends := [2]int{len(e.words[0]), len(e.words[1])}
	for from := [2]int{e.before, e.before}; from != ends; {
		to, found := e.endOfSmallEdit(from)
		if !found {
			return nil
		}

		var closeUp [2]excerpt
		for side, words := range e.words {
			words = words[max(0, from[side]-closeUpContext):min(len(words), to[side]+closeUpContext)]
			if len(words) == 0 {
				return nil
			}
			start, end := e.texts[side].Tokens[words[0]].Start, e.texts[side].Tokens[words[len(words)-1]].End
			closeUp[side] = excerpt{text: whole[side].text[start:end], at: whole[side].at + start}
		}
		closeUps = append(closeUps, closeUp)

		shared := e.sharedFrom(to[0], to[1])
		from = [2]int{to[0] + shared, to[1] + shared}
	}
	return closeUps
}

// endOfSmallEdit finds where the texts agree again, for a close-up's context or to their ends.
func (e wordEdit) endOfSmallEdit(from [2]int) (to [2]int, found bool) {
	n, m := len(e.words[0]), len(e.words[1])
	for i := from[0]; i <= min(n, from[0]+mostCloseUpWords); i++ {
		for j := from[1]; j <= min(m, from[1]+mostCloseUpWords); j++ {
			shared := e.sharedFrom(i, j)
			if shared >= closeUpContext || i+shared == n && j+shared == m {
				return [2]int{i, j}, true
			}
		}
	}
	return from, false
}
