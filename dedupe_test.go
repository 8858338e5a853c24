package paraphrase_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
)

func standIns(decisions []paraphrase.Decision) []int {
	indexes := make([]int, len(decisions))
	for i, decision := range decisions {
		indexes[i] = decision.DuplicateOf
	}
	return indexes
}

func TestDedupeKeepsWhatExhaustiveComparisonDoes(t *testing.T) {
	d, texts := detector(t, "default"), toyTexts()[:42]
	texts = slices.Concat(texts[2:4], texts, texts[:8])
	keep := slices.Repeat([]bool{true}, len(texts))
	for _, p := range exhaustive(t, d, texts) {
		keep[p.B] = keep[p.B] && !keep[p.A]
	}

	// With so small a cache, every kept text is analysed again.
	decisions := must(d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{Workers: 1, CacheBytes: 1}))(t)
	if other := must(d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{Workers: 3}))(t); !slices.Equal(other, decisions) {
		t.Error("the decisions depend on the workers or the cache")
	}
	for i, got := range decisions {
		if got.Keep != keep[i] || got.Keep != (got.DuplicateOf < 0) {
			t.Fatalf("%q: %+v", texts[i], got)
		}
		if !got.Keep && (!keep[got.DuplicateOf] || !got.Result.Paraphrase || got.Result != must(d.Compare(texts[i], texts[got.DuplicateOf]))(t)) {
			t.Errorf("%q is dropped for %q: %+v", texts[i], texts[got.DuplicateOf], got)
		}
	}
}

func TestDedupeBySimilarityHasNoChains(t *testing.T) {
	var encoded atomic.Int64
	d := must(detector(t, "default").WithEncoder(vowelEncoder("1", &encoded)))(t)
	texts := []string{"ba", "bae", "be", "bae", "bu"} // Each of the first three is 0.71 from the next.
	for _, c := range []struct {
		priority []float64
		want     []int
	}{
		{nil, []int{-1, 0, -1, 0, -1}},
		{[]float64{0, 0, 0, 1, 0}, []int{3, 3, 3, -1, -1}},
	} {
		encoded.Store(0)
		got := standIns(must(d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{Similarity: 0.7, Priority: c.priority}))(t))
		if !slices.Equal(got, c.want) || encoded.Load() != 4 {
			t.Errorf("priority %v: got %v, want %v; %d encoded", c.priority, got, c.want, encoded.Load())
		}
	}
}

func TestDedupeAgainst(t *testing.T) {
	texts := []string{"It may snow.", "The baker purchased a ladder.", "It may snow.", "Tea is ready."}
	others := []string{"Tea is ready.", "The baker bought a ladder.", "Tea is ready."}
	got := standIns(must(detector(t, "default").DedupeAgainst(t.Context(), texts, others, paraphrase.DedupeSettings{}))(t))
	if want := []int{-1, 1, -1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDedupeKeepsWhatItCannotJudge(t *testing.T) {
	d, long := must(paraphrase.DefaultWith(paraphrase.Settings{MaxTokens: 10}))(t), strings.Repeat("go on ", 10)
	texts := []string{long, " ", long + "now", long, " "}
	_, err := d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{})
	wantError(t, err, "index 1")
	_, err = d.DedupeAgainst(t.Context(), texts[:1], texts, paraphrase.DedupeSettings{})
	wantError(t, err, "index 2")

	var bad []int
	decisions := must(d.Dedupe(t.Context(), texts, paraphrase.DedupeSettings{Skip: func(e *paraphrase.ItemError) { bad = append(bad, e.Index) }}))(t)
	if !slices.Equal(standIns(decisions), []int{-1, -1, -1, 0, -1}) || !decisions[2].Unjudged || !slices.Equal(bad, []int{1, 4}) {
		t.Errorf("got %+v, and was told of %v", decisions, bad)
	}
}

func TestSimilarityDropsNothingThatTheEncoderCannotRead(t *testing.T) {
	texts := []string{"我想退款", "我的包裹在哪里", "Я забыл пароль", "👍", "🔥", "我想退款", "It rains 🔥", "It rains."}
	decisions := must(detector(t, "default").Dedupe(t.Context(), texts, paraphrase.DedupeSettings{Similarity: 0.8}))(t)
	if !slices.Equal(standIns(decisions), []int{-1, -1, -1, -1, -1, 0, -1, 6}) || !decisions[1].Unjudged {
		t.Errorf("got %+v", decisions)
	}
}

func TestDedupeErrors(t *testing.T) {
	d := detector(t, "default")
	for _, s := range []paraphrase.DedupeSettings{{Similarity: 2}, {Priority: []float64{1, 2}}, {Priority: []float64{math.NaN()}}, {Candidates: -1}} {
		if _, err := d.Dedupe(t.Context(), []string{"Hi."}, s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := d.Dedupe(ctx, toyTexts(), paraphrase.DedupeSettings{Progress: func(string, int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
