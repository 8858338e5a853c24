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
		e.words[side] = slices.DeleteFunc(tokenRange(0, len(s.Tokens)), func(i int) bool { return !document.HasWord(s.Tokens[i].Form) })
	}

	a, b := e.words[0], e.words[1]
	equal := func(i, j int) bool { return strings.EqualFold(p.A.Tokens[a[i]].Form, p.B.Tokens[b[j]].Form) }
	for e.before < min(len(a), len(b)) && equal(e.before, e.before) {
		e.before++
	}
	for e.before+e.after < min(len(a), len(b)) && equal(len(a)-1-e.after, len(b)-1-e.after) {
		e.after++
	}
	return e
}

// length returns the number of words that a side has in the edit.
func (e wordEdit) length(side int) int { return len(e.words[side]) - e.before - e.after }

// size returns the length of the longer side.
func (e wordEdit) size() int { return max(e.length(0), e.length(1)) }

// isOmission reports whether one text is the other with a run of words left out.
func (e wordEdit) isOmission() bool { return (e.length(0) == 0) != (e.length(1) == 0) }

// tokens lists a side's tokens in the edit, and in up to context words on each side of it.
func (e wordEdit) tokens(side, context int) []int {
	words := e.words[side][max(0, e.before-context) : len(e.words[side])-max(0, e.after-context)]
	if len(words) == 0 {
		return nil
	}
	return tokenRange(words[0], words[len(words)-1]+1)
}

// reason quotes an edit that is not empty.
func (e wordEdit) reason() Reason {
	a, b := e.tokens(0, 0), e.tokens(1, 0)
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

// needsCloseUp reports whether the edit is small, and its close-up less than the whole.
func (e wordEdit) needsCloseUp() bool {
	return 0 < e.size() && e.size() <= mostCloseUpWords && max(e.before, e.after) > closeUpContext
}

// closeUp cuts a side's excerpt down to the edit and its context.
func (e wordEdit) closeUp(side int, whole excerpt) excerpt {
	tokens := e.tokens(side, closeUpContext)
	from, to := e.texts[side].Tokens[tokens[0]].Start, e.texts[side].Tokens[tokens[len(tokens)-1]].End
	return excerpt{text: whole.text[from:to], at: whole.at + from}
}
