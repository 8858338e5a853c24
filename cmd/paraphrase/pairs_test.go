package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase"
)

func TestCompare(t *testing.T) {
	const a, b = "The refund was approved.", "The refund wasn’t approved."
	d, err := paraphrase.Default()
	if err != nil {
		t.Fatal(err)
	}
	want, err := d.Compare(a, b)
	if err != nil {
		t.Fatal(err)
	}
	if got := succeed(t, "", "compare", "-json", a, b); got != fmt.Sprintf(`{"paraphrase":%v,"probability":%v,"similarity":%v}`+"\n", want.Paraphrase, want.Probability, want.Similarity) {
		t.Errorf("got %s, want %+v", got, want)
	}
	if got := succeed(t, "", "compare", "--", "-5 is cold.", "-5  is cold."); got != "paraphrase (probability 1.0000)\n" {
		t.Errorf("got %q", got)
	}
	contains(t, succeed(t, "", "compare", "-threshold", "0", "-json", a, b), `"paraphrase":true`)
	contains(t, succeed(t, "", "compare", "-threshold", "1", "-explain", a, b), "not a paraphrase", "B  "+b, "negation  (nothing) / n’t", "in both", "What weighed most")
	e := decode[paraphrase.Explanation](t, succeed(t, "", "compare", "-explain", "-json", a, b))[0]
	if e.Result != want || len(e.Conflicts) != 1 || b[e.Conflicts[0].B[0].Start:e.Conflicts[0].B[0].End] != "n’t" {
		t.Errorf("got %+v", e)
	}
}

func TestPagesKeepTextAsText(t *testing.T) {
	const attack = `<script>alert("x")</script> & <img src=x onerror=alert(1)>`
	page := filepath.Join(t.TempDir(), "page.html")
	succeed(t, "", "compare", "-html", page, "The dog barked, several angry neighbours told police "+attack, "The hound barked.")
	comparison := readFile(t, page)
	contains(t, comparison, "<svg", "stroke-dasharray", "Additional fragment", "REL-VBD")

	succeed(t, toyRows+attack+"\t"+attack+"\t0\n", "eval", "-baseline", toyModel(t), "-html", page)
	report := readFile(t, page)
	contains(t, report, "Precision and recall", "Calibration", `<g class="baseline">`, "McNemar", "&lt;script&gt;alert")
	for _, html := range []string{comparison, report} {
		for _, bad := range []string{"<script", "<img", "ZgotmplZ", "NaN"} {
			if strings.Contains(html, bad) {
				t.Errorf("the page holds %s", bad)
			}
		}
	}
}

func TestScoreKeepsOrderAndCountsSkippedRows(t *testing.T) {
	file := "id,text1,text2,score\n"
	for i := range 700 {
		file += fmt.Sprintf("k%d,I have %d dogs.,I have %d dogs.,3.5\n", i, i, i-i%2)
	}
	file += "\nbad row\nlong," + strings.Repeat("word ", 20) + ",short,1\nlast,Yes.,Yes.,0\n"
	args := []string{"score", "-json", "-skip-bad", "-max-tokens", "10", "-id", "id", "-workers"}
	o := execute(t, file, append(args, "1"))
	o.expect(t, 0, "skipping standard input: line 703", "line 704", "skipped 2 bad rows")
	rows := decode[scoreJSON](t, o.stdout)
	if diff := cmp.Diff(scoreJSON{703, 705, new("last"), paraphrase.Result{Paraphrase: true, Probability: 1, Similarity: 1}}, rows[len(rows)-1]); len(rows) != 701 || diff != "" {
		t.Fatalf("got %d rows\n%s", len(rows), diff)
	}
	for i, r := range rows[:700] {
		if r.Row != i+1 || r.Line != i+2 || *r.ID != fmt.Sprint("k", i) || (r.Probability == 1) != (i%2 == 0) {
			t.Fatalf("row %d is %+v", i+1, r)
		}
	}
	if execute(t, file, append(args, "3")).stdout != o.stdout {
		t.Error("the results depend on -workers")
	}
	if got := succeed(t, "Go.\tGo.\n", "score"); got != "1\tyes\t1.0000\n" {
		t.Errorf("got %q", got)
	}
}

func TestEval(t *testing.T) {
	type report struct {
		Pairs                           int
		Accuracy, Precision, Recall, F1 float64
		AUC                             *float64
		Interval                        [2]float64 `json:"accuracy_interval"`
		Difference                      difference
	}
	// Equal texts are always accepted, so the verdicts are known.
	const rows = "a\ta\t1\nb\tb\t1\nc\tc\t1\nd\td\t0\n"
	got := decode[report](t, succeed(t, rows, "eval", "-json"))[0]
	if got.Pairs != 4 || got.Accuracy != 0.75 || got.Precision != 0.75 || got.Recall != 1 || math.Abs(got.F1-6.0/7) > 1e-12 || *got.AUC != 0.5 {
		t.Errorf("got %+v", got)
	}
	// The standard error of 300 right in 400 is 0.0217.
	got = decode[report](t, succeed(t, strings.Repeat(rows, 100), "eval", "-json"))[0]
	if math.Abs(got.Interval[0]-0.7076) > 0.006 || math.Abs(got.Interval[1]-0.7924) > 0.006 {
		t.Errorf("got the interval %v", got.Interval)
	}
	if got = decode[report](t, succeed(t, "x\tx\t1\n", "eval", "-json"))[0]; got.AUC != nil {
		t.Errorf("one class has the AUC %v", *got.AUC)
	}
	// At threshold 0 the model is wrong on the 16 negatives that its baseline gets right.
	model := toyModel(t)
	args := []string{"eval", "-model", model, "-threshold", "0", "-baseline", model}
	d := decode[report](t, succeed(t, toyRows, append(args, "-json")...))[0].Difference
	if d.Accuracy != -0.5 || d.OnlyModel != 0 || d.OnlyBaseline != 16 || math.Abs(d.P/math.Pow(2, -15)-1) > 1e-9 {
		t.Errorf("got %+v", d)
	}
	contains(t, succeed(t, toyRows, args...), "32 pairs", "50.0%", "100.0%", "-50.0 points", "is significant")
	graded := strings.NewReplacer("\t1\n", "\t4.2\n", "\t0\n", "\t3.9\n").Replace(toyRows)
	contains(t, succeed(t, graded, "eval", "-json", "-model", model, "-cutoff", "4"), `"accuracy":1,`)
}

func TestTrain(t *testing.T) {
	if readFile(t, toyModel(t, "-workers", "1", "-seed", "7")) != readFile(t, toyModel(t, "-workers", "2", "-seed", "7")) {
		t.Error("the model depends on -workers")
	}
	d, err := paraphrase.LoadFile(toyModel(t, "-recipe", "smk+lk", "-seed", "7"), paraphrase.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if info := d.Info(); info.Recipe != paraphrase.RecipeSMKLK || info.Seed != 7 || info.TrainingPairs != 32 {
		t.Errorf("got %+v", info)
	}
	execute(t, strings.Repeat("a\tb\t1\na\tb\t0\n", 10), []string{"train", "-o", filepath.Join(t.TempDir(), "m")}).expect(t, 0, "no better than")
	long := strings.Repeat("word ", 30) + "\tshort\t0\n"
	o := execute(t, toyRows+long, []string{"train", "-json", "-skip-bad", "-max-tokens", "20", "-o", filepath.Join(t.TempDir(), "m")})
	o.expect(t, 0, "line 33")
	contains(t, o.stdout, `"recipe":"fast","pairs":32,"skipped":1`)
}

func TestOwnVectors(t *testing.T) {
	vectors := tempFile(t, "own.txt", "buy 1 0\npurchase 0.9 0.1\nlose 0 1\n")
	model := toyModel(t, "-vectors", vectors)
	execute(t, "", []string{"compare", "-model", model, "a", "b"}).expect(t, exitBadInput, "own.txt", "give their file with -vectors")
	renamed := tempFile(t, "renamed", readFile(t, vectors))
	contains(t, succeed(t, toyRows, "eval", "-json", "-model", model, "-vectors", renamed, "-baseline", "default"), `"accuracy":1,`, `"baseline":`)
}

func TestCalibrate(t *testing.T) {
	model := toyModel(t)
	noisy := strings.Replace(toyRows, "\t0\n", "\t1\n", 3)
	got := decode[calibrateJSON](t, succeed(t, noisy, "calibrate", "-json", "-precision", "1", "-model", model, "-o", model))[0]
	d, err := paraphrase.LoadFile(model, paraphrase.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if got.Pairs != 32 || got.Precision != 1 || got.Recall < 16.0/19 || got.Threshold != d.Threshold() || got.Threshold == 0.5 {
		t.Errorf("got %+v, and a model with the threshold %v", got, d.Threshold())
	}
}

func TestFragments(t *testing.T) {
	const long = "The plant closed, several senior company officials told reporters."
	file := pairHeader + "Go.\tGo.\t1\n" + long + "\tThe plant closed.\t1\n\nThe plant closed.\t" + long + "\t0\nThe plant closed.\t" + long + "\t\n"
	got := decode[fragmentJSON](t, succeed(t, file, "fragments", "-json"))
	const words = "several senior company officials told reporters"
	want := []fragmentJSON{{2, 3, "a", words, got[0].Tree, new(true)}, {3, 5, "b", words, got[0].Tree, new(false)}, {4, 6, "b", words, got[0].Tree, nil}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	contains(t, got[0].Tree, "(NNS official)")
	contains(t, succeed(t, file, "fragments"), "2\ta\tancillary\t"+words+"\n3\tb\timportant\t")
	if got := succeed(t, file, "fragments", "-tau", "6"); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnalysesFromCoNLLU(t *testing.T) {
	rows := toyRows + "Zoë left.  We didn't stay!\tThe baker left.\t0\n"
	var texts strings.Builder
	for line := range strings.Lines(rows) {
		fields := strings.Split(line, "\t")
		fmt.Fprintf(&texts, "%s\n%s\n", fields[0], fields[1])
	}
	annotated := succeed(t, texts.String(), "annotate")
	file := tempFile(t, "texts.conllu", annotated)

	// The embedded annotator's own analyses must give the same results as raw text does.
	if diff := cmp.Diff(succeed(t, rows, "score"), succeed(t, rows, "score", "-conllu", file)); diff != "" {
		t.Error(diff)
	}
	if readFile(t, toyModel(t)) != readFile(t, toyModel(t, "-conllu", file)) {
		t.Error("the models differ")
	}
	// Other analyses must be used as they are.
	changed := tempFile(t, "changed.conllu", strings.ReplaceAll(annotated, "\tlose\tlose\t", "\tlose\tbuy\t"))
	const a, b = "The baker  bought a ladder .", "Which lantern did you lose?"
	contains(t, succeed(t, "", "compare", "-conllu", changed, "-explain", a, b), "A  "+a, "bought / lose")

	execute(t, "Unknown words.\t"+b+"\n", []string{"score", "-conllu", file}).expect(t, exitBadInput, "line 1", `"Unknown words." is not among the sentences`)
	contains(t, succeed(t, "", "compare", "-conllu", file, "Zoe\u0308 left.", "Zoë left."), "probability 1.0000")
	two := succeed(t, "Go on.\nGo  on.\n", "annotate")
	contains(t, succeed(t, two, "compare", "-conllu", "-"), "probability 1.0000")
}
