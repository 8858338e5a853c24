package pretrained_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/internal/training"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

func got[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func offline(t *testing.T) pretrained.Settings {
	return pretrained.Settings{Hub: hub.Settings{Cache: t.TempDir(), Offline: true}}
}

func TestDetectorsSayWhatTheyLack(t *testing.T) {
	_, err := pretrained.Semantic(t.Context(), offline(t))
	if !errors.Is(err, hub.ErrUnreachable) || !strings.Contains(err.Error(), "to a folder") {
		t.Errorf("with no model: %v", err)
	}
	s := offline(t)
	s.EncoderFolder = transformertest.Folder(t, transformertest.Model{})
	if _, err := pretrained.Deep(t.Context(), s); !errors.Is(err, paraphrase.ErrWrongPretrained) {
		t.Errorf("with another model: %v", err)
	}
	if _, err := paraphrase.LoadFile("deep.model", paraphrase.Settings{}); err == nil || !strings.Contains(err.Error(), "package pretrained") {
		t.Errorf("without this package: %v", err)
	}
}

func TestSavedModelFindsItsFolders(t *testing.T) {
	s := offline(t)
	s.EncoderFolder = transformertest.Folder(t, transformertest.Model{})
	s.EntailmentFolder = transformertest.Folder(t, transformertest.Model{Labels: []string{"contradiction", "entailment", "neutral"}})
	encoder := got(transformer.LoadEncoder(s.EncoderFolder, transformer.Settings{}))(t)
	entailment := got(transformer.LoadClassifier(s.EntailmentFolder, transformer.Settings{}))(t)

	pairs, labels := training.Split(new(training.Folder).Hard(training.HeldOut))
	d := got(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{
		Encoder: encoder, Features: []feature.Group{feature.Pieces(encoder)},
		Learner: part.EntailmentLearner(entailment, part.EntailmentSettings{Hidden: true}),
	}))(t)
	checkReloads(t, d, s, pairs[:9])
}

// checkReloads saves d, and checks that it gives the same results once it is loaded with s.
func checkReloads(t *testing.T, d *paraphrase.Detector, s pretrained.Settings, pairs []paraphrase.Pair) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := d.SaveFile(path); err != nil {
		t.Fatal(err)
	}
	loaded := got(pretrained.LoadFile(t.Context(), path, s))(t)
	want := got(d.CompareAll(t.Context(), pairs, paraphrase.BatchSettings{}))(t)
	if results := got(loaded.CompareAll(t.Context(), pairs, paraphrase.BatchSettings{}))(t); !slices.Equal(results, want) {
		t.Errorf("got %v, want %v", results, want)
	}
}

// shipped opens a real detector, and skips the test if its models may not or cannot be had.
func shipped(t testing.TB, name string) *paraphrase.Detector {
	t.Helper()
	if os.Getenv("PARAPHRASE_MODELS") == "" || testing.Short() {
		t.Skip("PARAPHRASE_MODELS is not set, or the tests are short")
	}
	open := pretrained.Semantic
	if name == "deep" {
		open = pretrained.Deep
	}
	d, err := open(t.Context(), pretrained.Settings{})
	if errors.Is(err, hub.ErrUnreachable) || errors.Is(err, hub.ErrNotFound) {
		t.Skipf("the hub does not serve the models: %v", err)
	}
	return got(d, err)(t)
}

// The floors are a little below what the model card reports.
func TestShippedDetectorsKeepTheirFigures(t *testing.T) {
	f := new(training.Folder)
	for name, floors := range map[string]struct{ hard, free, antonyms float64 }{"semantic": {0.91, 0.76, 0.88}, "deep": {0.93, 0.92, 0.95}} {
		t.Run(name, func(t *testing.T) {
			d := shipped(t, name)
			measure := func(examples []training.Example) training.Measurement {
				return got(training.Measure(t.Context(), d, examples))(t)
			}
			hard, free, antonyms := measure(f.HardTest()).Accuracy, measure(f.FreeTest()).AUC, measure(f.NegatedAntonymTest()).Accuracy
			if hard < floors.hard || free < floors.free || antonyms < floors.antonyms {
				t.Errorf("hard pairs %.3f, free rewordings %.3f and negated antonyms %.3f; want %+v", hard, free, antonyms, floors)
			}
		})
	}
}

func TestDeepExplainsAndCalibrates(t *testing.T) {
	d := shipped(t, "deep")
	const longer, shorter = "A man in a red coat is walking his dog by the river.", "A man is walking his dog."
	for want, p := range map[string]paraphrase.Pair{"first": {A: longer, B: shorter}, "second": {A: shorter, B: longer}} {
		e := got(d.Explain(p.A, p.B))(t)
		if !slices.ContainsFunc(e.Reasons, func(r paraphrase.Reason) bool { return strings.HasPrefix(r.Text, "The "+want+" text says more") }) {
			t.Errorf("%v: reasons %+v", p, e.Reasons)
		}
	}

	pairs, labels := training.Split(new(training.Folder).Hard(training.HeldOut)[:40])
	calibrated := got(d.Calibrate(t.Context(), pairs, labels, paraphrase.CalibrateSettings{}))(t)
	path := filepath.Join(t.TempDir(), "model")
	if err := calibrated.SaveFile(path); err != nil {
		t.Fatal(err)
	}
	loaded := got(pretrained.LoadFile(t.Context(), path, pretrained.Settings{Hub: hub.Settings{Offline: true}}))(t)
	if r, want := got(loaded.Compare(longer, shorter))(t), got(calibrated.Compare(longer, shorter))(t); r != want {
		t.Errorf("got %+v, want %+v", r, want)
	}
}

// BenchmarkDetector times two new questions, beside the encoding of one.
func BenchmarkDetector(b *testing.B) {
	f := &training.Folder{Dir: filepath.Dir(testenv.Data(b, "qqp"))}
	at := slices.IndexFunc(training.DevelopmentSets, func(s training.Set) bool { return strings.HasPrefix(s.Name, "QQP") })
	questions := training.DevelopmentSets[at].Read(f)
	const stride = 7919 // A prime, which mixes the two classes.
	b.Run("encode", func(b *testing.B) {
		encoder := shipped(b, "semantic").Model().Space.Encoder
		for i := 0; b.Loop(); i++ {
			got(encoder.Process(b.Context(), []string{questions[i*stride%len(questions)].A}))(b)
		}
	})
	for _, name := range []string{"default", "semantic", "deep"} {
		b.Run(name, func(b *testing.B) {
			d := got(paraphrase.Default())(b)
			if name != "default" {
				d = shipped(b, name)
			}
			for i := 0; b.Loop(); i++ {
				p := questions[i*stride%len(questions)]
				got(d.Compare(p.A, p.B))(b)
			}
		})
	}
}
