package main

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

var mineCommand = command{
	name: "mine", arguments: "[TEXTS]", most: 1,
	summary: "find the paraphrases among the lines of a file",
	details: `
Mine prints the two line numbers, the probability and the texts of each pair of
paraphrases. It judges each text against its likeliest partners only, so its
time is close to linear and it can miss a few pairs. With -groups it prints a
group number, a line number and a text for each member of each group.

  paraphrase mine tickets.txt
  paraphrase mine -groups -column summary -id key export.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var settings paraphrase.MineSettings
		groups := f.Bool("groups", false, "print groups of paraphrases, not pairs")
		f.integer(&settings.Patience, "patience", "", 1, "leave a text once `N` of its candidates in a row are rejected (default 24)")
		f.integer(&settings.MaxCandidates, "max-candidates", "1000", 1, "judge at most `N` candidates for a text")
		f.integer(&settings.MaxPairs, "max-pairs", "", 1, "stop after `N` pairs (default no limit)")
		f.place(limitSection, "max-candidates", "max-pairs")
		s.verdictFlags(f)
		s.collectionFlags(f)
		return func(args []string) error { return s.mine(args, settings, *groups) }
	},
}

type minedJSON struct {
	A           int     `json:"a"`
	B           int     `json:"b"`
	IDA         *string `json:"id_a,omitempty"`
	IDB         *string `json:"id_b,omitempty"`
	Probability float64 `json:"probability"`
	Similarity  float64 `json:"similarity"`
	TextA       string  `json:"text_a"`
	TextB       string  `json:"text_b"`
}

type groupJSON struct {
	Lines []int    `json:"lines"`
	IDs   []string `json:"ids,omitempty"`
	Texts []string `json:"texts"`
}

func (s *session) mine(args []string, settings paraphrase.MineSettings, groups bool) error {
	if groups && settings.MaxPairs > 0 {
		return usageError("-max-pairs does not apply to -groups")
	}
	d, c, err := s.detectorAndCollection(fileArgument(args))
	if err != nil {
		return err
	}

	in, entries, texts := c.input, c.Texts(), textsOf(c.Texts())
	settings.Workers, settings.Progress = s.workers, s.progress.update
	if s.skipBad {
		settings.Skip = func(bad *paraphrase.ItemError) { _ = in.reject(entries[bad.Index].Line, bad.Err) } // as in settings
	}
	var report paraphrase.MineReport
	printed := 0
	if groups {
		var found [][]int
		if found, report, err = d.Groups(s.ctx, texts, settings); err == nil {
			err = s.writeGroups(found, entries)
		}
	} else {
		report, err = d.Mine(s.ctx, texts, settings, func(p paraphrase.MinedPair) error {
			printed++
			return s.writeMined(entries[p.A], entries[p.B], p)
		})
	}
	if bad, ok := errors.AsType[*paraphrase.ItemError](err); ok {
		return cmp.Or(in.reject(entries[bad.Index].Line, bad.Err), err)
	}
	if report.Truncated && settings.MaxPairs > 0 && printed == settings.MaxPairs {
		s.note("the results are cut short at %s by -max-pairs", count(printed, "pair"))
	}
	if report.CappedTexts > 0 {
		s.note("results may be missing: %s reached -max-candidates", count(report.CappedTexts, "text"))
	}
	return err
}

func (s *session) writeMined(a, b corpus.Text, p paraphrase.MinedPair) error {
	if s.json {
		return writeJSON(s, minedJSON{a.Line, b.Line, id(a.Extra), id(b.Extra), p.Probability, p.Similarity, a.Text, b.Text})
	}
	return s.writeFields(slices.Concat(place(a.Line, a.Extra), place(b.Line, b.Extra), []string{formatProbability(p.Probability), a.Text, b.Text})...)
}

func (s *session) writeGroups(groups [][]int, entries []corpus.Text) error {
	for number, members := range groups {
		var group groupJSON
		for _, i := range members {
			entry := entries[i]
			group.Lines, group.IDs, group.Texts = append(group.Lines, entry.Line), append(group.IDs, entry.Extra...), append(group.Texts, entry.Text)
			if s.json {
				continue
			}
			if err := s.writeFields(slices.Concat([]string{strconv.Itoa(number + 1)}, place(entry.Line, entry.Extra), []string{entry.Text})...); err != nil {
				return err
			}
		}
		if s.json {
			if err := writeJSON(s, group); err != nil {
				return err
			}
		}
	}
	return nil
}
