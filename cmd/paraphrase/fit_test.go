package main

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const questionsSample = "testdata/questions.tsv"

// fitted trains on standard input, and returns the model's path.
func fitted(t *testing.T, examples string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fitted.model")
	succeed(t, examples, append([]string{"fit", "-o", path}, flags...)...)
	return path
}

// metricsKeys are the keys that programs rely on.
type metricsKeys struct {
	Accuracy, Pearson, MAP, MRR float64
	MacroF1                     float64            `json:"macro_f1"`
	PrecisionAt                 map[string]float64 `json:"precision_at"`
	Confusion                   [][]int
}

func measured(t *testing.T, examples, model string, flags ...string) metricsKeys {
	t.Helper()
	return decode[metricsKeys](t, succeed(t, examples, append([]string{"predict", "-metrics", model}, flags...)...))[0]
}

// Under STK with lambda 1 each tree gives 3 with itself, and 0 with the other. The
// widest margin then gives (S (A a)) the score 1, and (S (A c)) a third of that.
func TestEveryFormatGivesOneModel(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte("+1 |BT:t| (S(A(a))) |ET|\r\n-1 |BT:t| (T(B(b))) |ET|\r\n")); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for train, test := range map[string]string{
		"+1 |BT| (S (A a)) |ET| # a comment\n-1 |BT| (T (B b)) |ET|\n": "0 |BT| (S (A c)) |ET|\n0 |BT| (T (B b)) |ET|\n",
		"+1 (S\n  (A a))\n-1 (T (B b))\n":                              "(S (A c))\n(T (B b))\n",
		zipped.String():                                                "|BT:t| (S(A(c))) |ET|\n|BT:t| (T(B(b))) |ET|\n",
	} {
		model := fitted(t, train, "-kernel", "stk", "-lambda", "1")
		for flags, want := range map[string]string{
			"":                 "1\t+1\t0.33333333\n2\t-1\t-1\n",
			"-format svmlight": "0.33333333\n-1\n",
		} {
			if got := succeed(t, test, append([]string{"predict", model}, strings.Fields(flags)...)...); got != want {
				t.Errorf("%q %s: got %q, want %q", test, flags, got, want)
			}
		}
		contains(t, succeed(t, test, "predict", "-json", model), `{"row":2,"line":2,"label":"-1","score":-1}`)
	}
}

func TestRegressionAndRanking(t *testing.T) {
	line := fitted(t, "1 1:0\n3 1:1\n5 1:2\n", "-task", "regress", "-c", "100", "-epsilon", "0")
	if got := parseMatrix(t, succeed(t, "0 1:10\n", "predict", "-format", "svmlight", line)); math.Abs(got[0]-21) > 1e-3 {
		t.Errorf("got %v, want 21", got)
	}
	if got := measured(t, "1 1:1\n2 1:3\n3 1:2\n", line); math.Abs(got.Pearson-0.5) > 1e-9 {
		t.Errorf("got %+v", got)
	}

	// Within each query the first feature is what counts; between them it misleads.
	ranker := fitted(t, "1 qid:1 1:1\n1 qid:1 1:2\n0 qid:1 1:0\n1 qid:2 1:9\n0 qid:2 1:8\n0 qid:2 1:7\n", "-task", "rank")
	got := measured(t, "0 qid:a 1:5\n1 qid:a 1:4\n1 qid:b 1:2\n0 qid:b 1:1\n", ranker, "-k", "2")
	if got.MAP != 0.75 || got.MRR != 0.75 || len(got.PrecisionAt) != 1 || got.PrecisionAt["2"] != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestFitParsesTextAndChoosesC(t *testing.T) {
	model := filepath.Join(t.TempDir(), "questions.model")
	report := decode[struct {
		Kernel string
		C      float64
		Trials []metricsKeys
	}](t, succeed(t, "", "fit", "-json", "-normalize", "-tree", "lct", "-c", "0.001,10", "-folds", "3", "-weights", "place=2", "-o", model, questionsSample))[0]
	if report.C != 10 || len(report.Trials) != 2 || report.Trials[1].Accuracy <= report.Trials[0].Accuracy || !strings.HasPrefix(report.Kernel, "norm(ptk(lct, ") {
		t.Errorf("got %+v", report)
	}

	const unseen = "person\tWho sold the ship?\nplace\tWhere is my coat?\nperson\tHow many ships sank?\n"
	if got := measured(t, unseen, model); math.Abs(got.Accuracy-2.0/3) > 1e-9 || !slices.Equal(got.Confusion[1], []int{1, 1, 0}) {
		t.Errorf("got %+v", got)
	}
	contains(t, execute(t, unseen, []string{"predict", "-metrics", model}, onTerminal).stdout, "accuracy 66.7%", "predicted as:")
	if got := strings.Fields(succeed(t, "Well, who sold it?\n", "predict", "-format", "svmlight", model)); len(got) != 4 || got[0] != "person" {
		t.Errorf("got %q", got)
	}

	// The trees that annotate writes give the same model.
	same := fitted(t, succeed(t, "", "annotate", "-format", "kelp", "-tree", "grct,lct", questionsSample), "-normalize", "-tree", "lct", "-c", "10", "-weights", "place=2")
	if got, want := succeed(t, succeed(t, unseen, "annotate", "-format", "kelp", "-tree", "lct"), "predict", same), succeed(t, unseen, "predict", model); got[:14] != want[:14] {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFragmentsAreListedAndDrawn(t *testing.T) {
	model := fitted(t, "yes (S (A <a>))\nno (S (B b))\n", "-kernel", "stk", "-lambda", "1")
	drawing := filepath.Join(t.TempDir(), "fragments.svg")
	checkDrawing := func(want string) {
		t.Helper()
		var svg struct {
			Texts []string `xml:"text"`
		}
		if err := xml.Unmarshal([]byte(readFile(t, drawing)), &svg); err != nil || !slices.Contains(svg.Texts, "<a>") || !slices.Contains(svg.Texts, want) {
			t.Errorf("the drawing has %q, error %v", svg.Texts, err)
		}
	}
	contains(t, succeed(t, "", "inspect", "-svg", drawing, model), "classify yes against no", "yes\t+0.333\t0\t(S (A <a>))\n", "no\t+0.333\t0\t(B b)\n")
	checkDrawing("yes")
	contains(t, succeed(t, "", "inspect", "-json", model), `"kernel":"stk(0, lambda=1, leaves=false)"`, `{"class":"yes","fragment":"(A <a>)","tree":"0","weight":0.333`)
	if got := succeed(t, "(T (A <a>))\n", "predict", "-explain", "-svg", drawing, model); got != "1\tyes\t0.33333333\n\t+0.333\t0\t(A <a>)\n" {
		t.Errorf("got %q", got)
	}
	checkDrawing("row 1: yes 0.33333333")

	vectors := fitted(t, "1 1:1\n-1 1:2\n")
	execute(t, "", []string{"inspect", vectors}).expect(t, 0, "no fragments")
	execute(t, "1 1:1\n", []string{"predict", "-explain", vectors}).expect(t, exitBadInput, "only STK and PTK")
}

func TestPredictFindsTheModelsWordSpace(t *testing.T) {
	const train, test = "1 |BT:t| (POS##N(LEX##dog::n)) |ET|\n-1 |BT:t| (POS##N(LEX##car::n)) |ET|\n", "|BT:t| (POS##N(LEX##chien::n)) |ET|\n"
	space := tempFile(t, "space.txt", "dog::n\t1\t0\t1,0\ncar::n\t1\t0\t0,1\nchien::n\t1\t0\t0.8,0.6\nunread::n\t1\t0\t1,1\n")
	model := fitted(t, train, "-kernel", "sptk", "-vectors", space, "-vector-words", "3", "-c", "1000")
	const want = "1\t1\t0.1999999" // the difference of the cosines
	contains(t, succeed(t, test, "predict", model), want)

	moved := filepath.Join(t.TempDir(), "moved.txt")
	if err := os.Rename(space, moved); err != nil {
		t.Fatal(err)
	}
	execute(t, test, []string{"predict", model}).expect(t, exitBadInput, "no longer in", "-vectors")
	contains(t, succeed(t, test, "predict", "-vectors", moved, model), want)
	if err := os.Rename(moved, filepath.Join(filepath.Dir(model), "space.txt")); err != nil {
		t.Fatal(err)
	}
	contains(t, succeed(t, test, "predict", model), want)
}

func TestFitAndPredictNameWhatIsWrong(t *testing.T) {
	const trees, blocks = "1 (S a)\n-1 (S b)\n", "A |BT:x| (S a) |ET| |BT:y| (S a) |ET|\n"
	model, out := fitted(t, trees), filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		stdin, args string
		status      int
		want        []string
	}{
		{trees, "fit", exitBadUsage, []string{"-o FILE"}},
		{trees, "fit -o OUT -kernel tree", exitBadUsage, []string{`no kernel "tree"`}},
		{trees, "fit -o OUT -epsilon 1", exitBadUsage, []string{"-task regress"}},
		{trees, "fit -o OUT -c 1,0", exitBadUsage, []string{"above 0"}},
		{trees, "fit -o OUT -weights 2", exitBadUsage, []string{"+1=2"}},
		{trees, "fit -o OUT -weights 7=2", exitBadInput, []string{`-weights names "7"`}},
		{trees, "fit -o OUT -max-examples 1", exitBadInput, []string{"line 2", "-max-examples"}},
		{trees + "1 (S (X a)\n", "fit -o OUT", exitBadInput, []string{"line 3", "missing ')'"}},
		{blocks, "fit -o OUT", exitBadInput, []string{"line 1", `"x", "y"`, "-tree"}},
		{blocks + "B |BT:y| (S b) |ET|\n", "fit -o OUT -tree x", exitBadInput, []string{"standard input: line 2", `tree "x"`}},
		{"1 qid:1 1:1\n1 qid:2 1:2\n", "fit -o OUT -task rank", exitBadInput, []string{"no query has two"}},
		{"", "fit -o OUT", exitBadInput, []string{"no examples"}},
		{"\n1 1:1\n", "predict MODEL", exitBadInput, []string{"line 2", "needs a tree"}},
		{"Who is it?\n", "predict MODEL", exitBadInput, []string{"line 1", "needs a tree"}},
		{"(S a)\n", "predict -metrics MODEL", exitBadInput, []string{"line 1", "no label"}},
		{"0.5 (S a)\n", "predict -metrics MODEL", exitBadInput, []string{"line 1", `"0.5"`}},
		{trees, "predict -svg OUT MODEL", exitBadUsage, []string{"-explain"}},
		{trees, "predict " + questionsSample, exitBadInput, []string{"questions.tsv: not a saved"}},
		{"no tree\n", "gram", exitBadInput, []string{"line 1", "-input text"}},
		{"It rains.\n", "annotate -rel", exitBadInput, []string{"line 1", "pair"}},
		{"It rains.\n", "annotate -tree x", exitBadUsage, []string{"grct"}},
	} {
		args := strings.Fields(c.args)
		for i, arg := range args {
			args[i] = strings.NewReplacer("OUT", out, "MODEL", model).Replace(arg)
		}
		o := execute(t, c.stdin, args)
		o.expect(t, c.status, c.want...)
		if strings.Count(o.stderr, "paraphrase: ") != 1 || strings.Contains(o.stderr, "Settings") || strings.Contains(o.stderr, "svm:") {
			t.Errorf("%s: the library's words show through: %s", c.args, o.stderr)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a failure left a file")
	}
}

func TestSkippedRowsKeepTheOthersInPlace(t *testing.T) {
	const trees = "1 (S a)\n(())\n-1 (S b)\n"
	model := fitted(t, trees, "-skip-bad")
	if got := decode[struct{ Row int }](t, succeed(t, trees, "predict", "-json", "-skip-bad", model)); len(got) != 2 || got[1].Row != 3 {
		t.Errorf("got %v", got)
	}
	const slots = "1 |BT| (S a) |ET|\n2 |BT| |ET|\n3 |BT| (S b) |ET|\n"
	if got := succeed(t, slots, "gram", "-skip-bad", "-kernel", "stk", "-lambda", "1", "-format", "libsvm"); got != "1 0:1 1:1 2:0\n3 0:2 1:0 2:1\n" {
		t.Errorf("got %q", got)
	}
}

func TestAnnotateBuildsAndMarksTrees(t *testing.T) {
	for _, c := range []struct{ stdin, args, want string }{
		{"Dogs bark.\n", "-tree loct,shallow", "(LEX##bark::v LEX##dog::n)\t(S (NP (NNS dog)) (VP (VBP bark)))\n"},
		{"+1\tDogs bark.\n", "-format svmlight -tree loct", "1 |BT| (LEX##bark::v (LEX##dog::n)) |ET|\n"},
		{"yes\tDogs bark.\tDogs sleep.\n", "-rel", "yes\t(S (REL-NP (REL-NNS dog)) (VP (VBP bark)))\t(S (REL-NP (REL-NNS dog)) (VP (VBP sleep)))\n"},
		{"(S (N a) (N b)) (T (N b))\n", "-rel", "(REL-S (N a) (REL-N b))\t(REL-T (REL-N b))\n"},
		{"1 qid:2 |BT| (N a) |BT| (V a) |ET| 3:1\n", "-rel -format svmlight", "1 qid:2 |BT| (REL-N (a)) |BT| (REL-V (a)) |ET| 3:1 |EV|\n"},
	} {
		if got := succeed(t, c.stdin, append([]string{"annotate"}, strings.Fields(c.args)...)...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.args, got, c.want)
		}
	}
}
