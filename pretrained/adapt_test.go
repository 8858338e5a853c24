package pretrained_test

import (
	"flag"
	"os"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
)

var measureAdapting = flag.Bool("adapting", false, "run TestAdaptingFigures, which takes some minutes")

type labeledPairs struct {
	pairs  []paraphrase.Pair
	labels []bool
}

func readLabeledPairs(t *testing.T, path string) labeledPairs {
	t.Helper()
	file := got(os.Open(path))(t)
	defer file.Close()
	pairs, labels, err := paraphrase.Labeled(got(corpus.ReadPairs(file, corpus.Settings{}))(t))
	return got(labeledPairs{pairs, labels}, err)(t)
}

func (l labeledPairs) accuracy(t *testing.T, d *paraphrase.Detector) float64 {
	t.Helper()
	right := 0
	for i, r := range got(d.CompareAll(t.Context(), l.pairs, paraphrase.BatchSettings{}))(t) {
		if r.Paraphrase == l.labels[i] {
			right++
		}
	}
	return 100 * float64(right) / float64(len(l.pairs))
}

func readBankingTexts(t *testing.T, name string) (texts, intents []string) {
	t.Helper()
	file := got(os.Open(testenv.Data(t, "faq/banking-"+name+".tsv")))(t)
	defer file.Close()
	for row, err := range corpus.ScanTexts(file, corpus.Settings{Columns: []string{"text"}, ExtraColumns: []string{"group"}}) {
		texts, intents = append(texts, got(row, err)(t).Text), append(intents, row.Extra[0])
	}
	return texts, intents
}

// searchBanking returns how often the first hit, and the first group, has the query's intent.
func searchBanking(t *testing.T, d *paraphrase.Detector) (byEntry, byGroup float64) {
	t.Helper()
	index := d.NewIndex()
	texts, intents := readBankingTexts(t, "entries")
	for i, text := range texts {
		if err := index.Put(t.Context(), paraphrase.Entry{ID: text, Text: text, Group: intents[i]}); err != nil {
			t.Fatal(err)
		}
	}

	var queries []paraphrase.LabeledQuery
	texts, intents = readBankingTexts(t, "queries")
	for i, text := range texts {
		if intents[i] != "" {
			queries = append(queries, paraphrase.LabeledQuery{Text: text, Answer: intents[i]})
		}
	}
	top := func(groups bool) float64 {
		return 100 * got(index.Measure(t.Context(), queries, paraphrase.SearchSettings{Groups: groups}, paraphrase.BatchSettings{}))(t).Top1
	}
	return top(false), top(true)
}

// adaptToBanking adapts d to some of BANKING77's training data.
func adaptToBanking(t *testing.T, d *paraphrase.Detector, data string) *paraphrase.Detector {
	t.Helper()
	texts, intents := readBankingTexts(t, "train")
	var l labeledPairs
	switch data {
	case "nothing":
		return d
	case "texts":
		adapted, _, err := d.AdaptGroups(t.Context(), texts, intents, paraphrase.AdaptSettings{})
		return got(adapted, err)(t)
	case "picks":
		for _, p := range got(d.Pick(t.Context(), texts, paraphrase.PickSettings{}))(t) {
			l.pairs, l.labels = append(l.pairs, paraphrase.Pair{A: texts[p.A], B: texts[p.B]}), append(l.labels, intents[p.A] == intents[p.B])
		}
	default:
		l = readLabeledPairs(t, testenv.Data(t, "faq/banking-pairs-train"+data+".tsv"))
	}
	adapted, _, err := d.Adapt(t.Context(), l.pairs, l.labels, paraphrase.AdaptSettings{})
	return got(adapted, err)(t)
}

// TestAdaptingFigures prints the table of docs/adapt.md. No setting is chosen on these sets.
func TestAdaptingFigures(t *testing.T) {
	if !*measureAdapting {
		t.Skip("needs -adapting")
	}
	banking, everyday := readLabeledPairs(t, testenv.Data(t, "faq/banking-pairs-test.tsv")), readLabeledPairs(t, "../testdata/everyday.tsv")
	for _, c := range []struct {
		detector, data            string
		banking, everyday, search float64 // the least that is accepted
	}{
		{"default", "nothing", 0, 90, 0},
		{"default", "100", 0, 90, 0},
		{"default", "500", 72, 90, 0},
		{"default", "texts", 72, 90, 0},
		{"semantic", "nothing", 0, 92, 0},
		{"semantic", "picks", 0, 92, 0},
		{"semantic", "100", 75, 92, 0},
		{"semantic", "500", 78, 92, 0},
		{"semantic", "texts", 85, 90, 82},
	} {
		t.Run(c.detector+"/"+c.data, func(t *testing.T) {
			d := got(paraphrase.Default())(t)
			if c.detector != "default" {
				d = shipped(t, c.detector)
			}
			d = adaptToBanking(t, d, c.data)
			onBanking, onEveryday := banking.accuracy(t, d), everyday.accuracy(t, d)
			byEntry, byGroup := searchBanking(t, d)
			t.Logf("banking pairs %.1f, everyday pairs %.1f, search %.1f, by group %.1f", onBanking, onEveryday, byEntry, byGroup)
			if onBanking < c.banking || onEveryday < c.everyday || byEntry < c.search {
				t.Errorf("want %+v", c)
			}
		})
	}
}
