package tfkld

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
)

func TestFeatures(t *testing.T) {
	s := testenv.Sentence("The/the/DT//2 Mice/mouse/NNS//4 ,/,/,//4 studied/study/VBD//0 ./././/4")
	for e, want := range map[extractor][]string{
		{Feat1, Lemmas}: {"the", "mouse", "study"},
		{Feat1, Forms}:  {"the", "mice", "studied"},
		{Feat1, Stems}:  {"the", "mice", "studi"},
		{Feat2, Lemmas}: {"the", "mouse > the", "mouse", "the mouse", "study > mouse", "study", "mouse study"},
	} {
		var got []string
		e.each(s, func(name []byte) { got = append(got, string(name)) })
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %q, want %q", e, got, want)
		}
	}
}

// paperCorpus shares "not" in 66 of 100 paraphrases and 31 of 100 other pairs,
// and "then" in half of each. "Yes" is in every sentence.
func paperCorpus() (pairs []text.Pair, labels []bool) {
	for label, shared := range map[bool]int{true: 66, false: 31} {
		for i := range 100 {
			a, b := "yes not not then", "yes"
			if i < shared {
				b += " not"
			}
			if i%2 == 0 {
				a, b = b+" then", a
			}
			pairs, labels = append(pairs, pairOf(a, b)), append(labels, label)
		}
	}
	return pairs, labels
}

func TestWeightsAreInTheMatrixThatIsFactorized(t *testing.T) {
	pairs, labels := paperCorpus()
	settings := WeightSettings{Features: Feat1, Strength: new(0.0), Unnormalized: true}
	space := must(FitSpace(t.Context(), pairs, labels, SpaceSettings{Weights: settings, K: 1}))
	w := space.Weights()
	want := []Feature{{"not", 0.66, 0.31, 0.258}, {"then", 0.5, 0.5, 0}, {"yes", 1, 1, 0}}
	if diff := cmp.Diff(want, w.features, cmpopts.EquateApprox(0, 5e-4)); diff != "" {
		t.Error(diff)
	}
	x := w.Matrix([]text.Sentence{testenv.Sentence("then not yes not unseen")})
	if x.NNZ() != 1 || x.At(0, 0) != 2*w.Feature(0).Weight {
		t.Errorf("the row is %v", x.Row(0))
	}
	// Only "not" is left: twice in 200 sentences, and once in 97.
	if got, want := space.Basis().SingularValues()[0], w.Feature(0).Weight*math.Sqrt(4*200+97); math.Abs(got-want) > 1e-9 {
		t.Errorf("singular value %v, want %v", got, want)
	}
}

func TestWeightings(t *testing.T) {
	pairs, labels := paperCorpus()
	kl := func(p, q float64) float64 { return p*math.Log(p/q) + (1-p)*math.Log((1-p)/(1-q)) }
	p0, q0 := (66+50+100+0.5)/301, (31+50+100+0.5)/301
	for name, c := range map[string]struct {
		settings    WeightSettings
		not, unseen float64
	}{
		"pooled":   {WeightSettings{}, kl((66+100*p0)/200, (31+100*q0)/200), kl(p0, q0)},
		"additive": {WeightSettings{Smoothing: Additive}, kl(67.05/102.1, 32.05/102.1), 0},
		"reverse":  {WeightSettings{Smoothing: Additive, Weighting: ReverseKLD, Strength: new(0.0)}, kl(0.31, 0.66), 0},
		"IDF":      {WeightSettings{Weighting: IDF}, math.Log(401.0 / 298), math.Log(401)},
		"uniform":  {WeightSettings{Weighting: Uniform}, 1, 1},
	} {
		c.settings.Features, c.settings.Unlabeled = Feat1, []text.Sentence{testenv.Sentence("not unseen")}
		w := must(FitWeights(t.Context(), pairs, labels, c.settings))
		for word, want := range map[string]float64{"not": c.not, "unseen": c.unseen} {
			if got, ok := w.Lookup(word); !ok || math.Abs(got.Weight-want) > 1e-12 {
				t.Errorf("%s: got %+v, want weight %v", name, got, want)
			}
		}
	}
}

func TestUnlabeledTextChangesNoDivergence(t *testing.T) {
	pairs, labels := toyCorpus(1, 40)
	inductive := must(FitWeights(t.Context(), pairs, labels, WeightSettings{}))
	extra := pairOf("key1 filler2 new", "key1 new")
	transductive := must(FitWeights(t.Context(), pairs, labels, WeightSettings{Unlabeled: []text.Sentence{extra.A, extra.B}}))
	for _, want := range inductive.features {
		if got, _ := transductive.Lookup(want.Name); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if _, ok := inductive.Lookup("new"); ok || transductive.Len() <= inductive.Len() {
		t.Errorf("%d inductive and %d transductive features", inductive.Len(), transductive.Len())
	}
}

func TestMinSentencesAndUnitRows(t *testing.T) {
	pairs := []text.Pair{pairOf("a b b", "a c"), pairOf("c", "d")}
	w := must(FitWeights(t.Context(), pairs, []bool{true, false}, WeightSettings{MinSentences: 2, Weighting: Uniform}))
	if row := w.Row(testenv.Sentence("a a a b c c c c")); w.Len() != 2 || !cmp.Equal(row.Values, []float64{0.6, 0.8}, cmpopts.EquateApprox(0, 1e-15)) {
		t.Errorf("features %v, row %v", w.features, row)
	}
}

func TestDivergenceIsFiniteAndNotNegative(t *testing.T) {
	values := []float64{0, 1e-300, 0.3, math.Nextafter(0.3, 1), 1}
	for _, p := range values {
		for _, q := range values {
			if d := Divergence(p, q); !(0 <= d && d < 21) || p == q && d != 0 {
				t.Errorf("Divergence(%v, %v) = %v", p, q, d)
			}
		}
	}
}
