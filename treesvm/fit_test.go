package treesvm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
	"github.com/paraphrase/paraphrase/treesvm"
)

func TestFitIsTheSVMOfItsKernel(t *testing.T) {
	ctx, examples, tests := t.Context(), toyFile(60, 1, classLine), toyFile(10, 2, classLine)
	k := kernel.Sum(
		kernel.Project(kernel.Normalize(must(kernel.NewSTK(kernel.STKSettings{}))), func(e corpus.Example) *tree.Tree { return e.Trees["t"] }),
		kernel.Project(kernel.Scale(kernel.Linear(), 0.5), func(e corpus.Example) []float64 { return e.Dense["f"] }),
	)
	var classes []string
	var isPlace []bool
	var grades []float64
	var queries []int
	for i, q := range toys(60, 1) {
		classes, isPlace, grades, queries = append(classes, q.class), append(isPlace, q.class == "LOC"), append(grades, q.grade), append(queries, i%6)
	}
	solver := svm.Settings{C: 2, Tolerance: 1e-9}
	weighted := solver
	weighted.ClassWeights, weighted.PositiveWeight = map[string]float64{"NUM": 0.1}, 3

	for name, c := range map[string]struct {
		line     func(int, toy) string
		settings treesvm.Settings
		want     func(corpus.Example) float64
	}{
		"binary":  {classLine, treesvm.Settings{Positive: []string{"LOC"}, ClassWeights: map[string]float64{"1": 3}}, must(svm.Train(ctx, k, examples, isPlace, weighted)).Score},
		"regress": {gradeLine, treesvm.Settings{Task: treesvm.Regress}, must(svm.TrainRegression(ctx, k, examples, grades, solver)).Score},
		"rank":    {gradeLine, treesvm.Settings{Task: treesvm.Rank}, must(svm.TrainRanking(ctx, k, examples, grades, queries, solver)).Score},
	} {
		for _, folds := range []int{0, 3} {
			s := c.settings
			s.Kernel, s.C, s.Tolerance, s.Folds = kernelOf("norm(stk) + 0.5*linear(f)"), []float64{2}, 1e-9, folds
			m := must(treesvm.Fit(ctx, toyFile(60, 1, c.line), s))
			for _, e := range tests {
				near(t, name, must(m.Predict(e)).Score, c.want(e), 1e-6)
			}
		}
	}

	weighted.PositiveWeight = 0
	several := must(svm.TrainOneAgainstAll(ctx, k, examples, classes, weighted))
	m := must(treesvm.Fit(ctx, examples, treesvm.Settings{
		Kernel: kernelOf("norm(stk) + 0.5*linear(f)"), C: []float64{2}, Tolerance: 1e-9, ClassWeights: weighted.ClassWeights,
	}))
	for _, e := range tests {
		p := must(m.Predict(e))
		if p.Label != must(several.Predict(e)) || p.Score != slices.Max(p.Scores) {
			t.Errorf("got %+v", p)
		}
		near(t, "a class's score", p.Scores[2], several.Scores(e)[2], 1e-6)
	}
}

func TestCrossValidationPredictsEachExampleFromTheOthers(t *testing.T) {
	examples := toyFile(90, 1, classLine)
	s := treesvm.Settings{Kernel: kernelOf("norm(stk) + 20*rbf(f, gamma=1e6)"), C: []float64{1e-4, 100}, ClassWeights: map[string]float64{"HUM": 5}, Folds: 3, Seed: 7}
	m := must(treesvm.Fit(t.Context(), examples, s))

	var classes []string
	for _, e := range examples {
		classes = append(classes, e.Classes[0])
	}
	best := 0.0
	for _, trial := range m.Trials() {
		right := 0.0
		for _, fold := range must(learn.ClassFolds(classes, learn.FoldSettings{Folds: 3, Seed: 7})) {
			inner := must(treesvm.Fit(t.Context(), learn.Subset(examples, fold.Train), treesvm.Settings{Kernel: s.Kernel, C: []float64{trial.C}, ClassWeights: s.ClassWeights}))
			right += must(inner.Evaluate(t.Context(), learn.Subset(examples, fold.Test))).Classes.Accuracy * float64(len(fold.Test))
		}
		near(t, "the cross-validated accuracy", trial.Classes.Accuracy, right/90, 1e-9)
		best = max(best, trial.Classes.Accuracy)
	}
	// The second term memorises the training set, which must not show.
	chosen := m.Trials()[slices.Index(s.C, m.C())]
	if len(m.Trials()) != 2 || chosen.Classes.Accuracy != best || best == 1 || m.C() != 100 {
		t.Errorf("chose C %v from %d trials; the best accuracy is %v", m.C(), len(m.Trials()), best)
	}
}

func TestSearchComputesOneMatrixWithAnyWorkersOrCache(t *testing.T) {
	examples := toyFile(90, 1, rankLine)
	var first []byte
	for _, s := range []treesvm.Settings{{Workers: 1}, {Workers: 4}, {CacheBytes: 70_000}} {
		values, notes := 0, ""
		s.Task, s.C = treesvm.Rank, []float64{0.1, 10}
		s.Note = func(message string) { notes += message }
		s.Progress = func(stage string, done, total int) {
			if stage == "kernel matrix" && done == total {
				values += total
			}
		}
		m := must(treesvm.Fit(t.Context(), examples, s))
		if got := m.Trials()[1].Ranking; got.Queries != 6 || got.MAP < 0.99 {
			t.Errorf("cross-validation gave %+v", got)
		}
		switch {
		case s.CacheBytes > 0 && !strings.Contains(notes, "does not fit"):
			t.Errorf("the notes are %q", notes)
		case s.CacheBytes > 0:
		case values != 90*91/2:
			t.Errorf("%d kernel values for 90 examples", values)
		case first == nil:
			first = saved(t, m)
		case !bytes.Equal(first, saved(t, m)):
			t.Error("the workers changed the model")
		}
	}
}

func TestClassesKeepTheirSpellingAndSign(t *testing.T) {
	m := must(treesvm.Fit(t.Context(), read("+1 1:1\n-1 1:-1\n1.0 1:2\n"), treesvm.Settings{}))
	p := must(m.Predict(read("0 1:3\n")[0]))
	if fmt.Sprint(m.Classes()) != "[-1 +1]" || p.Label != "+1" || p.Score < 2.9 {
		t.Errorf("the classes %v and the prediction %+v", m.Classes(), p)
	}
	near(t, "accuracy", must(m.Evaluate(t.Context(), read("1 1:3\n-1.0 1:3\n"))).Classes.Accuracy, 0.5, 0)
	expectError(t, failure(m.Evaluate(t.Context(), read("1 1:3\n0 1:3\n"))), `line 2: the label "0" is none of the model's classes`)
}

func TestDoubtfulClassesAreNoted(t *testing.T) {
	for labels, want := range map[string]string{
		"a b B.": `"B." and "b" for different`, "0.5 1 2": "3 different numbers", "-1 0 1": "both -1 and 0", "caf\u00e9 cafe\u0301 tea": "",
	} {
		notes, file := "", strings.ReplaceAll(labels+" ", " ", " (S a)\n")
		m := must(treesvm.Fit(t.Context(), read(file), treesvm.Settings{Note: func(message string) { notes += message }}))
		if !strings.Contains(notes, want) || (want == "") != (len(m.Classes()) == 2) {
			t.Errorf("%s: the classes %q and the notes %q", labels, m.Classes(), notes)
		}
	}
}

// A feature that training never saw still makes a vector longer.
func TestUnseenNamesCountInLengths(t *testing.T) {
	m := must(treesvm.Fit(t.Context(), read("1 |BV| a:1 |EV|\n-1 |BV| b:1 |EV|\n"), treesvm.Settings{Kernel: kernelOf("norm(linear)")}))
	near(t, "score", must(m.Predict(read("|BV| a:1 x:2 y:2 |EV|\n")[0])).Score, 1.0/3, 1e-9)
}

func TestPairsOfTextsAreMarkedAndRankedByTheirLeftText(t *testing.T) {
	const file = "question\tanswer\tlabel\n" +
		"Who built the bridge?\tA mason built the bridge.\t1\nWho built the bridge?\tIt often rains here.\t0\n" +
		"Where do owls sleep?\tPrices fell in May.\t0\nWhere do owls sleep?\tOwls sleep in barns.\t1\n"
	m := must(treesvm.Fit(t.Context(), read(file), withResources(treesvm.Settings{Task: treesvm.Rank, Kernel: kernelOf("right(norm(ptk(shallow)))")})))
	top := must(m.Fragments(t.Context(), "", kernel.FragmentSettings{Count: 1, Sign: 1}))[0]
	if top.Part != "right shallow" || !strings.HasPrefix(top.Tree.Label(), "REL-") {
		t.Errorf("the top fragment is %v of %s", top.Tree, top.Part)
	}
	if got := must(m.Evaluate(t.Context(), read(file))).Ranking; got.Queries != 2 || got.MAP != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestExplanationsAddUpToTheScore(t *testing.T) {
	examples := toyFile(30, 1, classLine)
	m := must(treesvm.Fit(t.Context(), examples, treesvm.Settings{Kernel: kernelOf("3*norm(stk) + (ptk + linear(f))*0.5"), Positive: []string{"HUM"}}))
	total := func(e corpus.Example, class string) (sum float64) {
		for _, f := range must(m.Explain(t.Context(), e, class, kernel.FragmentSettings{Count: 10_000})) {
			sum += f.Weight
		}
		return sum
	}
	// With one vector for both, the bias and the vector's share cancel.
	a, b := examples[0], examples[1]
	b.Dense = a.Dense
	want := must(m.Predict(a)).Score - must(m.Predict(b)).Score
	near(t, "the difference", total(a, "+1")-total(b, "1"), want, 1e-9)
	near(t, "the other class's", total(a, "-1")-total(b, "-1"), -want, 1e-9)
	if top := must(m.Fragments(t.Context(), "+1", kernel.FragmentSettings{Count: 1, Sign: 1})); top[0].Tree.String() != "(W who::w)" {
		t.Errorf("the top fragment is %v", top[0].Tree)
	}

	expectError(t, failure(m.Fragments(t.Context(), "HUM", kernel.FragmentSettings{})), `no class "HUM"`)
	product := must(treesvm.Fit(t.Context(), examples, treesvm.Settings{Kernel: kernelOf("stk*ptk")}))
	if _, err := product.Fragments(t.Context(), "HUM", kernel.FragmentSettings{}); !errors.Is(err, kernel.ErrNoFragments) {
		t.Errorf("got %v", err)
	}
}

func TestBadExamplesNameTheirLine(t *testing.T) {
	const a, b = "A |BT:t| (S a) |ET| |BDV:f| 1 2 |EDV|\n", "B |BT:t| (S b) |ET| |BDV:f| 2 1 |EDV|\n"
	both := treesvm.Settings{Kernel: kernelOf("ptk + linear")}
	for _, c := range []struct {
		file     string
		settings treesvm.Settings
		want     string
	}{
		{a + "B |BT:u| (S b) |ET|\n", both, `line 2: the kernel needs the tree "t", and the example has only "u"`},
		{a + "B |BT:t| (S b) |ET|\n", both, "line 2: the kernel needs a vector"},
		{a + "B |BT:t| (S b) |ET| |BDV:f| 1 |EDV|\n", both, "line 2: the vector \"f\" has 1 components"},
		{a + "B |BT:t| (S b) |ET| |BV:f| x:1 |EV|\n", both, "line 2: the vector \"f\" is sparse"},
		{a + "B |<| |BT:t| (S b) |ET| |,| |BT:t| (S b) |ET| |>|\n", both, "line 2: the kernel needs the tree \"t\", and the example is a pair"},
		{a + "A " + b, both, "line 2: the example has the classes"},
		{a + b[2:], both, "line 2: the example has no label"},
		{"1 |BT| (S a) |ET|\n-1 |BT| |ET|\n", treesvm.Settings{}, "line 2: the example has no tree"},
		{"A |BT:t| (S a) |ET| |BT:u| (S a) |ET|\n", treesvm.Settings{}, "line 1: the example has the trees"},
		{"1 1:1\n", both, "line 1: the kernel needs a tree"},
		{a, treesvm.Settings{Kernel: kernelOf("smk(ptk)")}, "line 1: a pair is needed"},
		{a, treesvm.Settings{Task: treesvm.Regress}, `line 1: the label "A" is not one number`},
		{"2,5\tIt rains.\n1,250\tIt pours.\n", withResources(treesvm.Settings{Task: treesvm.Regress}), `line 2: the comma in the label "1,250" is ambiguous`},
		{"x:1 y:2 " + a[2:], treesvm.Settings{Task: treesvm.Regress}, "line 1: the example has the targets"},
		{"x:1 " + a[2:], treesvm.Settings{}, "line 1: the example has a number to predict"},
		{"1 qid:1 1:1\n0 1:2\n", treesvm.Settings{Task: treesvm.Rank}, "line 2: the example has no query"},
		{"A\tWho is it?\n", treesvm.Settings{Kernel: kernelOf("ptk(x)")}, `line 1: there is no tree "x" for raw text`},
		{"A (S a)\nB (S" + strings.Repeat(" (A a)", 1100) + ")\n", treesvm.Settings{Kernel: kernelOf("stk(lambda=1)")}, "line 2: the kernel's value overflows"},
	} {
		_, err := treesvm.Fit(t.Context(), read(c.file), c.settings)
		expectError(t, err, c.want)
		if _, ok := errors.AsType[*corpus.RowError](err); !ok {
			t.Errorf("%v is no RowError", err)
		}
	}

	var skipped []int
	both.Skip = func(bad *corpus.RowError) { skipped = append(skipped, bad.Line) }
	m := must(treesvm.Fit(t.Context(), read(a+"C |BT:u| (S b) |ET|\n"+b), both))
	if fmt.Sprint(skipped, m.Classes()) != "[2] [A B]" {
		t.Errorf("skipped %v, and the classes are %v", skipped, m.Classes())
	}
	expectError(t, failure(m.Predict(read("\nWho is it?\n")[0])), "line 2: the kernel needs a tree")
	onText := must(treesvm.Fit(t.Context(), toyFile(6, 1, textLine), withResources(treesvm.Settings{})))
	expectError(t, failure(onText.Predict(read(a)[0])), "line 1: a text is needed")
}

func TestOtherMistakesAreNamed(t *testing.T) {
	examples := toyFile(12, 1, classLine)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	fit := func(s treesvm.Settings) error { return failure(treesvm.Fit(t.Context(), examples, s)) }
	for want, err := range map[string]error{
		"no examples":           failure(treesvm.Fit(t.Context(), nil, treesvm.Settings{})),
		"every example has":     failure(treesvm.Fit(t.Context(), examples[:1], treesvm.Settings{})),
		"needs an Annotator":    failure(treesvm.Fit(t.Context(), toyFile(6, 1, textLine), treesvm.Settings{})),
		"context canceled":      failure(treesvm.Fit(ended, examples, treesvm.Settings{})),
		"a query of its own":    failure(treesvm.Fit(t.Context(), read("1 1:1\n0 1:2\n"), treesvm.Settings{Task: treesvm.Rank, Folds: 2})),
		"sptk needs Vectors":    fit(treesvm.Settings{Kernel: kernelOf("sptk")}),
		"C has the value 0":     fit(treesvm.Settings{C: []float64{0}}),
		"Folds is 1":            fit(treesvm.Settings{Folds: 1}),
		"unknown value 7":       fit(treesvm.Settings{Task: 7}),
		`names "X"`:             fit(treesvm.Settings{ClassWeights: map[string]float64{"X": 2}}),
		`none are of the class`: fit(treesvm.Settings{Positive: []string{"X"}}),
		"the limit MaxClasses":  fit(treesvm.Settings{MaxClasses: 2}),
		"zero value":            failure(new(treesvm.Model).Predict(examples[0])),
		"use Fit or Load":       new(treesvm.Model).Save(io.Discard),
	} {
		expectError(t, err, want)
	}
}
