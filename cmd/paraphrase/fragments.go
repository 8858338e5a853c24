package main

import (
	"strconv"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
)

var fragmentsCommand = command{
	name: "fragments", arguments: "[PAIRS]", most: 1,
	summary: "list the material that only one text of a pair has",
	details: `
Fragments prints, for each pair in which one text has an additional fragment,
the pair's row number, the side (a or b), the label's verdict and the fragment.
The fragment of a labelled pair is ancillary if the pair is a paraphrase, and
important if not. With -json it also prints the fragment's shallow tree.

  paraphrase fragments -tau 2 pairs.tsv`,
	define: func(s *session, f *flags) func([]string) error {
		var tau int
		f.integer(&tau, "tau", "3", 0, "one text's unaligned run must be more than `N` content words longer than the other's")
		ignore := f.Bool("ignore-labels", false, "read no labels, whatever their column holds")
		f.place(inputSection, "ignore-labels")
		s.analysisFlags(f)
		s.pairFlags(f)
		s.labelFlags(f)
		s.jsonFlag(f)
		return func(args []string) error { return s.fragments(args, tau, *ignore) }
	},
}

type fragmentJSON struct {
	Row       int      `json:"row"`
	Line      int      `json:"line"`
	Side      atf.Side `json:"side"`
	Text      string   `json:"text"`
	Tree      string   `json:"tree"`
	Ancillary *bool    `json:"ancillary,omitempty"`
}

func (s *session) fragments(args []string, tau int, ignoreLabels bool) error {
	in, err := s.openPairs(args)
	if err != nil {
		return err
	}
	defer in.Close()
	labels := corpus.OptionalLabels
	if ignoreLabels {
		labels = corpus.IgnoreLabels
	}
	return in.analyzeRows(in.pairs(labels), func(r pairRow, p text.Pair) error {
		fragment, found := atf.Find(p, atf.Settings{Tau: &tau})
		if !found {
			return nil
		}
		out, kind := fragmentJSON{r.number, r.record.Line, fragment.Side, fragment.Text, fragment.Tree.String(), nil}, "-"
		if r.record.Labeled {
			out.Ancillary, kind = &r.record.Label, judgement(r.record.Label)
		}
		if s.json {
			return writeJSON(s, out)
		}
		return s.writeFields(strconv.Itoa(out.Row), string(out.Side), kind, out.Text)
	})
}
