package paraphrase_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

func TestModelDependsOnNeitherWorkersNorColumnOrder(t *testing.T) {
	pairs, labels := toyPairs()
	for i, p := range pairs {
		pairs[i] = paraphrase.Pair{A: p.B, B: p.A}
	}
	for _, recipe := range paraphrase.Recipes() {
		d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{Recipe: recipe, Workers: 1}))(t)
		if !bytes.Equal(saved(t, d), saved(t, detector(t, recipe))) {
			t.Errorf("%s: the models differ", recipe)
		}
	}
}

func TestEveryRecipeTrainsOnFourPairs(t *testing.T) {
	pairs, labels := toyPairs()
	few := []int{0, 1, 4, 5}
	for _, recipe := range paraphrase.Recipes() {
		d, err := paraphrase.Train(t.Context(), learn.Subset(pairs, few), learn.Subset(labels, few), paraphrase.TrainSettings{Recipe: recipe})
		if err != nil {
			t.Fatalf("%s: %v", recipe, err)
		}
		if slices.Contains(d.Info().Parts, "ancillary text") {
			t.Errorf("%s claims a fragment classifier, with no fragment to learn from", recipe)
		}
		probabilities(t, d, probes)
	}
}

func TestSmallCacheGivesTheSameModel(t *testing.T) {
	pairs, labels := toyPairs()
	d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{Recipe: paraphrase.RecipeSMKLK, CacheBytes: 8000}))(t)
	want := probabilities(t, detector(t, paraphrase.RecipeSMKLK), probes)
	for i, got := range probabilities(t, d, probes) {
		if math.Abs(got-want[i]) > 0.01 {
			t.Errorf("%v: got %v, want %v", probes[i], got, want[i])
		}
	}
}

// ownGroup is a user's feature: the difference in question marks, times a factor.
type ownGroup struct {
	feature string
	factor  float64
}

func (ownGroup) Name() string         { return "own" }
func (g ownGroup) Features() []string { return []string{g.feature} }
func (g ownGroup) Append(dst []float64, p *feature.Pair) []float64 {
	asks := func(t *feature.Text) float64 { return float64(bytes.Count([]byte(t.Sentence().Text), []byte("?"))) }
	return append(dst, g.factor*math.Abs(asks(p.A())-asks(p.B())))
}

func TestBadTrainingDataIsRefused(t *testing.T) {
	pairs, labels := toyPairs()
	train := func(pairs []paraphrase.Pair, labels []bool, s paraphrase.TrainSettings) error {
		_, err := paraphrase.Train(t.Context(), pairs, labels, s)
		return err
	}
	if err := train(pairs[:3], labels[:3], paraphrase.TrainSettings{}); !errors.Is(err, learn.ErrOneClass) {
		t.Errorf("one class: got %v", err)
	}
	wantError(t, train(pairs[:4], labels[:4], paraphrase.TrainSettings{}), "at least 2")
	wantError(t, train(pairs, labels[:9], paraphrase.TrainSettings{}), "9 labels")
	wantError(t, train(pairs, labels, paraphrase.TrainSettings{Recipe: "magic"}), "fast, best, lk")
	wantError(t, train(pairs, labels, paraphrase.TrainSettings{Features: []feature.Group{ownGroup{"asks", math.NaN()}}}), "own.asks is NaN")
	wantError(t, train(pairs, labels, paraphrase.TrainSettings{Features: []feature.Group{nil}}), "nil")
	pairs[7].A = "\xff"
	wantError(t, train(pairs, labels, paraphrase.TrainSettings{}), "index 7: first text: invalid UTF-8")
}

// ownAnnotator has no Identity method.
type ownAnnotator struct{ text.Annotator }

func TestModelNeedsItsOwnResources(t *testing.T) {
	own := paraphrase.Settings{
		Annotator: ownAnnotator{must(english.Default())(t)},
		Vectors:   must(wordvec.New([]string{"buy", "purchase"}, [][]float32{{1, 0}, {1, 0.1}}))(t),
		Features:  []feature.Group{ownGroup{"asks", 1}},
	}
	pairs, labels := toyPairs()
	for _, recipe := range paraphrase.Recipes() {
		d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{
			Recipe: recipe, Annotator: own.Annotator, Vectors: own.Vectors, Features: own.Features,
		}))(t)
		file := saved(t, d)
		loaded := must(paraphrase.Load(bytes.NewReader(file), own))(t)
		if !slices.Equal(probabilities(t, loaded, probes), probabilities(t, d, probes)) || !slices.Contains(d.Info().Features, "own.asks") {
			t.Errorf("%s: the loaded model differs, or lacks the feature", recipe)
		}
		must(loaded.Explain(probes[2].A, probes[2].B))(t)
		for want, s := range map[string]paraphrase.Settings{
			"its own annotator":    {Vectors: own.Vectors, Features: own.Features},
			"its own word vectors": {Annotator: own.Annotator, Features: own.Features},
			`feature group "own"`:  {Annotator: own.Annotator, Vectors: own.Vectors},
			"was trained with":     {Annotator: own.Annotator, Vectors: own.Vectors, Features: []feature.Group{ownGroup{"renamed", 1}}},
		} {
			_, err := paraphrase.Load(bytes.NewReader(file), s)
			wantError(t, err, want)
		}
	}
}

func TestCalibrationReachesItsPrecisionAndKeepsTheRanking(t *testing.T) {
	d := detector(t, "default")
	pairs, labels := toyPairs()
	labels[1], labels[7], labels[4] = false, false, true // Noise, so that the target matters.
	strict := must(d.Calibrate(t.Context(), pairs, labels, paraphrase.CalibrateSettings{Precision: 0.97}))(t)
	strict = must(paraphrase.Load(bytes.NewReader(saved(t, strict)), paraphrase.Settings{}))(t)
	before, after := evaluate(t, d, pairs, labels), evaluate(t, strict, pairs, labels)
	if before.Precision >= 0.97 || after.Precision < 0.97 || after.AUC != before.AUC {
		t.Errorf("before %+v, after %+v", before, after)
	}
	for i := range labels {
		labels[i] = !labels[i]
	}
	_, err := d.Calibrate(t.Context(), pairs, labels, paraphrase.CalibrateSettings{})
	wantError(t, err, "no better than chance")
}

func TestFewPairsNeverGiveAnInvertedOrConstantModel(t *testing.T) {
	pairs, labels := readPairs(t, "cmd/paraphrase/testdata/pairs.tsv")
	for _, recipe := range paraphrase.Recipes() {
		for seed := range uint64(4) {
			d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{Recipe: recipe, Seed: seed}))(t)
			if auc := evaluate(t, d, pairs, labels).AUC; auc <= 0.5 {
				t.Errorf("%s, seed %d: AUC %v on its own training pairs", recipe, seed, auc)
			}
		}
	}
}

func TestRepeatedPairsDoNotLeakIntoHeldOutScores(t *testing.T) {
	var (
		pairs  []paraphrase.Pair
		labels []bool
		random = rand.New(rand.NewPCG(1, 2))
	)
	for i := range 230 {
		p, label := paraphrase.Pair{A: fmt.Sprintf("Item a%d is here.", i), B: fmt.Sprintf("Item b%d is here.", i)}, random.IntN(2) == 0
		if i >= 200 {
			p.A = "Many pairs share this text."
		}
		pairs, labels = append(pairs, p, p), append(labels, label, label)
	}
	d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{}))(t)
	if got := d.Info().HeldOutAccuracy; got > 0.65 {
		t.Errorf("held-out accuracy %v on random labels", got)
	}
}

func TestBorrowedAnnotatorIsNotSaved(t *testing.T) {
	d := must(paraphrase.DefaultWith(paraphrase.Settings{Annotator: ownAnnotator{must(english.Default())(t)}}))(t)
	if _, err := paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{}); err != nil {
		t.Error(err)
	}
}
