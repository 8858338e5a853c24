package paraphrase_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/pretrained"
)

// These tests print the figures of docs/search.md and docs/dedupe.md.

var qualityModel = flag.String("quality-model", "", "run all the TestQuality tests with the detector `NAME`: default, semantic or deep")

func qualityDetector(t *testing.T) *paraphrase.Detector {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
	switch *qualityModel {
	case "semantic":
		return must(pretrained.Semantic(t.Context(), pretrained.Settings{}))(t)
	case "deep":
		return must(pretrained.Deep(t.Context(), pretrained.Settings{}))(t)
	}
	return detector(t, paraphrase.Recipe(cmp.Or(*qualityModel, "default")))
}

// reportPercent logs a figure, and fails if it is below the floor that the measured detector has.
func reportPercent(t *testing.T, name string, share float64, floors map[string]float64) {
	t.Helper()
	t.Logf("%s: %.1f%%", name, 100*share)
	if floor := floors[cmp.Or(*qualityModel, "default")]; 100*share < floor {
		t.Errorf("%s is below %v%%", name, floor)
	}
}

// rawTable reads a file of the data folder that has tabs, a header and no quoting.
func rawTable(t testing.TB, name string) [][]string {
	t.Helper()
	return tableRows(t, testenv.Data(t, name))[1:]
}

func TestQualityOnFAQs(t *testing.T) {
	d := qualityDetector(t)
	for name, floors := range map[string]map[string]float64{
		"banking": {"default": 63, "semantic": 77}, "clinc": {"default": 70, "semantic": 85},
	} {
		var entries []paraphrase.Entry
		for i, row := range rawTable(t, "faq/"+name+"-entries.tsv") {
			entries = append(entries, paraphrase.Entry{ID: strconv.Itoa(i), Group: row[0], Text: row[1]})
		}
		var queries []paraphrase.LabeledQuery
		for _, row := range rawTable(t, "faq/"+name+"-queries.tsv") {
			queries = append(queries, paraphrase.LabeledQuery{Answer: row[0], Text: row[1]})
		}

		x := indexOf(t, d, entries)
		m := must(x.Measure(t.Context(), queries, paraphrase.SearchSettings{}, paraphrase.BatchSettings{}))(t)
		reportPercent(t, name+", by entry", m.Top1, nil)
		m = must(x.Measure(t.Context(), queries, paraphrase.SearchSettings{Groups: true}, paraphrase.BatchSettings{}))(t)
		reportPercent(t, name+", by group", m.Top1, floors)
		best, _ := m.Choose(0)
		t.Logf("top 5 %.3f, MRR %.3f, at best %+.3v", m.Top5, m.MRR, best)
	}
}

// Each report that the tracker marks as a duplicate looks for its partners among all the others.
func TestQualityOnTickets(t *testing.T) {
	d, sizes := qualityDetector(t), map[string]int{}
	var entries []paraphrase.Entry
	for _, row := range rawTable(t, "tickets/hadoop.tsv") {
		entries = append(entries, paraphrase.Entry{ID: row[0], Group: row[1], Text: strings.TrimSpace(row[2] + "\n\n" + row[3])})
		sizes[row[1]]++
	}

	x := indexOf(t, d, entries)
	var first, amongFive, queries float64
	for _, e := range entries {
		if e.ID == e.Group || sizes[e.Group] < 2 {
			continue
		}
		hits := must(x.Find(t.Context(), e.Text, paraphrase.SearchSettings{Filter: func(other paraphrase.Entry) bool { return other.ID != e.ID }}))(t)
		queries++
		switch slices.IndexFunc(hits, func(h paraphrase.Hit) bool { return h.Group == e.Group }) {
		case -1:
		case 0:
			first++
			fallthrough
		default:
			amongFive++
		}
	}
	reportPercent(t, fmt.Sprintf("first, of %v", queries), first/queries, map[string]float64{"default": 45, "semantic": 47})
	reportPercent(t, "among five", amongFive/queries, map[string]float64{"default": 70, "semantic": 70})
}

// The columns of written.tsv.
const (
	writtenText, writtenReworded, writtenSameEdit, writtenChangedEdit, writtenRelated = 1, 2, 4, 5, 6
)

var writtenFold = flag.Int("quality-fold", 0, "measure on the lines of written.tsv whose number ends in this digit; the detectors were trained on all but 0")

func writtenLines(t *testing.T) (rows [][]string) {
	t.Helper()
	for i, row := range rawTable(t, "rewordings/written.tsv") {
		if (i+2)%10 == *writtenFold {
			rows = append(rows, row)
		}
	}
	return rows
}

// Each text looks for its free rewording, beside that with one fact changed and a text that
// reuses the query's words.
func TestQualityOnTwins(t *testing.T) {
	if *qualityModel == "" {
		t.Skip("needs -quality-model")
	}
	d := qualityDetector(t)
	var entries []paraphrase.Entry
	var queries []paraphrase.LabeledQuery
	for i, row := range writtenLines(t) {
		// The right one comes last, so that it wins no tie.
		for _, column := range []int{writtenRelated, writtenChangedEdit, writtenReworded} {
			entries = append(entries, paraphrase.Entry{ID: fmt.Sprint(i, column), Text: row[column]})
		}
		queries = append(queries, paraphrase.LabeledQuery{Text: row[writtenText], Answer: fmt.Sprint(i, writtenReworded)})
	}

	x := indexOf(t, d, entries)
	top1 := func(rank paraphrase.Ranking) float64 {
		return must(x.Measure(t.Context(), queries, paraphrase.SearchSettings{Rank: rank}, paraphrase.BatchSettings{}))(t).Top1
	}
	reportPercent(t, "by relevance", top1(paraphrase.ByRelevance), nil)
	reportPercent(t, "by meaning", top1(paraphrase.ByMeaning), map[string]float64{"default": 30, "deep": 70})
}

func TestQualityOfDedupe(t *testing.T) {
	d, lines := qualityDetector(t), writtenLines(t)
	var texts []string
	for _, column := range []int{writtenReworded, writtenSameEdit, writtenChangedEdit, writtenRelated} {
		for _, row := range lines {
			texts = append(texts, row[column])
		}
	}

	var kept [4]float64
	for i, decision := range must(d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{}))(t) {
		if decision.Keep {
			kept[i/len(lines)] += 1 / float64(len(lines))
		}
	}
	reportPercent(t, "originals kept", kept[0], map[string]float64{"default": 95, "deep": 95})
	reportPercent(t, "same edits dropped", 1-kept[1], map[string]float64{"default": 70, "deep": 85})
	reportPercent(t, "changed edits kept", kept[2], map[string]float64{"default": 70, "deep": 88})
	reportPercent(t, "related texts kept", kept[3], map[string]float64{"default": 80, "deep": 88})
}

// An intent is looser than a paraphrase, so a text that is dropped for one of another intent is
// almost surely dropped wrongly.
func TestQualityOfDedupeAmongAlikeTexts(t *testing.T) {
	if *qualityModel == "" {
		t.Skip("needs -quality-model")
	}
	d, rows := qualityDetector(t), rawTable(t, "faq/banking-entries.tsv")
	var texts []string
	for _, row := range rows {
		texts = append(texts, row[1])
	}

	for _, threshold := range []float64{d.Threshold(), 0.8} {
		dropped, wrong := 0, 0
		for i, decision := range must(must(d.WithThreshold(threshold))(t).Dedupe(t.Context(), texts, paraphrase.DedupeSettings{}))(t) {
			if decision.Keep {
				continue
			}
			dropped++
			if rows[i][0] != rows[decision.DuplicateOf][0] {
				wrong++
			}
		}
		t.Logf("at %.2f: %d of %d dropped, %d for another intent", threshold, dropped, len(texts), wrong)
		if threshold == 0.8 && 10*wrong > len(texts) {
			t.Error("too many are dropped wrongly")
		}
	}
}
