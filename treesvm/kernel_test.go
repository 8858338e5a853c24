package treesvm_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/treesvm"
)

// With lambda 1, STK gives the trees dog and cat 6 with themselves and 3 with each
// other, and 0 with run, which gives 3 with itself. The rest is arithmetic.
func TestExpressionsGiveTheirValues(t *testing.T) {
	const (
		dog, cat, run = "(NP (D a) (N dog))", "(NP (D a) (N cat))", "(VP (V run))"

		blocks = "|BT:t| " + dog + " |ET| |BT:u| " + run + " |ET| |BDV:f| 1 2 |EDV| |BV:bow| a:1 dog:2 |EV|\n" +
			"|BT:t| " + cat + " |ET| |BT:u| " + run + " |ET| |BDV:f| 3 1 |EDV| |BV:bow| cat:2 a:1 |EV|\n"
		slots = "1 |BT| " + dog + " |BT| " + run + " |ET| 1:1 4:2\n1 |BT| " + cat + " |BT| " + run + " |ET| 4:3\n"
		empty = "1 |BT| " + dog + " |BT| |ET| 1:1\n1 |BT| " + cat + " |BT| " + run + " |ET|\n"
		pairs = dog + " " + run + "\n" + run + " " + cat + "\n"
		kinds = "|BT| (SYNT##a(POS##b(LEX##c::n))) |ET|\n|BT| (SYNT##a(SYNT##b(c::n))) |ET|\n"
	)
	for _, c := range []struct {
		file, expression string
		normalize        bool
		want             float64
	}{
		{blocks, "stk(t)", false, 3},
		{blocks, "STK( t , lambda = 0.5 )", false, 1.25},
		{blocks, "stk(t) + 2*stk(u)", false, 9},
		{blocks, "stk(t) + 2*stk(u)", true, 2.5},
		{blocks, "norm(stk(t) + stk(u))", false, 6.0 / 9},
		{blocks, "(stk(t) + 1e+0) * linear(f) * .5", false, 10},
		{blocks, "norm(linear(bow))", false, 0.2},
		{blocks, `poly("f", degree=2, offset=-1)`, false, 16},
		{blocks, "rbf(f)", true, math.Exp(-5.0 / 2)},
		{blocks, "rbf(bow, gamma=0.1)", false, math.Exp(-0.8)},
		{slots, "stk", false, 6},
		{slots, "stk", true, 1.5},
		{slots, "stk(1) * linear", false, 18},
		{slots, "rbf", false, math.Exp(-2.0 / 4)},
		{slots, "pref(stk)", false, 6},
		{empty, "norm(stk(0)) + norm(stk(1)) + linear", false, 0.5},
		{pairs, "left(stk) + right(stk)", false, 0},
		{pairs, "pref(stk)", false, -6},
		{pairs, "smk(stk)", false, 9},
		{pairs, "stk", false, 0.5},
		{kinds, "ptk(mu=1)", false, 1 + 2 + 3},
		{kinds, "stk(leaves=true)", false, 1},
		{kinds, "sptk(mu=1)", false, 1 + 1},
	} {
		s := withResources(treesvm.Settings{Kernel: treesvm.KernelSettings{Expression: c.expression, Lambda: 1, Normalize: c.normalize}})
		gram, err := treesvm.Gram(t.Context(), treesvm.All(read(c.file)), s)
		if err != nil {
			t.Errorf("%s: %v", c.expression, err)
			continue
		}
		near(t, c.expression, gram.Eval(0, 1), c.want, 1e-12)
	}
}

func TestBadKernelsAreNamed(t *testing.T) {
	for expression, want := range map[string]string{
		"tree":                     `there is no kernel "tree"`,
		"ptk +":                    "it ends where a kernel or a number should come",
		"ptk - stk":                `"- stk" stands where + or * should`,
		"norm ptk":                 `"ptk" stands where "(" should`,
		"ptk(a, b)":                "takes one name",
		"ptk(leaves=true)":         `no option "leaves"`,
		"ptk(mu=1, mu=1)":          "mu twice",
		"ptk(mu=)":                 "a value",
		"ptk(mu=0)":                "mu=0; it must be above 0",
		"sptk(lexical=x)":          "leaf, leafpos or tagged",
		"poly(degree=1.5)":         "a whole number",
		"1e999*ptk":                "out of range",
		strings.Repeat("(", 10000): "deep",
	} {
		_, err := treesvm.Gram(t.Context(), treesvm.All(nil), treesvm.Settings{Kernel: kernelOf(expression)})
		expectError(t, err, want)
		if !errors.Is(err, treesvm.ErrBadKernel) {
			t.Errorf("%.20s: %v is not ErrBadKernel", expression, err)
		}
	}
}

func TestSmoothingWithoutVectorsIsNoted(t *testing.T) {
	space := must(wordvec.New([]string{"dog::n", "cat::n"}, [][]float32{{1, 0}, {0.8, 0.6}}))
	for file, want := range map[string]string{"(N Dog)\n(N cat)\n": "", "(N chien)\n(N chat)\n": "2 words, of which 0 have a vector"} {
		var notes string
		s := treesvm.Settings{Kernel: kernelOf("sptk"), Vectors: space, Note: func(message string) { notes += message }}
		must(treesvm.Gram(t.Context(), treesvm.All(read(file)), s))
		if !strings.Contains(notes, want) || (want == "") != (notes == "") {
			t.Errorf("%q: the notes are %q", file, notes)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	example, taken := read("1 (S a)\n")[0], 0
	endless := func(yield func(corpus.Example, error) bool) {
		for more := true; more; more = yield(example, nil) {
			taken++
		}
	}
	expectError(t, failure(treesvm.Gram(t.Context(), endless, treesvm.Settings{})), "the limit CacheBytes")
	if taken != 11_586 {
		t.Errorf("it read %d trees, and a GiB holds the matrix of 11,585", taken)
	}
	expectError(t, failure(treesvm.FitScan(t.Context(), endless, treesvm.Settings{MaxExamples: 100})), "the limit MaxExamples")
	expectError(t, failure(treesvm.FitScan(t.Context(), endless, treesvm.Settings{MaxBytes: 10_000})), "the limit MaxBytes")
}

// Whatever parses must be written in a form that parses to the same kernel.
func FuzzKernel(f *testing.F) {
	for _, expression := range []string{"ptk", "norm(stk(t) + (2*linear(f) + rbf(bow))) * (3*poly(f))", `1 + st("t", leaves=true)`} {
		f.Add(expression)
	}
	examples := toyFile(6, 1, classLine)
	f.Fuzz(func(t *testing.T, expression string) {
		m, err := treesvm.Fit(t.Context(), examples, treesvm.Settings{Kernel: kernelOf(expression)})
		if err != nil {
			return
		}
		again, err := treesvm.Fit(t.Context(), examples, treesvm.Settings{Kernel: kernelOf(m.Kernel())})
		if err != nil || again.Kernel() != m.Kernel() {
			t.Errorf("%q became %s, and then %v", expression, m.Kernel(), err)
		}
	})
}
