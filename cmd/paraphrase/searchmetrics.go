package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

// measuring holds the flags with which a search is measured.
type measuring struct {
	wanted    bool
	answer    string
	precision float64
}

func (m *measuring) flags(f *flags) {
	f.BoolVar(&m.wanted, "metrics", false, "print how well -queries are answered, and the best -min-score, in place of the matches")
	f.StringVar(&m.answer, "answer", "", "the `COLUMN` of -queries that has the right group, or else ID, or else line; blank if there is none (default that of -group)")
	f.number(&m.precision, "precision", "", zeroToOne, "with -metrics, choose a -min-score at which the share `P` of the answers is right")
}

func (m *measuring) check(r *searcher) error {
	switch {
	case !m.wanted && (m.answer != "" || m.precision > 0):
		return usageError("-answer and -precision need -metrics")
	case m.wanted && r.queries.file == "":
		return usageError("-metrics needs -queries")
	case m.wanted && m.answer == "" && r.group == "":
		return usageError("-metrics needs -answer, the column of -queries that has the right answers")
	}
	return nil
}

type searchMetricsJSON struct {
	paraphrase.SearchMetrics
	// Given is what comes of -min-score, and Best of the one that was chosen.
	Given *paraphrase.SearchPoint `json:"given,omitempty"`
	Best  *paraphrase.SearchPoint `json:"best"`
}

func (r *searcher) measure(in *input) error {
	rows, err := collectTexts(in, r.queries.texts(in, cmp.Or(r.measuring.answer, r.group)))
	if err != nil {
		return renamed(err, "ExtraColumns", "-answer")
	}

	// Measure refuses a batch with a bad query, so under -skip-bad it runs again without them.
	batch := paraphrase.BatchSettings{Workers: r.workers, Progress: r.progress.of("searching")}
	metrics, err := r.index.Measure(r.ctx, r.labeled(rows), r.settings, batch)
	if faults := itemFaults(err); len(faults) > 0 {
		if err := in.rejectAll(err, func(i int) int { return rows[i].Line }); err != nil {
			return err
		}
		var good []corpus.Text
		for i, row := range rows {
			if faults[i] == nil {
				good = append(good, row)
			}
		}
		metrics, err = r.index.Measure(r.ctx, r.labeled(good), r.settings, batch)
	}
	if err != nil {
		return err
	}

	if metrics.Missing > 0 {
		r.note("%s: for %s the answer is not among the texts, which counts as out of scope", in.name, count(metrics.Missing, "row"))
	}
	report := searchMetricsJSON{SearchMetrics: metrics}
	if best, ok := metrics.Choose(r.measuring.precision); ok {
		report.Best = &best
	} else {
		r.note("no -min-score reaches that -precision")
	}
	if r.flags.isSet("min-score") {
		report.Given = new(metrics.At(r.settings.MinScore))
	}
	if r.json {
		return writeJSON(r.session, report)
	}
	return r.write([]byte(report.table()))
}

// labeled turns each row's answer into the library's terms. A user names an entry that has no
// group by its -id or, if it has none, by its line.
func (r *searcher) labeled(rows []corpus.Text) []paraphrase.LabeledQuery {
	answers := map[string]string{}
	for e := range r.index.All() {
		name := e.ID
		if o := originOf(e); o.ID != nil {
			name = *o.ID
		}
		if name = cmp.Or(e.Group, name); name != "" && answers[name] == "" && e.Tenant == r.settings.Tenant {
			answers[name] = cmp.Or(e.Group, e.ID)
		}
	}

	// No file's field holds a zero byte.
	const missing = "\x00"
	queries := make([]paraphrase.LabeledQuery, len(rows))
	for i, row := range rows {
		queries[i].Text = row.Text
		if answer := row.Extra[0]; answer != "" {
			queries[i].Answer = cmp.Or(answers[answer], missing)
		}
	}
	return queries
}

func (m searchMetricsJSON) table() string {
	var out strings.Builder
	line := func(name, value string) { fmt.Fprintf(&out, "%-13s %s\n", name, value) }
	line("In scope", strconv.Itoa(m.InScope))
	line("Out of scope", strconv.Itoa(m.OutOfScope))
	line("Top 1", percent(m.Top1))
	line("Top 5", percent(m.Top5))
	line("MRR", fmt.Sprintf("%.3f", m.MRR))

	point := func(heading string, p *paraphrase.SearchPoint) {
		if p == nil {
			return
		}
		fmt.Fprintf(&out, "\n%s -min-score %s\n", heading, formatProbability(p.MinScore))
		line("Accuracy", percent(p.Accuracy)+" of all queries get the right answer, which may be none")
		line("Precision", percent(p.Precision)+" of the first matches are right")
		line("Recall", percent(p.Recall)+" of those in scope get the right match")
		if m.OutOfScope > 0 {
			line("Refused", percent(p.Refused)+" of those out of scope get none")
		}
	}
	point("At", m.Given)
	point("Best on these queries:", m.Best)
	return out.String()
}
