package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/paraphrase/paraphrase/treesvm"
)

// defaultDepths are the k of precision at k.
var defaultDepths = []int{1, 5, 10}

// metricsJSON has the keys of one task.
type metricsJSON struct {
	Examples int `json:"examples"`
	*classificationJSON
	*regressionJSON
	*rankingJSON
}

type classificationJSON struct {
	Accuracy  float64     `json:"accuracy"`
	MacroF1   float64     `json:"macro_f1"`
	Classes   []classJSON `json:"classes"`
	Confusion [][]int     `json:"confusion"`
}

type classJSON struct {
	Class     string  `json:"class"`
	Items     int     `json:"examples"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

type regressionJSON struct {
	Pearson          float64 `json:"pearson"`
	Spearman         float64 `json:"spearman"`
	MeanSquaredError float64 `json:"mse"`
}

type rankingJSON struct {
	MAP         float64         `json:"map"`
	MRR         float64         `json:"mrr"`
	PrecisionAt map[int]float64 `json:"precision_at"`
	Queries     int             `json:"queries"`
	Unanswered  int             `json:"unanswered"`
}

func describeMetrics(m treesvm.Metrics, depths []int) metricsJSON {
	out := metricsJSON{Examples: m.Examples}
	switch {
	case m.Classes != nil:
		out.classificationJSON = &classificationJSON{Accuracy: m.Classes.Accuracy, MacroF1: m.Classes.MacroF1, Confusion: m.Classes.Confusion}
		for _, class := range m.Classes.Classes {
			out.Classes = append(out.Classes, classJSON(class))
		}
	case m.Regression != nil:
		out.regressionJSON = new(regressionJSON(*m.Regression))
	default:
		r := m.Ranking
		out.rankingJSON = &rankingJSON{MAP: r.MAP, MRR: r.MRR, PrecisionAt: map[int]float64{}, Queries: r.Queries, Unanswered: r.Unanswered}
		for _, k := range depths {
			out.PrecisionAt[k] = r.PrecisionAt(k)
		}
	}
	return out
}

// String gives the main figures on one line.
func (m metricsJSON) String() string {
	switch {
	case m.classificationJSON != nil:
		return fmt.Sprintf("accuracy %s, macro F1 %s", percent(m.Accuracy), percent(m.MacroF1))
	case m.regressionJSON != nil:
		return fmt.Sprintf("Pearson %.3f, Spearman %.3f, mean squared error %.4g", m.Pearson, m.Spearman, m.MeanSquaredError)
	}
	line := fmt.Sprintf("MAP %.3f, MRR %.3f", m.MAP, m.MRR)
	for _, k := range slices.Sorted(maps.Keys(m.PrecisionAt)) {
		line += fmt.Sprintf(", P@%d %.3f", k, m.PrecisionAt[k])
	}
	return line + ", queries " + strconv.Itoa(m.Queries)
}

// table returns lines for people: the main figures and any confusion matrix.
func (m metricsJSON) table() []string {
	lines := []string{fmt.Sprintf("%s: %v", count(m.Examples, "example"), m)}
	if m.classificationJSON == nil {
		return lines
	}
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(columns, "\nclass\tprecision\trecall\tF1\tpredicted as:\t")
	for _, class := range m.Classes {
		fmt.Fprint(columns, printable(class.Class), "\t")
	}
	for c, class := range m.Classes {
		fmt.Fprintf(columns, "\n%s\t%s\t%s\t%s\t\t", printable(class.Class), percent(class.Precision), percent(class.Recall), percent(class.F1))
		for _, n := range m.Confusion[c] {
			fmt.Fprint(columns, n, "\t")
		}
	}
	_ = columns.Flush() // A builder cannot fail.
	return append(lines, strings.Split(out.String(), "\n")...)
}
