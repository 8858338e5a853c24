package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase"
)

var diffCommand = command{
	name: "diff", arguments: "OLD NEW", fewest: 2, most: 2,
	summary: "show what changed in meaning between two documents",
	details: `
Diff aligns the sentences of two versions of a document, in plain text or
Markdown, through moves, splits and merges. It says of each whether it is the
same, reworded, changed (and why), added or removed. For rewrites that keep few
of the words, use -model deep.

  paraphrase diff lease-2024.md lease-2025.md
  paraphrase diff -model deep -html changes.html draft.txt rewrite.txt
  git show HEAD:terms.md | paraphrase diff -exit-code - terms.md`,
	define: func(s *session, f *flags) func([]string) error {
		var o diffOptions
		f.BoolVar(&o.all, "all", false, "also print the sentences that are the same, as -json always does")
		f.BoolVar(&o.exitCode, "exit-code", false, "exit with status 1 if a sentence was changed, added or removed")
		f.StringVar(&o.page, "html", "", "write both versions side by side to `FILE`")
		s.verdictFlags(f)
		s.fileFlags(f)
		f.size(&o.maxDocumentBytes, "max-document-bytes", "8M", "refuse a document larger than `SIZE`")
		f.integer(&o.maxSentences, "max-sentences", "100000", 1, "refuse a document of more than `N` sentences")
		f.place(limitSection, "max-document-bytes", "max-sentences")
		return func(args []string) error { return s.diff(args, o) }
	},
}

type diffOptions struct {
	all, exitCode                  bool
	page                           string
	maxDocumentBytes, maxSentences int
}

func (s *session) diff(files []string, o diffOptions) error {
	if err := s.checkOutput("-html", o.page, files[0], files[1], s.modelFile); err != nil {
		return err
	}
	var names, versions [2]string
	for i, file := range files {
		var err error
		if names[i], versions[i], err = s.readDocument(file, o); err != nil {
			return err
		}
	}
	d, err := s.detector()
	if err != nil {
		return err
	}
	entries, err := d.Diff(s.ctx, versions[0], versions[1], paraphrase.DiffSettings{
		Workers: s.workers, Progress: s.progress.update, MaxSentences: o.maxSentences,
	})
	if err != nil {
		return err
	}

	if o.page != "" {
		if err := writePage(s, o.page, "diff.html", newDiffPage(names, entries)); err != nil {
			return err
		}
	}
	if err := s.printDiff(entries, o.all); err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(e paraphrase.DiffEntry) bool { return e.NotEnglish }) {
		s.note("some sentences seem not to be in English, so their verdicts rest on little more than spelling")
	}
	if o.exitCode && !keepsMeaning(entries) {
		return errors.New("the meaning has changed")
	}
	return nil
}

func (s *session) readDocument(file string, o diffOptions) (name, content string, err error) {
	in, err := s.open(file)
	if err != nil {
		return "", "", err
	}
	defer in.Close()

	content, err = paraphrase.ReadDocument(in, paraphrase.DocumentSettings{
		Encoding: s.reading.Encoding, MaxDocumentBytes: o.maxDocumentBytes, MaxLineBytes: s.reading.MaxLineBytes,
		Note: func(message string) { s.note("%s: %s", in.name, s.inFlags(message)) },
	})
	if err != nil {
		return "", "", in.wrap(err)
	}
	return in.name, content, nil
}

func keepsMeaning(entries []paraphrase.DiffEntry) bool {
	return !slices.ContainsFunc(entries, func(e paraphrase.DiffEntry) bool { return !e.Kind.KeepsMeaning() })
}

// isPlain reports whether nothing happened to a sentence.
func isPlain(e paraphrase.DiffEntry) bool { return e.Kind == paraphrase.DiffSame && !e.Moved }

const cyan color = "36"

var kindColors = map[paraphrase.DiffKind]color{
	paraphrase.DiffReworded: cyan, paraphrase.DiffChanged: yellow, paraphrase.DiffAdded: green, paraphrase.DiffRemoved: red,
}

func (s *session) printDiff(entries []paraphrase.DiffEntry, all bool) error {
	for _, e := range entries {
		var err error
		if s.json {
			err = writeJSON(s, e)
		} else if all || !isPlain(e) {
			err = s.write([]byte(s.formatEntry(e)))
		}
		if err != nil {
			return err
		}
	}
	if s.json {
		return nil
	}

	var counts []string
	for _, t := range tallyKinds(entries) {
		if t.Count > 0 {
			counts = append(counts, s.paint(kindColors[t.Kind], fmt.Sprintf("%d %s", t.Count, t.Kind)))
		}
	}
	if len(counts) == 0 {
		counts = []string{"both documents are empty"}
	}
	return s.write([]byte(strings.Join(counts, ", ") + "\n"))
}

// formatEntry gives a heading, the sides, the reasons and a blank line. No line starts with a
// user's text.
func (s *session) formatEntry(e paraphrase.DiffEntry) string {
	var places []string
	if e.Old != "" {
		places = append(places, fmt.Sprint("old line ", e.OldPlace.Line))
	}
	if e.New != "" {
		places = append(places, fmt.Sprint("new line ", e.NewPlace.Line))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s (%s)\n", s.paint(kindColors[e.Kind], kindInFull(e)), strings.Join(places, ", "))

	before, after := markDifferences(e)
	switch {
	case e.Old == e.New:
		out.WriteString(s.formatSide("   ", "", after))
	case e.Kind.KeepsMeaning():
		out.WriteString(s.formatSide("  <", cyan, before) + s.formatSide("  >", cyan, after))
	default:
		out.WriteString(s.formatSide("  <", red, before) + s.formatSide("  >", green, after))
	}
	for _, r := range e.Reasons {
		fmt.Fprintf(&out, "  %s %s\n", s.paint(yellow, "!"), printable(r.Text))
	}
	return out.String() + "\n"
}

// formatSide colours the words that differ, and underlines those that a reason is about.
func (s *session) formatSide(sign string, tint color, parts []segment) string {
	if len(parts) == 0 {
		return ""
	}
	const underlined = ";4"
	colors := map[role]color{roleDiffers: tint, roleConflict: tint + underlined}
	line := s.paint(tint, sign) + " "
	for _, part := range parts {
		line += s.paint(colors[part.Role], part.Text)
	}
	return line + "\n"
}

// kindInFull names an entry's kind, and any split, merge or move.
func kindInFull(e paraphrase.DiffEntry) string {
	words := []string{string(e.Kind)}
	if e.NewPlace.Sentences > 1 {
		words = append(words, "split")
	}
	if e.OldPlace.Sentences > 1 {
		words = append(words, "merged")
	}
	if e.Moved {
		words = append(words, "moved")
	}
	return strings.Join(words, ", ")
}

type kindTally struct {
	Kind  paraphrase.DiffKind
	Count int
}

func tallyKinds(entries []paraphrase.DiffEntry) []kindTally {
	tallies := []kindTally{
		{Kind: paraphrase.DiffChanged}, {Kind: paraphrase.DiffAdded}, {Kind: paraphrase.DiffRemoved},
		{Kind: paraphrase.DiffReworded}, {Kind: paraphrase.DiffSame},
	}
	for _, e := range entries {
		tallies[slices.IndexFunc(tallies, func(t kindTally) bool { return t.Kind == e.Kind })].Count++
	}
	return tallies
}
