package paraphrase_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
)

var recallTexts = flag.Int("recall-texts", 300, "sentences of each corpus that TestMiningRecall compares exhaustively")

// sentences returns the first n distinct texts of some pair files, so most have
// their partner among them.
func sentences(t testing.TB, n int, files ...string) []string {
	t.Helper()
	var texts []string
	seen := map[string]bool{}
	for _, file := range files {
		for _, row := range readRows(t, testenv.Data(t, file), unlabeled) {
			for _, text := range []string{row.A, row.B} {
				if !seen[text] {
					seen[text], texts = true, append(texts, text)
				}
			}
		}
		if len(texts) >= n {
			return texts[:n]
		}
	}
	t.Fatalf("only %d distinct texts, want %d", len(texts), n)
	return nil
}

// wordOverlap is the share of two texts' distinct words that both have.
func wordOverlap(a, b string) float64 {
	distinct := func(s string) float64 {
		words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return strings.ContainsRune(` .,?!"`, r) })
		return float64(len(slices.Compact(slices.Sorted(slices.Values(words)))))
	}
	either := distinct(a + " " + b)
	return (distinct(a) + distinct(b) - either) / either
}

func TestMiningRecall(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	d := detector(t, "default")
	for _, file := range []string{msrpTrain, "qqp/wang-dev.txt", "qqp/wang-test.txt"} {
		texts := sentences(t, *recallTexts, file)
		mined, report := mine(t, d, texts, paraphrase.MineSettings{})
		found := map[paraphrase.MinedPair]bool{}
		for _, p := range mined {
			found[p] = true
		}
		accepted := exhaustive(t, d, texts)
		// Pairs that share few words count in the total. By themselves they are too few
		// for a tight bound.
		for overlap, least := range map[float64]float64{1: 0.95, 0.4: 0.85} {
			var wanted, got float64
			for _, p := range accepted {
				if wordOverlap(texts[p.A], texts[p.B]) <= overlap {
					if wanted++; found[p] {
						got++
					}
				}
			}
			t.Logf("%s, word overlap up to %v: %v of %v pairs, in %d comparisons", file, overlap, got, wanted, report.Comparisons)
			if wanted == 0 || got < least*wanted {
				t.Errorf("%s, word overlap up to %v: mining finds %v of %v pairs", file, overlap, got, wanted)
			}
		}
	}
}
