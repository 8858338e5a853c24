package paraphrase_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/wire"
)

var modelFormat = wire.Format{Kind: "paraphrase model", Version: 2}

func TestSavedModelIsTheSameModel(t *testing.T) {
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		path := filepath.Join(t.TempDir(), "model")
		if err := d.SaveFile(path); err != nil {
			t.Fatal(err)
		}
		loaded := must(paraphrase.LoadFile(path, paraphrase.Settings{}))(t)
		if !slices.Equal(probabilities(t, loaded, probes), probabilities(t, d, probes)) || !bytes.Equal(saved(t, loaded), saved(t, d)) {
			t.Error("the loaded model differs")
		}
	})
}

func TestDamagedModelIsRefused(t *testing.T) {
	file := saved(t, detector(t, paraphrase.RecipeLK))
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, file[:i]} {
			if _, err := paraphrase.Load(bytes.NewReader(damaged), paraphrase.Settings{}); !errors.Is(err, paraphrase.ErrDamaged) {
				t.Fatalf("byte %d: got %v", i, err)
			}
		}
	}
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, append(file, 0), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := paraphrase.LoadFile(path, paraphrase.Settings{})
	wantError(t, err, "bytes follow its end")
	_, err = paraphrase.Load(bytes.NewReader(file), paraphrase.Settings{MaxBytes: 100})
	wantError(t, err, "MaxBytes")
}

func enveloped(t testing.TB, format wire.Format, payload []byte) *bytes.Buffer {
	t.Helper()
	var (
		e    wire.Encoder
		file bytes.Buffer
	)
	must(e.Write(payload))(t)
	if err := format.Write(&file, &e); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestNewerFormatIsNamed(t *testing.T) {
	_, err := paraphrase.Load(enveloped(t, wire.Format{Kind: modelFormat.Kind, Version: 99}, nil), paraphrase.Settings{})
	if wantError(t, err, "version is 99"); !errors.Is(err, paraphrase.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, recipe := range paraphrase.Recipes() {
		payload := must(modelFormat.Open(saved(f, detector(f, recipe))))(f)
		var seed bytes.Buffer
		must(seed.ReadFrom(payload))(f)
		f.Add(seed.Bytes())
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		d, err := paraphrase.Load(enveloped(t, modelFormat, payload), paraphrase.Settings{})
		if err != nil {
			return
		}
		if e, err := d.Explain(probes[2].A, probes[2].B); err == nil && !(0 <= e.Probability && e.Probability <= 1) {
			t.Errorf("probability %v", e.Probability)
		}
	})
}
