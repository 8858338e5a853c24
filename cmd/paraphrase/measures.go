package main

import (
	"fmt"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
)

const calibrationBins = 10

// measures are the figures of one model. Rates are fractions.
type measures struct {
	Threshold        float64    `json:"threshold"`
	Accuracy         float64    `json:"accuracy"`
	AccuracyInterval [2]float64 `json:"accuracy_interval"`
	Precision        float64    `json:"precision"`
	Recall           float64    `json:"recall"`
	F1               float64    `json:"f1"`
	AUC              *float64   `json:"auc"` // nil if the pairs are of one class
	CalibrationError float64    `json:"calibration_error"`
	TruePositives    int        `json:"true_positives"`
	FalsePositives   int        `json:"false_positives"`
	TrueNegatives    int        `json:"true_negatives"`
	FalseNegatives   int        `json:"false_negatives"`

	probabilities []float64
	verdicts      []bool
	bins          []learn.Bin
}

// A difference is the paired comparison of a model with its baseline.
type difference struct {
	Accuracy     float64    `json:"accuracy"`
	Interval     [2]float64 `json:"interval"`
	OnlyModel    int        `json:"only_model"` // pairs that it alone gets right
	OnlyBaseline int        `json:"only_baseline"`
	P            float64    `json:"p"`
}

type evaluation struct {
	Pairs       int `json:"pairs"`
	Paraphrases int `json:"paraphrases"`
	Skipped     int `json:"skipped"`
	measures
	Baseline   *measures   `json:"baseline,omitempty"`
	Difference *difference `json:"difference,omitempty"`

	pairs  []corpus.Pair
	labels []bool
}

func (m *measures) add(r paraphrase.Result) {
	m.probabilities, m.verdicts = append(m.probabilities, r.Probability), append(m.verdicts, r.Paraphrase)
}

func (m *measures) finish(labels []bool, threshold float64) error {
	metrics, err := learn.Evaluate(m.probabilities, labels, threshold)
	if err != nil {
		return err
	}
	m.Threshold, m.Accuracy, m.Precision, m.Recall, m.F1 = threshold, metrics.Accuracy, metrics.Precision, metrics.Recall, metrics.F1
	m.TruePositives, m.FalsePositives = metrics.TruePositives, metrics.FalsePositives
	m.TrueNegatives, m.FalseNegatives = metrics.TrueNegatives, metrics.FalseNegatives
	if learn.CheckLabels(len(labels), labels) == nil {
		m.AUC = &metrics.AUC
	}
	reliability, err := learn.MeasureReliability(m.probabilities, labels, calibrationBins)
	if err != nil {
		return err
	}
	m.CalibrationError, m.bins = reliability.Error, reliability.Bins
	interval, err := learn.ProportionInterval(m.TruePositives+m.TrueNegatives, len(labels))
	m.AccuracyInterval = [2]float64{interval.Low, interval.High}
	return err
}

// hits has a 1 for each right verdict and a 0 for each wrong one.
func hits(verdicts, labels []bool) []int8 {
	right := make([]int8, len(labels))
	for i := range labels {
		if verdicts[i] == labels[i] {
			right[i] = 1
		}
	}
	return right
}

// meanInterval returns the 95% bootstrap interval of a mean. It takes fewer
// resamples of a very large file, whose interval is narrow anyway.
func meanInterval(values []int8) ([2]float64, error) {
	const draws = 100_000_000
	interval, err := learn.Bootstrap(len(values), func(sample []int) float64 {
		sum := 0
		for _, i := range sample {
			sum += int(values[i])
		}
		return float64(sum) / float64(len(sample))
	}, learn.BootstrapSettings{Resamples: min(2000, max(200, draws/len(values)))})
	return [2]float64{interval.Low, interval.High}, err
}

func testDifference(model, baseline, labels []bool) (*difference, error) {
	test, err := learn.McNemar(model, baseline, labels)
	if err != nil {
		return nil, err
	}
	gains := hits(model, labels)
	for i, hit := range hits(baseline, labels) {
		gains[i] -= hit
	}
	d := &difference{Accuracy: float64(test.OnlyA-test.OnlyB) / float64(len(labels)), OnlyModel: test.OnlyA, OnlyBaseline: test.OnlyB, P: test.P}
	d.Interval, err = meanInterval(gains)
	return d, err
}

func (d *difference) String() string {
	conclusion := "is not significant"
	if d.P < 0.05 {
		conclusion = "is significant"
	}
	return fmt.Sprintf("The model's accuracy differs by %+.1f points (95%% interval %+.1f to %+.1f).\n"+
		"It alone gets %s right, and the baseline alone %d.\nThe difference %s at the 5%% level (McNemar's exact test, p = %.2g).",
		100*d.Accuracy, 100*d.Interval[0], 100*d.Interval[1], count(d.OnlyModel, "pair"), d.OnlyBaseline, conclusion, d.P)
}

// A figure is a line of the table that people read.
type figure struct{ Name, Model, Baseline string }

func (e *evaluation) table() (figures []figure) {
	add := func(name string, show func(*measures) string) {
		f := figure{Name: name, Model: show(&e.measures)}
		if e.Baseline != nil {
			f.Baseline = show(e.Baseline)
		}
		figures = append(figures, f)
	}
	add("accuracy", func(m *measures) string { return percent(m.Accuracy) })
	add("95% interval", func(m *measures) string {
		return percent(m.AccuracyInterval[0]) + " to " + percent(m.AccuracyInterval[1])
	})
	add("precision", func(m *measures) string { return percent(m.Precision) })
	add("recall", func(m *measures) string { return percent(m.Recall) })
	add("F1", func(m *measures) string { return percent(m.F1) })
	add("AUC", func(m *measures) string {
		if m.AUC == nil {
			return "needs both classes"
		}
		return fmt.Sprintf("%.3f", *m.AUC)
	})
	add("calibration error", func(m *measures) string { return fmt.Sprintf("%.3f", m.CalibrationError) })
	add("threshold", func(m *measures) string { return fmt.Sprintf("%.4g", m.Threshold) })
	return figures
}
