package fact_test

import (
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

// A rate counts the pairs that have a firm conflict.
type rate struct{ firm, all int }

func (r *rate) add(t *testing.T, a, b string) {
	t.Helper()
	r.all++
	if compare(t, a, b).Firm() {
		r.firm++
	}
}

func (r rate) percent() float64 { return 100 * float64(r.firm) / float64(r.all) }

func check(t *testing.T, positives, negatives rate, mostOfPositives, leastOfNegatives float64) {
	t.Helper()
	t.Logf("firm conflicts: %.2f%% of %d paraphrases, %.1f%% of %d others", positives.percent(), positives.all, negatives.percent(), negatives.all)
	if positives.percent() > mostOfPositives || negatives.percent() < leastOfNegatives {
		t.Errorf("want at most %v%% of paraphrases and at least %v%% of others", mostOfPositives, leastOfNegatives)
	}
}

// The rules were developed on these pairs, so the tests guard against regressions and say nothing of unseen text.

func TestHardPairs(t *testing.T) {
	var positives, negatives rate
	for _, row := range rows(t, "testdata/hard.tsv", "\t")[1:] {
		if row[2] == "1" {
			positives.add(t, row[0], row[1])
		} else {
			negatives.add(t, row[0], row[1])
		}
	}
	check(t, positives, negatives, 0, 65)
}

func TestFreeRewordings(t *testing.T) {
	const (
		text, reworded, rewordedAgain, sameEdit, changedEdit = 1, 2, 3, 4, 5
		heldOutEvery                                         = 10
	)
	var positives, negatives rate
	for i, row := range rows(t, testenv.Data(t, "rewordings/written.tsv"), "\t") {
		if line := i + 1; line == 1 || line%heldOutEvery == 0 {
			continue
		}
		positives.add(t, row[text], row[reworded])
		positives.add(t, row[text], row[rewordedAgain])
		positives.add(t, row[reworded], row[sameEdit])
		negatives.add(t, row[reworded], row[changedEdit])
	}
	check(t, positives, negatives, 0.5, 22)
}
