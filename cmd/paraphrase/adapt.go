package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
)

var adaptCommand = command{
	name: "adapt", arguments: "-o FILE [PAIRS]", most: 1,
	summary: "teach a model what is the same in your domain",
	details: `
Adapt starts from -model and learns from about twenty labelled pairs or more,
or with -group from texts that are labelled with an intent or a set of
duplicates. The result ranks, searches and judges by your examples, but keeps
what it knew about negation, numbers, names and roles. Adapt prints held-out
accuracy before and after. If that is no better, it writes the original model.

  paraphrase adapt -o mine.model labelled.tsv
  paraphrase adapt -model semantic -group intent -o faq.model questions.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var l labeling
		output := f.String("o", "", "write the model to `FILE`")
		forget := f.Bool("forget", false, "let the examples overrule what the model knew, as where texts with different numbers or names are the same")
		seedFlag(f, &l.seed, "seed the folds and any drawing of pairs with `N`")
		s.modelFlags(f)
		l.flags(s, f)
		f.Lookup("max-text-bytes").Usage = "refuse more than `SIZE` of text (default 16M, or 256M with -group)"
		return func(args []string) error { return s.adapt(args, *output, l, *forget) }
	},
}

type adaptJSON struct {
	Adapted        bool       `json:"adapted"`
	Pairs          int        `json:"pairs"`
	Paraphrases    int        `json:"paraphrases"`
	Skipped        int        `json:"skipped"`
	Before         float64    `json:"before"`
	BeforeInterval [2]float64 `json:"before_interval"`
	After          float64    `json:"after"`
	AfterInterval  [2]float64 `json:"after_interval"`
	Gain           float64    `json:"gain"`
	GainInterval   [2]float64 `json:"gain_interval"`
	NewSpace       bool       `json:"new_space"`
}

func (s *session) adapt(args []string, output string, l labeling, forget bool) error {
	if err := s.checkModelOutput(output, args); err != nil {
		return err
	}
	in, err := s.openLabeled(args, l)
	if err != nil {
		return err
	}
	defer in.Close()
	d, err := s.detector()
	if err != nil {
		return err
	}

	adapt := in.adaptToPairs
	if l.group != "" {
		adapt = in.adaptToGroups
	}
	d, r, err := adapt(d, l, paraphrase.AdaptSettings{Forget: forget, Pairs: l.pairs, Seed: l.seed, Workers: s.workers, Progress: s.progress.update})
	if err != nil {
		return err
	}
	if err := s.writeFile(output, d.Save); err != nil {
		return err
	}

	s.adviseOnAdapting(output, r)
	if s.json {
		ends := func(i learn.Interval) [2]float64 { return [2]float64{i.Low, i.High} }
		return writeJSON(s, adaptJSON{
			r.Adapted, r.Pairs, r.Paraphrases, s.skipped,
			r.Before, ends(r.BeforeInterval), r.After, ends(r.AfterInterval), r.Gain, ends(r.GainInterval), r.NewSpace,
		})
	}
	return s.writeAdaptReport(output, r)
}

// rareShare is the share of paraphrases below which adapting makes a model markedly more wary.
const rareShare = 0.25

func (s *session) adviseOnAdapting(output string, r paraphrase.AdaptReport) {
	if !r.Adapted {
		s.note("adapting did not help, so %s holds the original model; check the labels, add pairs, or see -forget", output)
		return
	}
	if r.GainInterval.Low <= 0 {
		s.note("the gain may be chance; more labelled examples would tell")
	}
	if share := float64(r.Paraphrases) / float64(r.Pairs); share < rareShare {
		s.note("the model now expects paraphrases to be as rare as in these pairs; where about half are, use it with -threshold %.2f", share)
	}
}

// adaptToPairs passes over rows with no label, so that a file from pick need not be finished.
func (in *input) adaptToPairs(d *paraphrase.Detector, l labeling, settings paraphrase.AdaptSettings) (_ *paraphrase.Detector, r paraphrase.AdaptReport, err error) {
	rows, err := collectWithin(in, in.pairs(corpus.OptionalLabels), cmp.Or(l.maxBytes, defaultPairBytes), pairSize)
	if err != nil {
		return nil, r, err
	}
	all := len(rows)
	rows = slices.DeleteFunc(rows, func(p corpus.Pair) bool { return !p.Labeled })
	switch {
	case len(rows) == 0:
		return nil, r, in.wrap(errors.New("no pair has a label; fill in a column of 1 and 0, name one with -label, or give -group for a list of labelled texts"))
	case len(rows) < all:
		in.note("%s: left out %s with no label", in.name, count(all-len(rows), "pair"))
	}

	rows, pairs, labels, err := in.rawPairs(replay(rows), d.Model().Input)
	if err != nil {
		return nil, r, err
	}
	d, r, err = d.Adapt(in.ctx, pairs, labels, settings)
	return d, r, in.atLine(err, rows)
}

func (in *input) adaptToGroups(d *paraphrase.Detector, l labeling, settings paraphrase.AdaptSettings) (_ *paraphrase.Detector, r paraphrase.AdaptReport, err error) {
	t, err := in.readGroups(l, d.Model().Input)
	if err != nil {
		return nil, r, err
	}
	if d, r, err = d.AdaptGroups(in.ctx, t.texts, t.groups, settings); err != nil {
		return nil, r, in.atTextLine(err, t.rows)
	}
	return d, r, nil
}

func (s *session) writeAdaptReport(output string, r paraphrase.AdaptReport) error {
	s.progress.clear()
	fmt.Fprintf(s.out, "%s, of which %s are paraphrases\n\n", count(r.Pairs, "pair"), percent(float64(r.Paraphrases)/float64(r.Pairs)))
	w := tabwriter.NewWriter(s.out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w, "\theld-out accuracy\t95% interval")
	fmt.Fprintf(w, "before\t%s\t%s to %s\n", percent(r.Before), percent(r.BeforeInterval.Low), percent(r.BeforeInterval.High))
	fmt.Fprintf(w, "after\t%s\t%s to %s\n", percent(r.After), percent(r.AfterInterval.Low), percent(r.AfterInterval.High))
	fmt.Fprintf(w, "gain\t%+.1f points\t%+.1f to %+.1f\n\n", 100*r.Gain, 100*r.GainInterval.Low, 100*r.GainInterval.High)
	if err := w.Flush(); err != nil {
		return err
	}

	outcome := "the original model, unchanged"
	if r.NewSpace {
		outcome = "adapted verdicts and similarity"
	} else if r.Adapted {
		outcome = "adapted verdicts, and the original similarity"
	}
	return s.writeFields(fmt.Sprintf("wrote %s: %s", output, outcome))
}
