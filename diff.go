package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/docalign"
	"github.com/paraphrase/paraphrase/internal/document"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/text"
)

// A DiffKind says what became of a sentence between two versions of a document.
type DiffKind string

// The kinds.
const (
	DiffSame     DiffKind = "same"     // It differs at most in spacing, markup, typography or its number in a list.
	DiffReworded DiffKind = "reworded" // It says the same in other words.
	DiffChanged  DiffKind = "changed"  // It says something else.
	DiffAdded    DiffKind = "added"    // Only the new version has it.
	DiffRemoved  DiffKind = "removed"  // Only the old version has it.
)

// KeepsMeaning reports whether k is [DiffSame] or [DiffReworded].
func (k DiffKind) KeepsMeaning() bool { return k == DiffSame || k == DiffReworded }

// A DiffEntry is a sentence of a document and what became of it. After a split or a merge,
// one side has several sentences.
type DiffEntry struct {
	Kind DiffKind `json:"kind"`
	// Old and New are the sentences as they were written, but on one line. Old is empty for
	// an added sentence, and New for a removed one.
	Old string `json:"old"`
	New string `json:"new"`
	// OldPlace and NewPlace say where they are, and are zero for an empty side.
	OldPlace DiffPlace `json:"old_place,omitzero"`
	NewPlace DiffPlace `json:"new_place,omitzero"`
	// Moved is true if the entry is out of the order that most of the document keeps.
	Moved bool `json:"moved,omitempty"`
	// Probability is the estimated chance that the two sides mean the same. It is 0 if one
	// is empty, or if the entry is changed by one of the rules of [Detector.Diff].
	Probability float64 `json:"probability"`
	// Reasons say why an entry is changed, and a changed entry has at least one. Their
	// spans A and B have offsets into Old and New, and list no tokens.
	Reasons []Reason `json:"reasons,omitempty"`
	// NotEnglish is as in [Result].
	NotEnglish bool `json:"not_english,omitempty"`
}

// A DiffPlace locates consecutive sentences in a document.
type DiffPlace struct {
	// Line is where the first starts, counted from 1.
	Line      int `json:"line"`
	Sentences int `json:"sentences"`
	// Start and End are byte offsets into the document.
	Start int `json:"-"`
	End   int `json:"-"`
}

// DiffSettings control [Detector.Diff]. The results do not depend on them.
type DiffSettings struct {
	// Workers is the number of goroutines; 0 means every core.
	Workers int
	// Progress is as in [TrainSettings].
	Progress func(stage string, done, total int)
	// MaxSentences limits each document, to 100,000 sentences by default.
	MaxSentences int
}

const defaultMaxSentences = 100_000

// Diff tells what changed in meaning between two versions of a document, in plain text or
// Markdown. It aligns their sentences, through moves, splits and merges, and judges each
// pair that differs. Every sentence of both versions is in exactly one entry. The entries
// are in the new version's order, with a removed sentence after what came before it.
//
// A heading, a row of a table and a line of code each count as a sentence. A row is judged
// cell by cell, and code is compared exactly. A pair that the detector accepts is still
// changed if:
//
//   - its facts are in firm conflict, as two amounts or dates may be;
//   - one side is the other with a content word, or a run of four words, left out;
//   - neither side has more than three words, and they are not known to agree; or
//   - it has only edits of one or two words, and the detector clearly rejects one of them
//     when it sees no more than the three words on each side.
//
// A sentence that both versions have is never encoded, so time depends mostly on how many
// differ. Either version may be empty. The error for one that is too long or not UTF-8 wraps
// [text.ErrTooLong] or [text.ErrInvalidUTF8]; [ReadDocument] reads other encodings.
func (d *Detector) Diff(ctx context.Context, oldVersion, newVersion string, s DiffSettings) ([]DiffEntry, error) {
	return wrap(d.diff(ctx, [2]string{oldVersion, newVersion}, s))
}

// sideNames name the versions in errors and reasons.
var sideNames = [2]string{docalign.Old: "old", docalign.New: "new"}

func (d *Detector) diff(ctx context.Context, documents [2]string, s DiffSettings) ([]DiffEntry, error) {
	if s.MaxSentences < 0 {
		return nil, fmt.Errorf("MaxSentences is %d, and must not be negative", s.MaxSentences)
	}
	var versions [2][]document.Sentence
	err := parallel.For(ctx, len(documents), s.Workers, func(_, side int) (err error) {
		versions[side], err = splitDocument(ctx, documents[side], cmp.Or(s.MaxSentences, defaultMaxSentences))
		if err != nil {
			return &textError{sideNames[side] + " version", err}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	versions[docalign.Old], versions[docalign.New] = document.Reconcile(versions[docalign.Old], versions[docalign.New])

	judge := newDiffJudge(d, versions, s)
	steps, err := docalign.Align(ctx, versions, judge, s.Workers)
	if err != nil {
		return nil, err
	}
	entries := make([]DiffEntry, len(steps))
	for i, step := range steps {
		entries[i] = judge.entry(step)
	}
	return entries, nil
}

func splitDocument(ctx context.Context, content string, limit int) ([]document.Sentence, error) {
	if !utf8.ValidString(content) {
		return nil, text.Check(content)
	}
	sentences, err := document.Split(ctx, content, limit)
	if errors.Is(err, document.ErrTooMany) {
		return nil, fmt.Errorf("%w: above the limit of %d sentences (MaxSentences)", text.ErrTooLong, limit)
	}
	return sentences, err
}

// entry describes a step of the finished alignment.
func (j *diffJudge) entry(step docalign.Step) DiffEntry {
	before, after := j.sentences(step.Link)
	e, judged := j.judged[step.Link]
	switch {
	case len(before) == 0:
		e.Kind = DiffAdded
	case len(after) == 0:
		e.Kind = DiffRemoved
	case !judged: // Only equal sentences are linked without a verdict.
		e.Kind, e.Probability = DiffSame, 1
	}

	asWritten := func(s document.Sentence) string { return s.Text }
	e.Old, e.OldPlace = joinSentences(before, asWritten), placeOf(before)
	e.New, e.NewPlace = joinSentences(after, asWritten), placeOf(after)
	e.Moved = step.Moved
	return e
}

func joinSentences(sentences []document.Sentence, form func(document.Sentence) string) string {
	parts := make([]string, len(sentences))
	for i, s := range sentences {
		parts[i] = form(s)
	}
	return strings.Join(parts, " ")
}

func placeOf(sentences []document.Sentence) DiffPlace {
	if len(sentences) == 0 {
		return DiffPlace{}
	}
	return DiffPlace{sentences[0].Line, len(sentences), sentences[0].Start, sentences[len(sentences)-1].End}
}
