package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"github.com/paraphrase/paraphrase"
)

func TestMain(m *testing.M) {
	flag.Parse()
	beam.Init()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func needPrism(t *testing.T) {
	t.Helper()
	if err := checkIsolation(); err != nil {
		t.Skipf("%v; .ci/beam runs these tests safely", err)
	}
}

// newJob returns a job on the given files, in a folder of their own.
func newJob(t *testing.T, task string, contents ...string) job {
	t.Helper()
	folder := t.TempDir()
	for i, content := range contents {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint("input", i)), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return job{
		task: task, blocks: 4, input: filepath.Join(folder, "input*"),
		output: filepath.Join(folder, "output"), errors: filepath.Join(folder, "errors"),
	}
}

func (j job) inputFile(i int) string { return strings.TrimSuffix(j.input, "*") + fmt.Sprint(i) }

// runJob runs j on Prism and returns its two outputs, the faults in order.
func runJob[T any](t *testing.T, j job) ([]T, []fault) {
	t.Helper()
	needPrism(t)
	if err := j.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	faults := decode[fault](t, must(os.ReadFile(j.errors)))
	slices.SortFunc(faults, func(a, b fault) int { return comparePlaces(place{a.File, a.Line}, place{b.File, b.Line}) })
	return decode[T](t, must(os.ReadFile(j.output))), faults
}

func decode[T any](t *testing.T, lines []byte) []T {
	t.Helper()
	var records []T
	for line := range bytes.Lines(lines) {
		var record T
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func expectFaults(t *testing.T, faults []fault, want ...place) {
	t.Helper()
	if !slices.EqualFunc(faults, want, func(f fault, p place) bool { return place{f.File, f.Line} == p && f.Error != "" }) {
		t.Errorf("got the faults %v, want them at %v", faults, want)
	}
}

func sortVerdicts(verdicts []verdict) {
	slices.SortFunc(verdicts, func(a, b verdict) int { return comparePlaces(place{a.File, a.Line}, place{b.File, b.Line}) })
}

var tooLong = strings.Repeat("word ", 3000)

func TestScoreSeveralFilesWithBadRows(t *testing.T) {
	j := newJob(t, "score",
		"sentence1\tsentence2\nHe bought a car.\tHe purchased an automobile.\nHalf a pair.\t\n"+tooLong+"\tShort.\nIt rains.\tThe shop is shut.\n",
		"question1,question2\r\n\"Well, is it\nlate?\",Is it late?\r\n")
	got, faults := runJob[verdict](t, j)
	sortVerdicts(got)

	judge := func(file, line int, a, b string) verdict {
		r := must(must(paraphrase.Default()).Compare(a, b))
		return verdict{j.inputFile(file), line, r.Paraphrase, r.Probability}
	}
	want := []verdict{
		judge(0, 2, "He bought a car.", "He purchased an automobile."),
		judge(0, 5, "It rains.", "The shop is shut."),
		judge(1, 2, "Well, is it\nlate?", "Is it late?"),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	expectFaults(t, faults, place{j.inputFile(0), 3}, place{j.inputFile(0), 4})
}

// saveLenientModel saves a model that accepts every pair.
func saveLenientModel(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := must(must(paraphrase.Default()).WithThreshold(0)).SaveFile(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestScoreWithOwnModelAndColumnsClearsOldErrors(t *testing.T) {
	j := newJob(t, "score", "old\tnote\tnew\nIt rains.\tIt rains.\tThe shop is shut.\n")
	j.model, j.columns = saveLenientModel(t), []string{"old", "new"}
	if err := os.WriteFile(j.errors, []byte(`{"error": "from an earlier run"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	got, faults := runJob[verdict](t, j)
	if len(got) != 1 || !got[0].Paraphrase || got[0].Probability > 0.5 {
		t.Errorf("got %v, want one unlikely pair accepted", got)
	}
	expectFaults(t, faults)
}

func TestModelIsLoadedOnce(t *testing.T) {
	path := saveLenientModel(t)
	first := must(loadDetector(t.Context(), path))
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if second, err := loadDetector(t.Context(), path); second != first {
		t.Errorf("got another detector, and the error %v", err)
	}
}

// With a model that accepts everything, every two good rows are a pair, and each
// must come out exactly once whatever the blocks.
func TestMineReportsEachPairAndBadRowOnce(t *testing.T) {
	model := saveLenientModel(t)
	d := must(loadDetector(t.Context(), model))
	files := [][]string{
		{"He bought a car.", "It rains.", tooLong, "The shop is shut.", "He bought a car.", "Prices rose in May."},
		{"It rains.", "Who is there?", "He purchased an automobile.", tooLong, "He bought a car.", "Dogs bark."},
	}
	for _, blocks := range []int{1, 2, 3, 12} {
		t.Run(fmt.Sprint(blocks, " blocks"), func(t *testing.T) {
			j := newJob(t, "mine", strings.Join(files[0], "\n"), strings.Join(files[1], "\n"))
			j.model, j.blocks = model, blocks
			got, faults := runJob[minedPair](t, j)
			slices.SortFunc(got, func(x, y minedPair) int {
				return cmp.Or(comparePlaces(place{x.FileA, x.A}, place{y.FileA, y.A}), comparePlaces(place{x.FileB, x.B}, place{y.FileB, y.B}))
			})

			var want []minedPair
			texts, n := slices.Concat(files...), len(files[0])
			for a := range texts {
				for b := a + 1; b < len(texts); b++ {
					if r, err := d.Compare(texts[a], texts[b]); err == nil {
						want = append(want, minedPair{j.inputFile(a / n), a%n + 1, j.inputFile(b / n), b%n + 1, r.Probability, texts[a], texts[b]})
					}
				}
			}
			if len(want) != 45 || !slices.Equal(got, want) {
				t.Errorf("got %d pairs, want %d:\n%v\n%v", len(got), len(want), got, want)
			}
			expectFaults(t, faults, place{j.inputFile(0), 3}, place{j.inputFile(1), 4})
		})
	}
}

func TestAnUnreadableFileFailsTheJob(t *testing.T) {
	needPrism(t)
	j := newJob(t, "score", "sentence1\tsentence2\nIt rains.\tIt pours.\n")
	j.columns = []string{"sentence1", "absent"}
	if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), j.inputFile(0)) || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v, want an error that names the file and the column", err)
	}
}

func TestMistakesAreFoundBeforeStarting(t *testing.T) {
	for want, spoil := range map[string]func(*job){
		"-task":                 func(j *job) { j.task = "train" },
		"required":              func(j *job) { j.errors = "" },
		"different files":       func(j *job) { j.errors = j.output },
		"-blocks":               func(j *job) { j.blocks = 0 },
		"no file matches":       func(j *job) { j.input += ".absent" },
		"both read and written": func(j *job) { j.output = j.inputFile(0) },
		"input0: paraphrase":    func(j *job) { j.model = j.inputFile(0) },
		"scheme":                func(j *job) { j.output = "unknown://output" },
	} {
		j := newJob(t, "mine", "It rains.\n")
		spoil(&j)
		err := j.check()
		if err == nil {
			_, err = j.checkFiles(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOnlyLoopback(t *testing.T) {
	loopback := net.Interface{Name: "lo", Flags: net.FlagLoopback | net.FlagUp}
	if err := onlyLoopback([]net.Interface{loopback}); err != nil {
		t.Error(err)
	}
	for want, interfaces := range map[string][]net.Interface{
		"eth0": {loopback, {Name: "eth0", Flags: net.FlagUp}},
		"eth1": {{Name: "eth1"}, loopback},
		"down": {{Name: "lo", Flags: net.FlagLoopback}},
	} {
		if err := onlyLoopback(interfaces); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
