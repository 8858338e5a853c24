package training

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text/static/embedded"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataFolder(t *testing.T) *Folder {
	t.Helper()
	if testing.Short() {
		t.Skip("reads whole corpora")
	}
	return &Folder{Dir: filepath.Dir(testenv.Data(t, "paws"))}
}

func TestBenchmarksShareNoSentenceWithTheirMeasuredParts(t *testing.T) {
	f := dataFolder(t)
	var measured []Example
	for _, s := range slices.Concat(DevelopmentSets, TestSets) {
		if strings.HasPrefix(s.Name, "PAWS") || strings.HasPrefix(s.Name, "STS-B") || strings.HasPrefix(s.Name, "MSRP") {
			measured = append(measured, s.Read(f)...)
		}
	}
	training := f.natural()
	if all, kept := len(training), len(without(training, measured)); f.Err != nil || all < 17000 || kept != all {
		t.Errorf("%d of %d training pairs share a sentence with a measured set; error %v", all-kept, all, f.Err)
	}
}

func ownExamples(f *Folder) []Example {
	return slices.Concat(f.Written(Trained), f.Free(Trained), f.Hard(Trained), f.Edits(Trained))
}

func TestOwnTestPairsAreNotTrainedOn(t *testing.T) {
	f, trained := new(Folder), map[paraphrase.Pair]bool{}
	for _, e := range ownExamples(f) {
		trained[e.Pair], trained[paraphrase.Pair{A: e.B, B: e.A}] = true, true
		if Default.weight(e) == 0 {
			t.Fatalf("the family of %+v has no weight", e)
		}
	}
	measured := slices.Concat(f.HardTest(), f.NegatedAntonymTest(), f.FreeTest())
	if f.Err != nil || len(measured) != 960 {
		t.Fatalf("%d pairs, error %v", len(measured), f.Err)
	}
	for _, e := range measured {
		if trained[e.Pair] {
			t.Errorf("%+v is trained on", e)
		}
	}
}

// The whole path of the trainers, on a few of our own pairs and with a random entailment model.
func TestFittingLearnsFromFewPairs(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	f := new(Folder)
	m := Untrained("small", must(embedded.English()))
	samples := must(analyze(t.Context(), m, f.Hard(Trained)))
	recipe := Default
	recipe.Trees.Trees = 40
	first := must(FitTrees(t.Context(), samples, recipe))

	folder := transformertest.Folder(t, transformertest.Model{Labels: []string{"contradiction", "entailment", "neutral"}})
	entailment := must(transformer.LoadClassifier(folder, transformer.Settings{Workers: 1}))
	defer entailment.Close()
	cascade := must(FitCascade(t.Context(), samples, recipe, first, entailment))

	for _, m.Classifier = range []part.Classifier{first, cascade} {
		if got := must(Measure(t.Context(), must(paraphrase.New(m, paraphrase.Settings{})), f.Hard(HeldOut))); got.AUC < 0.85 {
			t.Errorf("%T: AUC %.3f", m.Classifier, got.AUC)
		}
	}
}

// The floors are a little below what the model card reports.
func TestEmbeddedModelKeepsItsFigures(t *testing.T) {
	f, d := dataFolder(t), must(paraphrase.Default())
	floors := map[string]struct{ accuracy, auc float64 }{
		"PAWS test": {accuracy: 0.86}, "MSRP test": {accuracy: 0.74}, "QQP wang-test": {auc: 0.82}, "Banking test": {auc: 0.76},
		"free test": {auc: 0.75}, "hard test": {accuracy: 0.91}, "negated antonyms": {accuracy: 0.85},
	}
	for _, s := range TestSets {
		if floor, ok := floors[s.Name]; ok {
			if got := must(Measure(t.Context(), d, s.Read(f))); got.Accuracy < floor.accuracy || got.AUC < floor.auc {
				t.Errorf("%s: accuracy %.3f and AUC %.3f, want %+v", s.Name, got.Accuracy, got.AUC, floor)
			}
		}
	}
}
