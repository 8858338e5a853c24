package main

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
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
		if err := run(t.Context(), &out, training, test, options{kernel: k, block: "grct"}); err != nil || !strings.Contains(out.String(), "2 (66.7%)") {
			t.Errorf("%s: error %v, output:\n%s", k, err, &out)
		}
	}
	for want, o := range map[string]options{"must be stk or ptk": {kernel: "rbf"}, `line 1 needs one class and a tree named "lct"`: {kernel: "ptk", block: "lct"}} {
		if err := run(t.Context(), nil, training, test, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func readTREC(t testing.TB, kernel string) (training, test questions) {
	t.Helper()
	o := options{kernel: kernel, block: "grct"}
	return must(read(testenv.Data(t, "trec-qc/train_5500.coarse.klp.gz"), o)), must(read(testenv.Data(t, "trec-qc/TREC_10.coarse.klp.gz"), o))
}

func TestAgreesWithKeLPOnTREC(t *testing.T) {
	if testing.Short() {
		t.Skip("trains on 5,452 questions")
	}
	for name, rightInKeLP := range map[string]int{"stk": 457, "ptk": 455} {
		training, test := readTREC(t, name)
		model := must(train(t.Context(), must(newKernel(name)), training, 0))
		peer := string(must(os.ReadFile(testenv.Data(t, "trec-qc/qc-kelp-"+name+"-predictions.tsv"))))
		var right, same int
		var largest float64
		for i, line := range strings.Split(strings.TrimSpace(peer), "\n")[1:] {
			fields := strings.Fields(line) // gold, predicted, and a score for each class
			predicted := must(model.Predict(test.trees[i]))
			if predicted == test.classes[i] {
				right++
			}
			if predicted == fields[1] {
				same++
			}
			for c, score := range model.Scores(test.trees[i]) {
				largest = max(largest, math.Abs(score-must(strconv.ParseFloat(fields[2+c], 64))))
			}
		}
		t.Logf("%s: %d right (KeLP %d), %d predictions the same, scores differ by at most %.4f", name, right, rightInKeLP, same, largest)
		if right < rightInKeLP-5 || same < 490 || largest > 0.02 {
			t.Errorf("%s disagrees with KeLP", name)
		}
	}
}

func BenchmarkTREC(b *testing.B) {
	for _, name := range []string{"stk", "ptk"} {
		training, test := readTREC(b, name)
		var model *svm.OneAgainstAll[*tree.Tree]
		fit := func() { model = must(train(b.Context(), must(newKernel(name)), training, 1)) }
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
				for _, t := range test.trees {
					must(model.Predict(t))
				}
			}
		})
	}
}
