package transformer_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

var (
	modelTypes = []string{"bert", "mpnet", "deberta-v2"}
	labels     = []string{"no", "yes", "maybe"}
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func encoderIn(t testing.TB, dir string, s transformer.Settings) *transformer.Encoder {
	t.Helper()
	e := must(transformer.LoadEncoder(dir, s))(t)
	t.Cleanup(func() { e.Close() })
	return e
}

func tinyEncoder(t testing.TB, modelType string, s transformer.Settings) *transformer.Encoder {
	t.Helper()
	return encoderIn(t, transformertest.Folder(t, transformertest.Model{Type: modelType}), s)
}

func tinyClassifier(t testing.TB, modelType string, s transformer.Settings) *transformer.Classifier {
	t.Helper()
	c := must(transformer.LoadClassifier(transformertest.Folder(t, transformertest.Model{Type: modelType, Labels: labels}), s))(t)
	t.Cleanup(func() { c.Close() })
	return c
}

func encode(t testing.TB, e *transformer.Encoder, input string) text.Encoding {
	t.Helper()
	return must(e.Process(t.Context(), []string{input}))(t)[0]
}

// edit replaces a model's file by what change makes of it, or of nothing if it is absent.
func edit(t testing.TB, dir, name string, change func([]byte) []byte) {
	t.Helper()
	path := filepath.Join(dir, name)
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, change(data), 0o666); err != nil {
		t.Fatal(err)
	}
}

func replacing(old, replacement string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(replacement), 1) }
}

func content(s string) func([]byte) []byte { return func([]byte) []byte { return []byte(s) } }

// distance returns the largest difference between two vectors' elements.
func distance(a, b []float32) float64 {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	var largest float64
	for i := range a {
		largest = max(largest, math.Abs(float64(a[i]-b[i])))
	}
	return largest
}
