package paraphrase

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/docalign"
	"github.com/paraphrase/paraphrase/internal/document"
	"github.com/paraphrase/paraphrase/text"
)

// An excerpt is what is judged of one side of an entry, and its offset in that side's text.
type excerpt struct {
	text, key string
	at        int
}

// judge gives the kind, probability and reasons of a link.
func (j *diffJudge) judge(ctx context.Context, l docalign.Link) (DiffEntry, error) {
	before, after := j.sentences(l)
	if before[0].Kind == document.Row && after[0].Kind == document.Row {
		return j.judgeRows(ctx, before[0].Cells(), after[0].Cells())
	}
	verbatim := before[0].Kind == document.Verbatim || after[0].Kind == document.Verbatim
	return j.judgeExcerpts(ctx, excerptOf(before), excerptOf(after), verbatim)
}

// excerptOf joins sentences without their markers. Spaces stand for any but the first, so
// that offsets hold.
func excerptOf(sentences []document.Sentence) excerpt {
	blanked := joinSentences(sentences, func(s document.Sentence) string { return strings.Repeat(" ", s.Marker) + s.Body() })
	key := joinSentences(sentences, func(s document.Sentence) string { return s.Key })
	return excerpt{blanked[sentences[0].Marker:], key, sentences[0].Marker}
}

// judgeRows compares cell with cell, since a detector may not mind which column a word is in.
func (j *diffJudge) judgeRows(ctx context.Context, before, after []document.Cell) (DiffEntry, error) {
	if len(before) != len(after) {
		return changedBecause(Reason{Text: fmt.Sprintf("The number of cells was %d and is %d.", len(before), len(after))}), nil
	}

	row := DiffEntry{Kind: DiffSame, Probability: 1}
	for i, a := range before {
		b := after[i]
		cell, err := j.judgeExcerpts(ctx, excerpt{a.Text, a.Key, a.At}, excerpt{b.Text, b.Key, b.At}, !document.HasWord(a.Key) || !document.HasWord(b.Key))
		if err != nil {
			return DiffEntry{}, err
		}
		if cell.Kind != DiffSame && row.Kind != DiffChanged {
			row.Kind = cell.Kind
		}
		row.Probability, row.Reasons = min(row.Probability, cell.Probability), append(row.Reasons, cell.Reasons...)
		row.NotEnglish = row.NotEnglish || cell.NotEnglish
	}
	return row, nil
}

func (j *diffJudge) judgeExcerpts(ctx context.Context, a, b excerpt, verbatim bool) (DiffEntry, error) {
	switch {
	case a.key == b.key:
		return DiffEntry{Kind: DiffSame, Probability: 1}, nil
	case verbatim:
		return changedBecause(Reason{Text: "Code and symbols are compared exactly, and these differ."}), nil
	}

	texts := []*Text{j.analysed[a.text], j.analysed[b.text]}
	for side, input := range []string{a.text, b.text} {
		if texts[side] != nil {
			continue
		}
		read, err := j.detector.reader.read(ctx, []string{input})
		if err != nil {
			return DiffEntry{}, err
		}
		texts[side] = read[0]
	}
	e, err := j.detector.explain(ctx, texts[0], texts[1])
	if err != nil {
		return DiffEntry{}, err
	}

	entry := DiffEntry{Kind: DiffReworded, Probability: e.Probability}
	switch {
	case e.Identical:
		entry.Kind = DiffSame
	case !e.Paraphrase:
		entry.Kind, entry.Reasons = DiffChanged, e.Reasons
	default:
		if reason, found := objection(j.detector.reader.judging.Pair(texts[0].features, texts[1].features), e); found {
			entry = changedBecause(reason)
		}
	}
	entry.NotEnglish = e.NotEnglish && !e.Identical
	for i, r := range entry.Reasons {
		entry.Reasons[i] = Reason{inVersions(r.Text), shiftSpans(r.A, a.at), shiftSpans(r.B, b.at)}
	}
	return entry, nil
}

func changedBecause(r Reason) DiffEntry { return DiffEntry{Kind: DiffChanged, Reasons: []Reason{r}} }

const (
	// leastOmittedWords is the length of the shortest omission that is always a change.
	leastOmittedWords = 4
	// mostValueWords is the length of the longest text that is a value, as in a table's cell.
	// Detectors learn from sentences, and accept values such as "Buyer" and "Seller".
	mostValueWords = 3
)

// objection finds a reason to overrule the acceptance of two texts. A detector weighs what
// differs against all that does not, and may take a dropped clause for an aside; but in an
// edited document, what differs is the edit. See [Detector.Diff] for the rules.
func objection(p *feature.Pair, e Explanation) (Reason, bool) {
	a, b := wordTokens(e.Pair.A), wordTokens(e.Pair.B)
	onlyA, onlyB := omission(e.Pair.A, e.Pair.B, a, b), omission(e.Pair.B, e.Pair.A, b, a)
	omits := len(onlyA)+len(onlyB) > 0
	switch {
	case omits && len(a)-len(b) >= leastOmittedWords:
		return Reason{Text: "Only the first text says " + feature.Quote(e.Pair.A, onlyA) + ".", A: newSpans(e.Pair.A, onlyA)}, true
	case omits && len(b)-len(a) >= leastOmittedWords:
		return Reason{Text: "Only the second text says " + feature.Quote(e.Pair.B, onlyB) + ".", B: newSpans(e.Pair.B, onlyB)}, true
	}

	nothingElseDiffers := omits || max(len(a), len(b)) <= mostValueWords
	if all := p.Disagreements(); len(all) > 0 && (all[0].Firm || nothingElseDiffers) {
		return Reason{all[0].Reason, newSpans(e.Pair.A, all[0].A), newSpans(e.Pair.B, all[0].B)}, true
	}
	return Reason{}, false
}

// omission returns the run of long's tokens without which it has the words of short, if
// there is one. The lists are those of wordTokens.
func omission(long, short text.Sentence, longWords, shortWords []int) []int {
	omitted := len(longWords) - len(shortWords)
	if omitted <= 0 {
		return nil
	}

	equal := func(i, j int) bool { return strings.EqualFold(long.Tokens[i].Form, short.Tokens[j].Form) }
	first := 0
	for first < len(shortWords) && equal(longWords[first], shortWords[first]) {
		first++
	}
	if !slices.EqualFunc(longWords[first+omitted:], shortWords[first:], equal) {
		return nil
	}
	return tokenRange(longWords[first], longWords[first+omitted-1]+1)
}

// wordTokens lists the tokens that are not punctuation.
func wordTokens(s text.Sentence) []int {
	return slices.DeleteFunc(tokenRange(0, len(s.Tokens)), func(i int) bool { return !document.HasWord(s.Tokens[i].Form) })
}

// ordinals matches a reason's quotations, which must be left alone, and then the words by
// which it names the two texts.
var ordinals = regexp.MustCompile(`"[^"]*"|[Tt]he (?:first|second)(?: text| says|[.,])`)

var ordinalsToVersions = strings.NewReplacer("first", "old", "second", "new")

// inVersions makes a reason speak of the old and new text, and not of the first and second.
func inVersions(reason string) string {
	return ordinals.ReplaceAllStringFunc(reason, func(match string) string {
		if strings.HasPrefix(match, `"`) {
			return match
		}
		return ordinalsToVersions.Replace(match)
	})
}

func shiftSpans(spans []Span, by int) []Span {
	var shifted []Span
	for _, s := range spans {
		shifted = append(shifted, Span{Text: s.Text, Start: s.Start + by, End: s.End + by, Tokens: []int{}})
	}
	return shifted
}
