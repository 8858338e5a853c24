package training

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/learn"
)

// A Measurement is how a detector does on one set.
type Measurement struct {
	learn.Metrics
	CalibrationError float64
	// SimilarityAUC is the AUC of Result.Similarity alone.
	SimilarityAUC float64
}

const calibrationBins = 10

// Measure compares the examples with d.
func Measure(ctx context.Context, d *paraphrase.Detector, examples []Example) (m Measurement, err error) {
	pairs, labels := Split(examples)
	results, err := d.CompareAll(ctx, pairs, paraphrase.BatchSettings{})
	if err != nil {
		return m, err
	}
	probabilities, similarities := make([]float64, len(results)), make([]float64, len(results))
	for i, r := range results {
		probabilities[i], similarities[i] = r.Probability, r.Similarity
	}
	if m.Metrics, err = learn.Evaluate(probabilities, labels, d.Threshold()); err != nil {
		return m, err
	}
	bySimilarity, err := learn.Evaluate(similarities, labels, d.Threshold())
	if err != nil {
		return m, err
	}
	reliability, err := learn.MeasureReliability(probabilities, labels, calibrationBins)
	m.SimilarityAUC, m.CalibrationError = bySimilarity.AUC, reliability.Error
	return m, err
}

// Rejected is the share of the negatives that were rejected.
func (m Measurement) Rejected() float64 {
	return float64(m.TrueNegatives) / float64(m.TrueNegatives+m.FalsePositives)
}

// Report prints d's figures on each set whose file is in the folder.
func Report(ctx context.Context, w io.Writer, d *paraphrase.Detector, dir string, sets []Set) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\tpairs\taccuracy\tpositives accepted\tnegatives rejected\tcalibration error\tAUC\tAUC of similarity\n", d.Info().Recipe)
	for _, s := range sets {
		f := &Folder{Dir: dir}
		examples := s.Read(f)
		if errors.Is(f.Err, fs.ErrNotExist) {
			fmt.Fprintf(table, "%s\tno file\t\t\t\t\t\t\n", s.Name)
			continue
		}
		m, err := Measure(ctx, d, examples)
		if err := errors.Join(f.Err, err); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.1f\t%.3f\t%.3f\t%.3f\n",
			s.Name, len(examples), 100*m.Accuracy, 100*m.Recall, 100*m.Rejected(), m.CalibrationError, m.AUC, m.SimilarityAUC)
	}
	return table.Flush()
}

// ReportTests prints d's figures on the test sets, and then in strict mode on the hard pairs.
func ReportTests(ctx context.Context, w io.Writer, d *paraphrase.Detector, dir string) error {
	if err := Report(ctx, w, d, dir, TestSets); err != nil {
		return err
	}
	return Report(ctx, w, d.WithStrict(true), dir, []Set{{"hard test, strict", (*Folder).HardTest}})
}

// Finish saves a model that has been trained, and prints its figures on the development sets.
func (f *Folder) Finish(ctx context.Context, w io.Writer, m paraphrase.Model, path string) error {
	d, err := paraphrase.New(m, paraphrase.Settings{})
	if err != nil {
		return err
	}
	if err := d.SaveFile(path); err != nil {
		return err
	}
	return Report(ctx, w, d, f.Dir, DevelopmentSets)
}
