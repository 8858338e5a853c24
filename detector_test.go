package paraphrase_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
)

func TestVerdictsAreSymmetricAndFollowTheThreshold(t *testing.T) {
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		for _, p := range probes {
			r := must(d.Compare(p.A, p.B))(t)
			if back := must(d.Compare(p.B, p.A))(t); back != r {
				t.Errorf("%v: %v one way, %v the other", p, r, back)
			}
			if same := must(d.Compare(p.A, " "+p.A))(t); same != (paraphrase.Result{Paraphrase: true, Probability: 1, Similarity: 1, NotEnglish: same.NotEnglish}) {
				t.Errorf("%q with itself: %v", p.A, same)
			}
			for _, threshold := range []float64{0, r.Probability, math.Nextafter(r.Probability, 1)} {
				got := must(must(d.WithThreshold(threshold))(t).Compare(p.A, p.B))(t)
				if got.Probability != r.Probability || got.Paraphrase != (r.Probability >= threshold) {
					t.Errorf("%v at threshold %v: %v", p, threshold, got)
				}
			}
		}
		if got := probabilities(t, d, probes[:2]); got[0] < d.Threshold() || got[1] >= d.Threshold() {
			t.Errorf("a rewording gets %v and an unrelated text %v", got[0], got[1])
		}
	})
}

func TestAnalysedTextsGiveTheSameResult(t *testing.T) {
	other := detector(t, paraphrase.RecipeLK)
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		for _, p := range probes {
			foreign := must(other.Analyze(p.A))(t)
			rebuilt := must(d.Prepare(must(d.Analyze(p.B))(t).Sentence()))(t)
			if got, want := must(d.CompareTexts(foreign, rebuilt))(t), must(d.Compare(p.A, p.B))(t); got != want {
				t.Errorf("%v: got %v, want %v", p, got, want)
			}
		}
	})
}

func TestConcurrentComparisonsAgree(t *testing.T) {
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		want := must(d.Compare(probes[2].A, probes[2].B))(t)
		var group sync.WaitGroup
		for range 64 {
			group.Go(func() {
				if got, err := d.Compare(probes[2].A, probes[2].B); err != nil || got != want {
					t.Errorf("got %v, %v, want %v", got, err, want)
				}
			})
		}
		group.Wait()
	})
}

func TestBadTextIsRefused(t *testing.T) {
	d := detector(t, "default")
	for input, want := range map[string]error{
		"": text.ErrEmpty, "\t\n": text.ErrEmpty, "caf\xe9": text.ErrInvalidUTF8,
		strings.Repeat("a ", 2001): text.ErrTooLong, strings.Repeat("x", 10<<20): text.ErrTooLong,
	} {
		_, err := d.Compare("Fine.", input)
		if wantError(t, err, "second text"); !errors.Is(err, want) {
			t.Errorf("%.10q: got %v, want %v", input, err, want)
		}
	}
	_, err := d.CompareTexts(nil, &paraphrase.Text{})
	wantError(t, err, "did not come from Analyze")
	_, err = d.Prepare(text.Sentence{Tokens: []text.Token{{Form: "a", Head: 1}}})
	wantError(t, err, "own ancestor")
	_, err = d.WithThreshold(math.NaN())
	wantError(t, err, "between 0 and 1")
	must(must(paraphrase.DefaultWith(paraphrase.Settings{MaxTokens: 3000}))(t).Analyze(strings.Repeat("a ", 2001)))(t)
}

func TestTextsAtTheLimitGetAVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	a, b := strings.Repeat("The baker bought a red ladder in town today. ", 200), strings.Repeat("big old red baker ladder ", 400)
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		if r := must(d.Compare(a, b))(t); !(0 <= r.Probability && r.Probability <= 1) {
			t.Errorf("got %v", r)
		}
	})
}

func TestDefaultIsLoadedOnce(t *testing.T) {
	if first, second := must(paraphrase.Default())(t), must(paraphrase.Default())(t); first != second {
		t.Error("Default returned two detectors")
	}
}

func TestStreamKeepsOrderAndGoesPastBadPairs(t *testing.T) {
	d := detector(t, paraphrase.RecipeLK)
	want := probabilities(t, d, probes)
	pairs := slices.Repeat(probes, 120)
	const bad = 300
	pairs[bad].B = ""
	i := 0
	for r, err := range d.CompareEach(t.Context(), slices.Values(pairs), paraphrase.BatchSettings{Workers: 1}) {
		item, failed := errors.AsType[*paraphrase.ItemError](err)
		if failed != (i == bad) || failed && item.Index != bad || !failed && r.Probability != want[i%len(want)] {
			t.Fatalf("pair %d: %v, %v", i, r, err)
		}
		i++
	}
	if i != len(pairs) {
		t.Errorf("%d results for %d pairs", i, len(pairs))
	}
	_, err := d.CompareAll(t.Context(), pairs, paraphrase.BatchSettings{})
	wantError(t, err, "index 300: second text: empty")
}

func TestLongWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d := detector(t, "default")
	pairs, labels := toyPairs()
	var faults [5]error
	_, faults[0] = d.CompareAll(ctx, pairs, paraphrase.BatchSettings{})
	_, faults[1] = paraphrase.Train(ctx, pairs, labels, paraphrase.TrainSettings{})
	_, faults[2] = d.Calibrate(ctx, pairs, labels, paraphrase.CalibrateSettings{})
	_, _, faults[3] = d.Groups(ctx, []string{"a", "b"}, paraphrase.MineSettings{})
	for _, err := range d.CompareEach(ctx, slices.Values(pairs), paraphrase.BatchSettings{}) {
		faults[4] = err
	}
	for i, err := range faults {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}
