package paraphrase_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

var errPoison = errors.New("poison")

// A countingStep measures texts, counts its work, and fails on the word "poison".
type countingStep struct {
	hash         string
	texts, calls atomic.Int64
}

func (s *countingStep) Identity() text.Identity { return text.Identity{Name: "counting", Hash: s.hash} }

func (s *countingStep) Process(_ context.Context, sentences []text.Sentence) ([]float64, error) {
	s.calls.Add(1)
	s.texts.Add(int64(len(sentences)))
	lengths := make([]float64, len(sentences))
	for i, sentence := range sentences {
		if strings.Contains(sentence.Text, "poison") {
			return nil, errPoison
		}
		lengths[i] = float64(len(sentence.Text))
	}
	return lengths, nil
}

func (s *countingStep) groups() []feature.Group {
	gap := feature.Measure[float64]{Name: "gap", Value: func(a, b float64) float64 { return math.Abs(a - b) }}
	return []feature.Group{feature.NewGroup("size", s, gap)}
}

func trainWith(t *testing.T, s paraphrase.TrainSettings) *paraphrase.Detector {
	t.Helper()
	pairs, labels := toyPairs()
	return must(paraphrase.Train(t.Context(), pairs, labels, s))(t)
}

func numberedTexts(n int) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprintf("The baker bought %d ladders.", i)
	}
	return texts
}

func TestStepRunsOnceForEachTextAndInBatches(t *testing.T) {
	step := new(countingStep)
	d := trainWith(t, paraphrase.TrainSettings{Recipe: paraphrase.RecipeLK, Features: step.groups()})
	step.texts.Store(0)
	step.calls.Store(0)
	const n = 200
	if _, _, err := d.Groups(t.Context(), numberedTexts(n), paraphrase.MineSettings{Workers: 2}); err != nil {
		t.Fatal(err)
	}
	if step.texts.Load() != n || step.calls.Load() > n/10 {
		t.Errorf("the step saw %d texts in %d calls, for %d texts", step.texts.Load(), step.calls.Load(), n)
	}
}

func TestFailingStepNamesItsText(t *testing.T) {
	d := trainWith(t, paraphrase.TrainSettings{Recipe: paraphrase.RecipeLK, Features: new(countingStep).groups()})
	pairs, _ := toyPairs()
	pairs[21].B = "This is poison."
	_, err := d.CompareAll(t.Context(), pairs, paraphrase.BatchSettings{})
	if wantError(t, err, `index 21: second text: the step "counting"`); !errors.Is(err, errPoison) {
		t.Errorf("got %v", err)
	}
}

func TestModelRecognisesItsGroups(t *testing.T) {
	for name, c := range map[string]struct{ trained, same, other []feature.Group }{
		"by identity": {(&countingStep{hash: "1"}).groups(), (&countingStep{hash: "1"}).groups(), (&countingStep{hash: "2"}).groups()},
		"by values":   {[]feature.Group{ownGroup{"asks", 1}}, []feature.Group{ownGroup{"asks", 1}}, []feature.Group{ownGroup{"asks", 2}}},
	} {
		file := saved(t, trainWith(t, paraphrase.TrainSettings{Recipe: paraphrase.RecipeLK, Features: c.trained}))
		must(paraphrase.Load(bytes.NewReader(file), paraphrase.Settings{Features: c.same}))(t)
		if _, err := paraphrase.Load(bytes.NewReader(file), paraphrase.Settings{Features: c.other}); !errors.Is(err, paraphrase.ErrWrongFeatures) {
			t.Errorf("%s: another group gave %v", name, err)
		}
	}
	_, err := paraphrase.DefaultWith(paraphrase.Settings{Features: []feature.Group{ownGroup{"asks", 1}}})
	wantError(t, err, "give them to Train")
}

// A shortGroup gives fewer values than it names.
type shortGroup struct{ ownGroup }

func (shortGroup) Append(dst []float64, _ *feature.Pair) []float64 { return dst }

func TestBadPartsAreErrors(t *testing.T) {
	pairs, labels := toyPairs()
	errDown := errors.New("the service is down")
	failing := learn.LearnerFunc[*part.Pair](func(context.Context, []*part.Pair, []bool) (part.Classifier, error) {
		return learn.ClassifierFunc[*part.Pair](func(p *part.Pair) float64 {
			p.Fail(errDown)
			return math.NaN()
		}), nil
	})
	for want, s := range map[string]paraphrase.TrainSettings{
		"names 1 features but gave 0": {Features: []feature.Group{shortGroup{}}},
		"CacheBytes is -1":            {Recipe: paraphrase.RecipeLK, CacheBytes: -1},
		`no Skip rule "words"`:        {Input: paraphrase.Input{Skip: "words"}},
		errDown.Error():               {Learner: failing},
	} {
		_, err := paraphrase.Train(t.Context(), pairs, labels, s)
		wantError(t, err, want)
	}
	_, err := paraphrase.New(paraphrase.Model{}, paraphrase.Settings{})
	wantError(t, err, "no Classifier")
}

func TestRecipeIsItsPublicParts(t *testing.T) {
	s := paraphrase.TrainSettings{Recipe: paraphrase.RecipeSMKLKATC}
	var err error
	if s.Features, s.Learner, err = s.Parts(); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(saved(t, trainWith(t, s)), saved(t, detector(t, s.Recipe))) {
		t.Error("the parts give another model than the recipe")
	}
}

func TestAnyDetectorCanSkipAndNormalize(t *testing.T) {
	const greeting, signature = "Our office opens at nine every day. ", " Please write to the help desk with any further questions."
	bare := detector(t, paraphrase.RecipeFast)
	d := must(bare.WithInput(paraphrase.Input{Normalize: true, Skip: paraphrase.SkipWrapper}))(t)
	d = must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{}))(t)

	a, b := "I want a refund.", "My printer is broken."
	want := must(bare.Compare(a, b))(t).Probability
	wrapped := paraphrase.Pair{A: greeting + a + signature, B: greeting + b + signature}
	if got := must(bare.Compare(wrapped.A, wrapped.B))(t).Probability; got <= want {
		t.Errorf("the wrapper should mislead a detector that keeps it: %v, and %v bare", got, want)
	}
	for _, p := range []paraphrase.Pair{wrapped, {A: "<p>I want a <b>refund</b>.</p>", B: "Ｍｙ printer is **broken**."}} {
		e := must(d.Explain(p.A, p.B))(t)
		if math.Abs(e.Probability-want) > 1e-9 {
			t.Errorf("%v: probability %v, want %v", p, e.Probability, want)
		}
		if e.Pair.A.Text != p.A || e.Pair.A.Validate() != nil {
			t.Errorf("%v: the analysis does not refer to the text as given", p)
		}
	}
}
