package main

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/treesvm"
)

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func TestRun(t *testing.T) {
	write := func(lines ...string) string {
		name := filepath.Join(t.TempDir(), "questions.klp")
		if err := os.WriteFile(name, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	question := func(class, word, verb string) string {
		return class + " |BT:grct| (SYNT##root(POS##WP(LEX##" + word + "::w))(POS##VB(LEX##" + verb + "::v))) |ET|"
	}
	training := write(question("HUM", "who", "win"), question("LOC", "where", "be"), question("NUM", "when", "end"))
	test := write(question("HUM", "who", "sing"), question("LOC", "where", "go"), question("NUM", "who", "know"))
	for _, k := range []string{"stk", "ptk"} {
		var out strings.Builder
		if err := run(t.Context(), &out, training, test, options{kernel: k, tree: "grct"}); err != nil || !strings.Contains(out.String(), "2 (66.7%)") || !strings.Contains(out.String(), "(WP where::w)") {
			t.Errorf("%s: error %v, output:\n%s", k, err, &out)
		}
	}
	for want, o := range map[string]options{"must be stk, ptk or sptk": {kernel: "rbf"}, `line 1: the kernel needs the tree "lct"`: {kernel: "ptk", tree: "lct"}} {
		if err := run(t.Context(), nil, training, test, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func readTREC(t testing.TB) (training, test []corpus.Example) {
	t.Helper()
	if testing.Short() {
		t.Skip("trains on 5,452 questions")
	}
	return must(read(testenv.Data(t, "trec-qc/train_5500.coarse.klp.gz"), options{})), must(read(testenv.Data(t, "trec-qc/TREC_10.coarse.klp.gz"), options{}))
}

func TestAgreesWithKeLPOnTREC(t *testing.T) {
	training, test := readTREC(t)
	for name, rightInKeLP := range map[string]int{"stk": 457, "ptk": 455} {
		model := must(train(t.Context(), training, options{kernel: name, tree: "grct"}))
		peer := string(must(os.ReadFile(testenv.Data(t, "trec-qc/qc-kelp-"+name+"-predictions.tsv"))))
		var right, same int
		var largest float64
		for i, line := range strings.Split(strings.TrimSpace(peer), "\n")[1:] {
			fields := strings.Fields(line) // gold, predicted, and a score for each class
			predicted := must(model.Predict(test[i]))
			if predicted.Label == test[i].Classes[0] {
				right++
			}
			if predicted.Label == fields[1] {
				same++
			}
			for c, score := range predicted.Scores {
				largest = max(largest, math.Abs(score-must(strconv.ParseFloat(fields[2+c], 64))))
			}
		}
		t.Logf("%s: %d right (KeLP %d), %d predictions the same, scores differ by at most %.4f", name, right, rightInKeLP, same, largest)
		if right < rightInKeLP-5 || same < 490 || largest > 0.02 {
			t.Errorf("%s disagrees with KeLP", name)
		}
	}
}

func TestSmoothingHelpsOnKeLPsTrees(t *testing.T) {
	training, test := readTREC(t)
	model := must(train(t.Context(), training, options{kernel: "sptk", tree: "lct"}))
	accuracy := must(model.Evaluate(t.Context(), test)).Classes.Accuracy
	t.Logf("accuracy %.3f", accuracy)
	if accuracy < 0.91 {
		t.Error("it is below 0.91")
	}
}

func BenchmarkTREC(b *testing.B) {
	training, test := readTREC(b)
	for _, name := range []string{"stk", "ptk"} {
		var model *treesvm.Model
		fit := func() { model = must(train(b.Context(), training, options{kernel: name, tree: "grct", workers: 1})) }
		b.Run(name+"/train", func(b *testing.B) {
			for b.Loop() {
				fit()
			}
		})
		b.Run(name+"/predict", func(b *testing.B) {
			if model == nil {
				fit()
			}
			for b.Loop() {
				for _, e := range test {
					must(model.Predict(e))
				}
			}
		})
	}
}
