package main

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

// tinyEncoder returns a model's folder, and a function that gives its vectors.
func tinyEncoder(t *testing.T) (dir string, vector func(string) []float32) {
	t.Helper()
	dir = transformertest.Folder(t, transformertest.Model{})
	encoder, err := transformer.LoadEncoder(dir, transformer.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { encoder.Close() })
	return dir, func(text string) []float32 {
		encodings, err := encoder.Process(t.Context(), []string{text})
		if err != nil {
			t.Fatal(err)
		}
		return encodings[0].Vector
	}
}

func TestEmbedFormats(t *testing.T) {
	dir, vector := tinyEncoder(t)
	long := strings.Repeat("the dog ", 100) + "barked"
	file := tempFile(t, "texts.txt", "the cat\n\n"+long+"\n")

	got := decode[embedJSON](t, succeed(t, "", "embed", "-encoder", dir, "-json", file))
	if len(got) != 2 || got[1].Line != 3 || got[0].Windows != 0 || got[1].Windows != 2 || !slices.Equal(got[1].Vector, vector(long)) {
		t.Errorf("got %v", got)
	}

	o := execute(t, "", []string{"embed", "-encoder", dir, "-prefix", "query: ", file})
	o.expect(t, 0, "1 text did not fit")
	want := "1\t" + strings.ReplaceAll(strings.Trim(fmt.Sprint(vector("query: the cat")), "[]"), " ", "\t") + "\n3\t"
	if !strings.HasPrefix(o.stdout, want) {
		t.Errorf("got %q, want %q", o.stdout, want)
	}

	output := filepath.Join(t.TempDir(), "vectors.npy")
	execute(t, "", []string{"embed", "-encoder", dir, "-format", "npy", "-o", output, file}).expect(t, 0, "not for each line")
	header, data, _ := strings.Cut(readFile(t, output), "\n")
	contains(t, header, "\x93NUMPY\x01\x00\x76\x00{'descr': '<f4'", "'shape': (2, 64)")
	rows, err := binary.Append(nil, binary.LittleEndian, slices.Concat(vector("the cat"), vector(long)))
	if err != nil || len(header) != 127 || data != string(rows) {
		t.Errorf("the array has %d bytes after a header of %d", len(data), len(header)+1)
	}
}

func TestEmbedErrors(t *testing.T) {
	dir, _ := tinyEncoder(t)
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_HUB_OFFLINE", "1")
	execute(t, "a\n", []string{"embed"}).expect(t, exitBadInput, "all-MiniLM-L6-v2", "offline", "folder")
	execute(t, "a\n", []string{"embed", "-encoder", t.TempDir()}).expect(t, exitBadInput, "config.json")
	execute(t, "\n", []string{"embed", "-encoder", dir}).expect(t, exitBadInput, "no texts")
	execute(t, "a\n", []string{"embed", "-encoder", dir, "-format", "npy"}, onTerminal).expect(t, exitBadUsage, "binary")
	execute(t, "a\n", []string{"embed", "-encoder", dir, "-format", "npy", "-json"}).expect(t, exitBadUsage, "-json")
}
