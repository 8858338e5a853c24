package main

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writeCorpus writes pairs in MSRP's layout. Every third is no paraphrase.
func writeCorpus(t *testing.T, path string, first, n int) {
	t.Helper()
	things := []string{"bridge", "school", "library", "station", "market", "museum", "harbour"}
	file := "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n"
	for i := first; i < first+n; i++ {
		label, second := 1, fmt.Sprintf("Then the %s opened on day %d.", things[i%7], i)
		if i%3 == 0 {
			label, second = 0, fmt.Sprintf("Nobody could find a %s in that part of town.", things[i%5])
		}
		file += fmt.Sprintf("%d\t%d\t%d\tThe %s opened on day %d.\t%s\n", label, 2*i, 2*i+1, things[i%7], i, second)
	}
	if err := os.WriteFile(path, []byte(file), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestRun(t *testing.T) {
	folder := t.TempDir()
	writeCorpus(t, filepath.Join(folder, "msr_paraphrase_train.txt"), 0, 18)
	writeCorpus(t, filepath.Join(folder, "msr_paraphrase_test.txt"), 18, 9)
	var out strings.Builder
	if err := run(t.Context(), &out, options{corpus: folder, figures: folder, ks: []int{2, 400}, gap: true}); err != nil {
		t.Fatal(err)
	}
	printed := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"18 training and 9 test pairs",
		"| most common class | 66.67 / 80.00 |",
		"| fine-grained alone | | | 100.00 / 100.00 |",
		"| TF-KLD, NMF, inductive | 100.00 / 100.00 | 73.58 / 80.55 |",
		"Diagnostic, not results",
	} {
		if !strings.Contains(printed, want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	for _, name := range []string{"tfkld-words.png", "tfkld-accuracy.png"} {
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := png.Decode(file); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		file.Close()
	}
}

func TestParseKs(t *testing.T) {
	if ks, err := parseKs("200, 50,50"); err != nil || !slices.Equal(ks, []int{50, 200}) {
		t.Errorf("got %v, %v", ks, err)
	}
	if _, err := parseKs("50,0"); err == nil {
		t.Error("K = 0 was accepted")
	}
}
