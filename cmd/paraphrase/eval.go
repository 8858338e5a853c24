package main

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase"
)

var evalCommand = command{
	name: "eval", arguments: "[PAIRS]", most: 1,
	summary: "measure a model on labelled pairs",
	details: `
Eval prints a model's accuracy with a 95% interval, the precision,
recall and F1 of the paraphrase class, the AUC and the calibration error.
With -group it draws the pairs from labelled texts, the same for every model.

  paraphrase eval test.tsv
  paraphrase eval -group intent questions.csv
  paraphrase eval -model mine.model -baseline default -html report.html test.tsv`,
	define: func(s *session, f *flags) func([]string) error {
		baseline := f.String("baseline", "", "test the difference from the detector `NAME`: default, semantic, deep, or a model's file")
		page := f.String("html", "", "write a report to `FILE`, with plots and the worst errors")
		s.verdictFlags(f)
		var l labeling
		l.flags(s, f)
		return func(args []string) error { return s.eval(args, l, *baseline, *page) }
	},
}

func (s *session) eval(args []string, l labeling, baselineFile, page string) error {
	if err := s.checkOutput("-html", page, fileArgument(args), s.modelFile, baselineFile); err != nil {
		return err
	}
	in, err := s.openLabeled(args, l)
	if err != nil {
		return err
	}
	defer in.Close()
	d, baseline, err := s.rivals(baselineFile)
	if err != nil {
		return err
	}
	rows, err := in.labeledPairs(l, d.Model().Input)
	if err != nil {
		return err
	}
	e, err := in.evaluate(rows, d, baseline)
	if err == nil && page != "" {
		err = s.writeEvaluationPage(page, filepath.Base(in.name), e)
	}
	if err != nil {
		return err
	}
	if s.json {
		return writeJSON(s, e)
	}
	fmt.Fprintf(s.out, "%s, of which %s are paraphrases\n\n", count(e.Pairs, "pair"), percent(float64(e.Paraphrases)/float64(e.Pairs)))
	w := tabwriter.NewWriter(s.out, 0, 0, 3, ' ', 0)
	if e.Baseline != nil {
		fmt.Fprintln(w, "\tmodel\tbaseline")
	}
	for _, line := range e.table() {
		if fmt.Fprintf(w, "%s\t%s", line.Name, line.Model); e.Baseline != nil {
			fmt.Fprintf(w, "\t%s", line.Baseline)
		}
		fmt.Fprintln(w)
	}
	if e.Difference != nil {
		fmt.Fprintf(w, "\n%s\n", e.Difference)
	}
	return w.Flush()
}

// rivals loads the model and any baseline. -vectors serves whichever needs them.
func (s *session) rivals(baselineFile string) (d, baseline *paraphrase.Detector, err error) {
	if baselineFile == "" {
		d, err = s.detector()
		return d, nil, err
	}
	if baselineFile == "default" { // Even if a file has that name.
		baselineFile = ""
	}
	settings, err := s.modelSettings()
	if err != nil {
		return nil, nil, err
	}
	loadEither := func(path string) (*paraphrase.Detector, error) {
		d, err := s.load(path, settings)
		if without := settings; errors.Is(err, paraphrase.ErrWrongVectors) {
			without.Vectors = nil
			if d, again := s.load(path, without); again == nil {
				return d, nil
			}
		}
		return d, err
	}
	if d, err = s.adjust(loadEither(s.modelFile)); err == nil {
		baseline, err = loadEither(baselineFile)
	}
	return d, baseline, err
}

func (in *input) evaluate(rows iter.Seq2[pairRow, error], d, baseline *paraphrase.Detector) (*evaluation, error) {
	e := &evaluation{}
	err := in.compareRows(d, rows, func(r pairRow, result paraphrase.Result) error {
		in.advance("scoring")
		e.pairs, e.labels = append(e.pairs, r.record), append(e.labels, r.record.Label)
		e.add(result)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(e.pairs) == 0 {
		return nil, in.wrap(errors.New("no pair is left to evaluate"))
	}
	if err := e.finish(e.labels, d.Threshold()); err != nil {
		return nil, err
	}
	e.Pairs, e.Paraphrases, e.Skipped = len(e.pairs), e.TruePositives+e.FalseNegatives, in.skipped
	if baseline == nil {
		return e, nil
	}
	in.skipBad, e.Baseline = false, &measures{} // Both must judge the same pairs.
	err = in.compareRows(baseline, replay(e.pairs), func(r pairRow, result paraphrase.Result) error {
		in.progress.update("scoring the baseline", r.number, e.Pairs)
		e.Baseline.add(result)
		return nil
	})
	if err == nil {
		err = e.Baseline.finish(e.labels, baseline.Threshold())
	}
	if err == nil {
		e.Difference, err = testDifference(e.verdicts, e.Baseline.verdicts, e.labels)
	}
	return e, err
}
