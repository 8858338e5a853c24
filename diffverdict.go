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

	entry, edit, err := j.compare(ctx, a, b)
	if err != nil || entry.Kind != DiffReworded {
		return entry, err
	}
	for _, closeUp := range edit.closeUps([2]excerpt{a, b}) {
		near, _, err := j.compare(ctx, closeUp[0], closeUp[1])
		if err != nil {
			return DiffEntry{}, err
		}
		if near.Kind == DiffChanged && near.Probability < closeUpRejectedBelow {
			entry.Kind, entry.Probability, entry.Reasons = DiffChanged, 0, append(entry.Reasons, near.Reasons...)
		}
	}
	return entry, nil
}

// compare puts two excerpts to the detector, and then to the rules of objection.
func (j *diffJudge) compare(ctx context.Context, a, b excerpt) (DiffEntry, wordEdit, error) {
	texts := []*Text{j.analysed[a.text], j.analysed[b.text]}
	for side, input := range []string{a.text, b.text} {
		if texts[side] != nil {
			continue
		}
		read, err := j.detector.reader.read(ctx, []string{input})
		if err != nil {
			return DiffEntry{}, wordEdit{}, err
		}
		texts[side] = read[0]
	}
	e, err := j.detector.explain(ctx, texts[0], texts[1])
	if err != nil {
		return DiffEntry{}, wordEdit{}, err
	}

	entry, edit := DiffEntry{Kind: DiffReworded, Probability: e.Probability}, newWordEdit(e.Pair)
	switch {
	case e.Identical:
		entry.Kind = DiffSame
	case !e.Paraphrase:
		entry.Kind, entry.Reasons = DiffChanged, e.Reasons
		pointsAtWords := slices.ContainsFunc(e.Reasons, func(r Reason) bool { return len(r.A)+len(r.B) > 0 })
		if !pointsAtWords && edit.size() > 0 {
			entry.Reasons = []Reason{edit.reason()}
		}
	default:
		reason, found := objection(j.detector.reader.judging.Pair(texts[0].features, texts[1].features), edit)
		if found {
			entry = changedBecause(reason)
		}
	}

	entry.NotEnglish = e.NotEnglish && !e.Identical
	for i, r := range entry.Reasons {
		entry.Reasons[i] = Reason{inVersions(r.Text), shiftSpans(r.A, a.at), shiftSpans(r.B, b.at)}
	}
	return entry, edit, nil
}

func changedBecause(r Reason) DiffEntry { return DiffEntry{Kind: DiffChanged, Reasons: []Reason{r}} }

const (
	// leastOmittedWords is the length of the shortest omission that is always a change.
	leastOmittedWords = 4
	// mostValueWords is the length of the longest text that is a value, as in a table's cell.
	// Detectors learn from sentences, and accept values such as "Buyer" and "Seller".
	mostValueWords = 3
)

// objection finds a reason to overrule a detector that accepts two texts, as it may when it
// takes a dropped clause for an aside. See [Detector.Diff] for the rules.
func objection(p *feature.Pair, edit wordEdit) (Reason, bool) {
	if edit.isOmission() && edit.size() >= leastOmittedWords {
		return edit.reason(), true
	}

	nothingElseDiffers := edit.isOmission() || max(len(edit.words[0]), len(edit.words[1])) <= mostValueWords
	all := p.Disagreements()
	if len(all) > 0 && (all[0].Firm || nothingElseDiffers) {
		return Reason{all[0].Reason, newSpans(edit.texts[0], all[0].A), newSpans(edit.texts[1], all[0].B)}, true
	}
	return Reason{}, false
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
