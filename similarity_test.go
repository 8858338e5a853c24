package paraphrase_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
)

// vowelEncoder counts each vowel, and how many texts it has seen.
func vowelEncoder(hash string, texts *atomic.Int64) text.Encoder {
	return text.NewStep(text.Identity{Name: "vowels", Hash: hash}, func(_ context.Context, input string) (text.Encoding, error) {
		texts.Add(1)
		var e text.Encoding
		for _, vowel := range "aeiou" {
			e.Vector = append(e.Vector, float32(strings.Count(input, string(vowel))))
		}
		return e, nil
	})
}

func TestSimilarityIgnoresAChangedFact(t *testing.T) {
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		near, far := must(d.Compare("Send 5 boxes to Oslo.", "Send 50 boxes to Oslo."))(t), must(d.Compare("Send 5 boxes to Oslo.", "Basil likes sun."))(t)
		if near.Similarity < 0.8 || far.Similarity > 0.3 || far.Similarity < 0 {
			t.Errorf("similarities %v and %v", near.Similarity, far.Similarity)
		}
	})
}

func TestOwnEncoderRunsOnceForEachText(t *testing.T) {
	var texts atomic.Int64
	encoder := vowelEncoder("1", &texts)
	borrowing := must(detector(t, "default").WithEncoder(encoder))(t)
	trained := trainWith(t, paraphrase.TrainSettings{Recipe: paraphrase.RecipeLK, Encoder: encoder, Features: []feature.Group{feature.Pieces(encoder)}})
	for _, d := range []*paraphrase.Detector{borrowing, trained} {
		const n = 500
		texts.Store(0)
		if _, _, err := d.Groups(t.Context(), numberedTexts(n), paraphrase.MineSettings{Patience: 2}); err != nil || texts.Load() != n {
			t.Errorf("%s: %d texts were encoded, of %d; error %v", d.Info().Recipe, texts.Load(), n, err)
		}
		if got := must(d.Compare("a a e", "a e e"))(t).Similarity; math.Abs(got-0.8) > 1e-6 {
			t.Errorf("similarity %v, want 0.8", got)
		}

		file := saved(t, d)
		must(paraphrase.Load(bytes.NewReader(file), paraphrase.Settings{Encoder: encoder}))(t)
		for _, s := range []paraphrase.Settings{{}, {Encoder: vowelEncoder("2", &texts)}} {
			if _, err := paraphrase.Load(bytes.NewReader(file), s); !errors.Is(err, paraphrase.ErrWrongPretrained) {
				t.Errorf("without its encoder: %v", err)
			}
		}
	}
}

func TestProjectionIsSaved(t *testing.T) {
	m := detector(t, paraphrase.RecipeLK).Model()
	m.Space = paraphrase.Space{Encoder: vowelEncoder("1", new(atomic.Int64)), Projection: [][]float32{{1, 0, 0, 0, 0}, {0, 0, 1, 0, 0}}}
	d := must(paraphrase.New(m, paraphrase.Settings{}))(t)
	d = must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{Encoder: m.Space.Encoder}))(t)
	if got := must(d.Compare("a e e", "a i u"))(t).Similarity; math.Abs(got-math.Sqrt2/2) > 1e-6 {
		t.Errorf("similarity %v, want that of (1, 0) and (1, 1)", got)
	}
}
