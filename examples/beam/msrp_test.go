package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
)

// msrpTest returns the path of MSRP's test set, or skips the test.
func msrpTest(t *testing.T) string {
	t.Helper()
	needPrism(t)
	folder := os.Getenv("PARAPHRASE_DATA")
	if folder == "" || testing.Short() {
		t.Skip("needs PARAPHRASE_DATA, and no -short")
	}
	return must(filepath.Abs(filepath.Join(folder, "msrp", "msr_paraphrase_test.txt")))
}

// runLocally runs a task with the paraphrase command of the enclosing module.
func runLocally[T any](t *testing.T, task, file string) []T {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "run", "./cmd/paraphrase", task, "-json", file)
	command.Dir, command.Stderr = filepath.Join("..", ".."), t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return decode[T](t, out)
}

func TestScoresEqualTheCommands(t *testing.T) {
	j := newJob(t, "score")
	j.input = msrpTest(t)
	got, faults := runJob[verdict](t, j)
	expectFaults(t, faults)
	sortVerdicts(got)
	want := runLocally[verdict](t, "score", j.input)
	if len(got) != 1725 || len(want) != 1725 {
		t.Fatalf("got %d verdicts and the command %d, want 1725", len(got), len(want))
	}
	for i, w := range want {
		if w.File = j.input; got[i] != w {
			t.Fatalf("got %v, want %v", got[i], w)
		}
	}
}

func TestMiningFindsTheCommandsPairs(t *testing.T) {
	var texts []string
	for _, p := range must(corpus.ReadPairs(bytes.NewReader(must(os.ReadFile(msrpTest(t)))), corpus.Settings{})) {
		texts = append(texts, p.A, p.B)
	}
	j := newJob(t, "mine", strings.Join(texts, "\n"))
	got, faults := runJob[minedPair](t, j)
	expectFaults(t, faults)
	mined := map[minedPair]bool{}
	for _, p := range got {
		p.FileA, p.FileB = "", ""
		mined[p] = true
	}
	if len(mined) != len(got) {
		t.Errorf("only %d of %d pairs are different", len(mined), len(got))
	}
	local, found := runLocally[minedPair](t, "mine", j.inputFile(0)), 0
	for _, p := range local {
		if mined[p] {
			found++
		}
	}
	t.Logf("%d texts in %d blocks: %d of the command's %d pairs, and %d more", len(texts), j.blocks, found, len(local), len(mined)-found)
	if len(local) < 500 || float64(found) < 0.95*float64(len(local)) {
		t.Errorf("found %d of %d pairs, want 95%% of at least 500", found, len(local))
	}
}
