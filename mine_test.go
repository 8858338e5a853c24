package paraphrase_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/disjoint"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

func mine(t testing.TB, d *paraphrase.Detector, texts []string, s paraphrase.MineSettings) ([]paraphrase.MinedPair, paraphrase.MineReport) {
	t.Helper()
	var pairs []paraphrase.MinedPair
	report := must(d.Mine(t.Context(), texts, s, func(p paraphrase.MinedPair) error {
		pairs = append(pairs, p)
		return nil
	}))(t)
	return pairs, report
}

// exhaustive compares every two texts.
func exhaustive(t testing.TB, d *paraphrase.Detector, texts []string) []paraphrase.MinedPair {
	t.Helper()
	analysed := make([]*paraphrase.Text, len(texts))
	for i, text := range texts {
		analysed[i] = must(d.Analyze(text))(t)
	}
	rows := make([][]paraphrase.MinedPair, len(texts))
	err := parallel.For(t.Context(), len(texts), 0, func(_, a int) error {
		for b := a + 1; b < len(texts); b++ {
			r, err := d.CompareTexts(analysed[a], analysed[b])
			if err != nil {
				return err
			}
			if r.Paraphrase {
				rows[a] = append(rows[a], paraphrase.MinedPair{A: a, B: b, Probability: r.Probability, Similarity: r.Similarity})
			}
		}
		return nil
	})
	return must(slices.Concat(rows...), err)(t)
}

func TestMiningEqualsExhaustiveComparison(t *testing.T) {
	d, texts := detector(t, "default"), toyTexts()
	texts = slices.Concat(texts[2:4], texts, texts[:8], texts[:2]) // Repeats, before and after their partners.
	want := exhaustive(t, d, texts)
	for _, workers := range []int{1, 3} {
		got, report := mine(t, d, texts, paraphrase.MineSettings{Workers: workers})
		if !slices.Equal(got, want) || len(want) < 50 || report.Truncated || report.Distinct != 84 || report.Comparisons > 2300 {
			t.Errorf("%d workers: %d pairs, want %d; %+v", workers, len(got), len(want), report)
		}
	}
}

func TestCapOnPairsIsReported(t *testing.T) {
	d, texts := detector(t, "default"), slices.Repeat([]string{"Same again."}, 4)
	all := exhaustive(t, d, texts)
	for limit, want := range map[int]int{0: 6, 2: 2, 6: 6} {
		got, report := mine(t, d, texts, paraphrase.MineSettings{MaxPairs: limit})
		if !slices.Equal(got, all[:want]) || report.Truncated != (want < 6) {
			t.Errorf("at most %d: %v, %+v", limit, got, report)
		}
	}
}

// respellings returns n different texts that differ only in spacing.
func respellings(n int) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprintf("The%*slift is%*sbroken.", 1+i%20, "", 1+i/20, "")
	}
	return texts
}

func TestCapOnCandidatesIsReported(t *testing.T) {
	d, texts := detector(t, "default"), respellings(90)
	if got, report := mine(t, d, texts, paraphrase.MineSettings{}); len(got) != 90*89/2 || report.Truncated {
		t.Errorf("%d pairs, %+v", len(got), report)
	}
	if _, report := mine(t, d, texts, paraphrase.MineSettings{MaxCandidates: 80}); !report.Truncated || report.CappedTexts != 9 {
		t.Errorf("got %+v", report)
	}
}

func TestGroupsOfManyCopiesAreCheap(t *testing.T) {
	texts := slices.Concat([]string{"Rain is likely."}, slices.Repeat([]string{"Reset my password."}, 20000), respellings(200), []string{""})
	var bad []int
	groups, report, err := detector(t, "default").Groups(t.Context(), texts, paraphrase.MineSettings{
		Skip: func(e *paraphrase.ItemError) { bad = append(bad, e.Index) },
	})
	if err != nil || len(groups) != 2 || len(groups[0]) != 20000 || len(groups[1]) != 200 || groups[1][0] != 20001 {
		t.Fatalf("%d groups, %v", len(groups), err)
	}
	if report.Comparisons > 500 || !slices.Equal(bad, []int{20201}) {
		t.Errorf("%+v, skipped %v", report, bad)
	}
}

func TestMiningErrors(t *testing.T) {
	d, stop := detector(t, "default"), errors.New("stop")
	run := func(texts ...string) error {
		_, err := d.Mine(t.Context(), texts, paraphrase.MineSettings{}, func(paraphrase.MinedPair) error { return stop })
		return err
	}
	wantError(t, run("Hi.", "Hi.", "\xff"), "index 2: text: invalid UTF-8")
	if err := run("Hi.", "Hi."); !errors.Is(err, stop) {
		t.Errorf("got %v, want emit's error", err)
	}
	if err := run(); err != nil {
		t.Errorf("no texts: %v", err)
	}
}

func TestGroupsEqualThoseOfExhaustiveComparison(t *testing.T) {
	d, texts := detector(t, "default"), toyTexts()[:42]
	sets := disjoint.New(len(texts))
	for _, p := range exhaustive(t, d, texts) {
		sets.Join(p.A, p.B)
	}

	groups, _, err := d.Groups(t.Context(), texts, paraphrase.MineSettings{})
	alone := len(texts)
	for _, group := range groups {
		alone -= len(group)
		if len(group) != sets.Size(group[0]) {
			t.Errorf("the group %v should have %d members", group, sets.Size(group[0]))
		}
	}
	for i := range texts {
		if sets.Size(i) == 1 {
			alone--
		}
	}
	if err != nil || alone != 0 {
		t.Errorf("%d texts are wrongly alone; error %v", alone, err)
	}
}

func TestNearCopiesCostOneComparisonEach(t *testing.T) {
	const n = 300
	groups, report, err := detector(t, "default").Groups(t.Context(), respellings(n), paraphrase.MineSettings{MaxCandidates: 50})
	if err != nil || len(groups) != 1 || len(groups[0]) != n || report.Truncated || report.Comparisons > 2*n {
		t.Errorf("%d groups, %+v, error %v", len(groups), report, err)
	}
}
