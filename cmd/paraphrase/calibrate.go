package main

import (
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
)

var calibrateCommand = command{
	name: "calibrate", arguments: "-o FILE [PAIRS]", most: 1,
	summary: "fit a model's probabilities and threshold to your pairs",
	details: `
Calibrate refits a model's probabilities and threshold, and leaves its ranking
of pairs alone. About a hundred labelled pairs are enough, if they are typical
of those to come and the model was not trained on them. To change the ranking
too, use adapt.

  paraphrase calibrate -precision 0.95 -o tickets.model labelled.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var precision float64
		output := f.String("o", "", "write the model to `FILE`")
		f.number(&precision, "precision", "", aboveZeroTo1, "choose the lowest threshold at which the share `P` of accepted pairs is right (default a threshold of 0.5)")
		s.modelFlags(f)
		s.pairFlags(f)
		s.labelFlags(f)
		return func(args []string) error { return s.calibrate(args, *output, precision) }
	},
}

type calibrateJSON struct {
	Pairs     int     `json:"pairs"`
	Skipped   int     `json:"skipped"`
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	// PrecisionInterval is the 95% interval of Precision.
	PrecisionInterval [2]float64 `json:"precision_interval"`
}

func (s *session) calibrate(args []string, output string, precision float64) error {
	if err := s.checkModelOutput(output, args); err != nil {
		return err
	}
	in, err := s.openPairs(args)
	if err != nil {
		return err
	}
	defer in.Close()
	d, err := s.detector()
	if err != nil {
		return err
	}
	rows, pairs, labels, err := in.rawPairs(in.pairs(corpus.RequireLabels), d.Model().Input)
	if err != nil {
		return err
	}
	d, err = d.Calibrate(s.ctx, pairs, labels, paraphrase.CalibrateSettings{Precision: precision, Workers: s.workers, Progress: s.progress.of("calibrating")})
	if err != nil {
		return in.atLine(err, rows)
	}
	results, err := d.CompareAll(s.ctx, pairs, paraphrase.BatchSettings{Workers: s.workers, Progress: s.progress.of("checking")})
	if err != nil {
		return in.atLine(err, rows)
	}
	probabilities := make([]float64, len(results))
	for i, result := range results {
		probabilities[i] = result.Probability
	}
	m, err := learn.Evaluate(probabilities, labels, d.Threshold())
	if err != nil {
		return err
	}
	accepted := m.TruePositives + m.FalsePositives
	if accepted == 0 {
		return errors.New("the calibrated model would accept none of these pairs; add paraphrases, or give -precision")
	}
	interval, err := learn.ProportionInterval(m.TruePositives, accepted)
	if err != nil {
		return err
	}
	if err := s.writeFile(output, d.Save); err != nil {
		return err
	}
	if interval.Low < precision {
		s.note("the threshold was chosen on these pairs and accepts %d of them, so on new ones the precision may be as low as %s", accepted, percent(interval.Low))
	}
	if s.json {
		return writeJSON(s, calibrateJSON{len(pairs), s.skipped, d.Threshold(), m.Precision, m.Recall, [2]float64{interval.Low, interval.High}})
	}
	return s.writeFields(fmt.Sprintf("wrote %s: threshold %.4g; on these %s, precision %s (95%% interval %s to %s) and recall %s",
		output, d.Threshold(), count(len(pairs), "pair"), percent(m.Precision), percent(interval.Low), percent(interval.High), percent(m.Recall)))
}
