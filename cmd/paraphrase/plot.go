package main

import (
	"fmt"
	"math"

	"github.com/paraphrase/paraphrase/learn"
)

// A plot is lines on the unit square, which the page's template draws as SVG.
// gonum/plot would add its fonts and their loading to every run of the command.
type plot struct {
	Title, X, Y, Caption string
	Reference            [2]point // the ends of a dashed line
	Series               []series
}

type series struct {
	Class      string // "model" or "baseline"
	Line, Dots []point
}

// A point is in the drawing's pixels, with y downwards.
type point struct {
	X, Y  float64
	Label string
}

// plotSize is the side of the square in the template.
const plotSize = 300

func at(x, y float64) point {
	return point{X: math.Round(10*plotSize*x) / 10, Y: math.Round(10*plotSize*(1-y)) / 10}
}

func (p point) labeled(format string, args ...any) point {
	p.Label = fmt.Sprintf(format, args...)
	return p
}

func (e *evaluation) plots() ([]plot, error) {
	share := float64(e.Paraphrases) / float64(e.Pairs)
	curves := plot{
		Title: "Precision and recall", X: "recall", Y: "precision", Reference: [2]point{at(0, share), at(1, share)},
		Caption: "The dot is the threshold in use. The dashed line is the precision of a guess.",
	}
	reliability := plot{
		Title: "Calibration", X: "predicted probability", Y: "share that are paraphrases", Reference: [2]point{at(0, 0), at(1, 1)},
		Caption: "Each dot is one of ten bins of probability. Right probabilities lie on the dashed line.",
	}
	for i, m := range []*measures{e.Baseline, &e.measures} {
		if m == nil {
			continue
		}
		class := [...]string{"baseline", "model"}[i]
		reliability.Series = append(reliability.Series, m.reliabilitySeries(class))
		if m.AUC != nil {
			curve, err := m.curveSeries(class, e.labels)
			if err != nil {
				return nil, err
			}
			curves.Series = append(curves.Series, curve)
		}
	}
	if curves.Series == nil {
		return []plot{reliability}, nil
	}
	return []plot{curves, reliability}, nil
}

func (m *measures) reliabilitySeries(class string) series {
	s := series{Class: class}
	for _, bin := range m.bins {
		if bin.Count > 0 {
			s.Dots = append(s.Dots, at(bin.Predicted, bin.Observed).labeled("%s: %s", class, count(bin.Count, "pair")))
		}
	}
	s.Line = s.Dots
	return s
}

// curveSeries keeps only points that are a pixel apart, so the page stays small.
func (m *measures) curveSeries(class string, labels []bool) (series, error) {
	curve, err := learn.PrecisionRecallCurve(m.probabilities, labels)
	s := series{Class: class}
	if m.TruePositives+m.FalsePositives > 0 {
		s.Dots = []point{at(m.Recall, m.Precision).labeled("%s: threshold %.4g", class, m.Threshold)}
	}
	last := point{X: -plotSize}
	for i, p := range curve {
		if next := at(p.Recall, p.Precision); math.Hypot(next.X-last.X, next.Y-last.Y) >= 1 || i == len(curve)-1 {
			s.Line, last = append(s.Line, next), next
		}
	}
	return s, err
}
