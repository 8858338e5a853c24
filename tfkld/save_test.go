package tfkld

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/wire"
)

func saved(t *testing.T, value interface{ Save(io.Writer) error }) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := value.Save(&file); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestSavingKeepsEveryScore(t *testing.T) {
	pairs, labels := toyCorpus(1, 30)
	samples := withExtras(pairs, labels)
	for _, f := range []Factorization{SVD, NMF} {
		weighting := WeightSettings{Words: Stems, Unnormalized: f == NMF}
		model, _ := train(t, samples, labels, Settings{Weights: weighting, Factorization: f, K: []int{5}})
		cosine := must(TrainCosine(t.Context(), pairs, labels, SpaceSettings{Weights: toyWeights, Factorization: f, K: 5}))
		loaded, loadedCosine := must(LoadModel(saved(t, model))), must(LoadCosineModel(saved(t, cosine)))
		space := must(LoadSpace(saved(t, model.Space())))
		for _, x := range samples {
			if loaded.Score(x) != model.Score(x) || loadedCosine.Score(x.Pair) != cosine.Score(x.Pair) ||
				!slices.Equal(space.Embed(x.A), model.Space().Embed(x.A)) {
				t.Fatalf("factorisation %d changed on loading", f)
			}
		}
		want := model.Space().Weights()
		if diff := cmp.Diff(want, must(LoadWeights(saved(t, want))), cmp.AllowUnexported(Weights{}, extractor{})); diff != "" {
			t.Error(diff)
		}
		if _, err := LoadModel(saved(t, cosine)); err == nil {
			t.Error("a cosine model was loaded as a linear one")
		}
	}
}

func TestWorkersDoNotChangeTheFile(t *testing.T) {
	pairs, labels := toyCorpus(1, 50)
	one, _ := train(t, samplesOf(pairs), labels, Settings{K: []int{4, 9}, Workers: 1})
	many, _ := train(t, samplesOf(pairs), labels, Settings{K: []int{4, 9}, Workers: 4})
	if !bytes.Equal(saved(t, one).Bytes(), saved(t, many).Bytes()) {
		t.Error("the files differ")
	}
}

// Each payload is offered to every loader.
func FuzzLoad(f *testing.F) {
	pairs, labels := toyCorpus(1, 4)
	model := must(Settings{Weights: toyWeights, K: []int{2}}.Fit(context.Background(), withExtras(pairs, labels), labels)).(*Model)
	cosine := &CosineModel{model.space, 0.5}
	for _, encode := range []func(*wire.Encoder) error{model.encode, cosine.encode, model.space.encode, model.space.weights.encode} {
		var e wire.Encoder
		if err := encode(&e); err != nil {
			f.Fatal(err)
		}
		f.Add(e.Payload())
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		file := func(format wire.Format) io.Reader {
			var b bytes.Buffer
			if err := save(&b, format, func(e *wire.Encoder) error { return errorOf(e.Write(payload)) }); err != nil {
				t.Fatal(err)
			}
			return &b
		}
		x := pairs[0]
		if w, err := LoadWeights(file(weightsFormat)); err == nil && w.Row(x.A).Validate() != nil {
			t.Errorf("row %v", w.Row(x.A))
		}
		if s, err := LoadSpace(file(spaceFormat)); err == nil && len(s.Embed(x.A)) != s.K() {
			t.Errorf("latent vector %v", s.Embed(x.A))
		}
		if m, err := LoadCosineModel(file(cosineFormat)); err == nil {
			m.Score(x)
		}
		if m, err := LoadModel(file(modelFormat)); err == nil {
			m.Score(Sample{x, make([]float64, m.Extras())})
		}
	})
}

func TestReleasedFilesKeepTheirScores(t *testing.T) {
	file := bytes.NewReader(must(os.ReadFile("testdata/v1.models")))
	x := pairOf("key1 filler2 filler3 filler7", "key2 filler3 filler9")
	got := []float64{
		must(LoadModel(file)).Score(Sample{x, []float64{1000.75, 7}}),
		must(LoadCosineModel(file)).Score(x),
		must(LoadSpace(file)).Embed(x.A)[0],
		must(LoadWeights(file)).Row(x.A).Values[0],
	}
	if want := []float64{0.5321257216705962, 0.7290821027079237, 0.2212001957662292, 0.6748106391605497}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}
