package corpus

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

var equalTrees = cmp.Comparer(func(a, b *tree.Tree) bool { return a.String() == b.String() })

func mustParse(t *testing.T, brackets string) *tree.Tree {
	t.Helper()
	parsed, err := tree.Parse(brackets)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func vector(entries map[int32]float64) sparse.Vector { return sparse.FromMap(entries) }

// A format is a reader with its writer.
type format[T any] struct {
	read  func(io.Reader, Settings) ([]T, error)
	write func(io.Writer, ...T) error
}

var (
	libsvm   = format[LIBSVMExample]{ReadLIBSVM, WriteLIBSVM}
	kelp     = format[KeLPExample]{ReadKeLP, WriteKeLP}
	svmLight = format[SVMLightTKExample]{ReadSVMLightTK, WriteSVMLightTK}
)

// check reads a file, and compares the examples and their written form.
func (f format[T]) check(t *testing.T, file string, want []T, written string) {
	t.Helper()
	for form, saved := range savedForms(file) {
		got, err := f.read(strings.NewReader(strings.TrimPrefix(saved, "\n \n")), Settings{})
		if diff := cmp.Diff(want, got, equalTrees); err != nil || diff != "" {
			t.Errorf("%s: error %v\n%s", form, err, diff)
		}
	}
	var out strings.Builder
	if err := f.write(&out, want...); err != nil || out.String() != written {
		t.Errorf("error %v\n%s", err, cmp.Diff(written, out.String()))
	}
	f.roundTrip(t, file)
}

func (f format[T]) checkErrors(t *testing.T, cases map[string]string) {
	t.Helper()
	for file, want := range cases {
		_, err := f.read(strings.NewReader("\n"+file), Settings{})
		checkError(t, file, err, want)
		checkError(t, file, err, "line 2: ")
	}
}

// roundTrip checks that whatever is read and can be written comes back the same.
func (f format[T]) roundTrip(t *testing.T, file string) {
	examples, _ := f.read(strings.NewReader(file), Settings{Skip: func(*RowError) {}})
	var out strings.Builder
	if f.write(&out, examples...) != nil {
		return
	}
	again, err := f.read(strings.NewReader("\ufeff"+out.String()), Settings{})
	ignoreLines := cmp.FilterPath(func(p cmp.Path) bool { return p.Last().String() == ".Line" }, cmp.Ignore())
	if diff := cmp.Diff(examples, again, equalTrees, ignoreLines); err != nil || diff != "" {
		t.Errorf("%q: error %v\n%s", out.String(), err, diff)
	}
}

const libsvmFile = "# made by a program\n+1 1:0.5\t17000000:-1e-3 # note\n-1 qid:4\n2.5 3:0.1\n"

func TestLIBSVM(t *testing.T) {
	libsvm.check(t, libsvmFile, []LIBSVMExample{
		{Target: 1, Features: vector(map[int32]float64{0: 0.5, 16999999: -0.001}), Line: 2},
		{Target: -1, Query: "4", Line: 3},
		{Target: 2.5, Features: vector(map[int32]float64{2: 0.1}), Line: 4},
	}, "1 1:0.5 17000000:-0.001\n-1 qid:4\n2.5 3:0.1\n")
	libsvm.checkErrors(t, map[string]string{
		"1 0:1":           "Settings.ZeroBased",
		"1 2:1 2:1":       "must increase",
		"1 1:nan":         "not a finite number",
		"1 1:0,5":         "not a finite number",
		"1 99999999999:1": "not index:value",
		"1 5":             "not index:value",
		"1:1 2:1":         "the target",
	})
	got, err := ReadLIBSVM(strings.NewReader("1 0:2"), Settings{ZeroBased: true})
	if err != nil || got[0].Features.At(0) != 2 {
		t.Errorf("got %v, %v", got, err)
	}
	checkError(t, "NaN", WriteLIBSVM(io.Discard, LIBSVMExample{Target: math.NaN()}), "record 1")
}

const svmLightFile = "+1 |BT| (S (NP (NN café))) |BT| |BT| (S (a)(b) c  d) |ET| 1:0.5 7:1 |BV| 2:1 |EV|\n" +
	"-1 |BT| ( (S a)) |ET| |BV| 1:1\n0.5 3:1\n"

func TestSVMLightTK(t *testing.T) {
	svmLight.check(t, svmLightFile, []SVMLightTKExample{
		{Target: 1, Trees: []*tree.Tree{mustParse(t, "(S (NP (NN café)))"), nil, tree.New("S", tree.New("a"), tree.New("b"), tree.New("c d"))},
			Vectors: []sparse.Vector{vector(map[int32]float64{0: 0.5, 6: 1}), vector(map[int32]float64{1: 1})}, Line: 1},
		{Target: -1, Trees: []*tree.Tree{mustParse(t, "( (S a))")}, Vectors: []sparse.Vector{{}, vector(map[int32]float64{0: 1})}, Line: 2},
		{Target: 0.5, Vectors: []sparse.Vector{vector(map[int32]float64{2: 1})}, Line: 3},
	}, "1 |BT| (S (NP (NN (café)))) |BT|  |BT| (S (a)(b)(c\\x20d)) |ET| 1:0.5 7:1 |BV| 2:1 |EV|\n"+
		"-1 |BT| ( (S (a))) |ET| |BV| 1:1 |EV|\n0.5 3:1 |EV|\n")
	svmLight.checkErrors(t, map[string]string{
		"1 |BT| (S a)":            "no |ET|",
		"1 |BT| (S a |ET|":        "tree 1: ",
		"1 1:1 |BV| 0:1":          "vector 2: indexes start at 1",
		"1 1:1 |EV| 2:1":          "after |EV|",
		"NUM |BT:x| (S a) |ET|":   "KeLP",
		"class |BT| (S (a)) |ET|": "the target",
	})
	checkError(t, "marker", WriteSVMLightTK(io.Discard, SVMLightTKExample{Trees: []*tree.Tree{tree.New("a|ET|")}}), "cannot escape")
}

const kelpFile = "NUM a:b:0.5 |BS:q| How far, café? |ES| |BV:bow| _:_.:1.0 b:2 |EV||BT| (SYNT##S(POS###(LEX##x::n))) |ET| |BSQ:s| (a)(b) |ESQ|\n" +
	"\n1 |<| x |BT:t| (NN dog) |ET| |,| |<| |BV| |EV| |,| |BDV| 1;2 |EDV| |>| |>| |BDV:f| 0.1 0.2 |EDV|\n"

func TestKeLP(t *testing.T) {
	kelp.check(t, kelpFile, []KeLPExample{{
		Classes: []string{"NUM"}, Targets: map[string]float64{"a:b": 0.5}, Line: 1,
		Texts:  map[string]string{"q": "How far, café?"},
		Sparse: map[string]map[string]float64{"bow": {"_:_.": 1, "b": 2}},
		Trees:  map[string]*tree.Tree{"2": mustParse(t, "(SYNT##S (POS### LEX##x::n))")},
	}, {
		Classes: []string{"1"}, Dense: map[string][]float64{"f": {0.1, 0.2}}, Line: 3,
		Left: &KeLPExample{Classes: []string{"x"}, Trees: map[string]*tree.Tree{"t": mustParse(t, "(NN dog)")}, Line: 3},
		Right: &KeLPExample{
			Left:  &KeLPExample{Sparse: map[string]map[string]float64{"0": {}}, Line: 3},
			Right: &KeLPExample{Dense: map[string][]float64{"0": {1, 2}}, Line: 3}, Line: 3,
		},
	}}, "NUM a:b:0.5 |BT:2| (SYNT##S(POS###(LEX##x::n))) |ET| |BV:bow| _:_.:1 b:2 |EV| |BS:q| How far, café? |ES| \n"+
		"1 |<| x |BT:t| (NN(dog)) |ET| |,| |<| |BV:0| |EV| |,| |BDV:0| 1 2 |EDV| |>| |>| |BDV:f| 0.1 0.2 |EDV| \n")
	kelp.checkErrors(t, map[string]string{
		"1 (S a)":                        "no block",
		"1 |BT| (S a)":                   "not closed",
		"1 |BT| (S a |ET|":               `block "0": tree: `,
		"1 |BS:a| x |ES| |BS:a| y |ES|":  "two blocks are named",
		"1 |BS| x |ES| stray":            `unexpected "stray"`,
		"1 |BX| x |EX|":                  `the type "X"`,
		"1 |BV| a |EV|":                  "not name:value",
		"a:1 a:2 |BV| a:1 |EV|":          "repeated",
		"1 |BDV| 0,5 0,25 |EDV|":         "not a finite number",
		"1 |<| |BS| x |ES| |>|":          "needs |,|",
		"1 |BT| (S a) |BT| (S b) |ET|":   "SVM-Light-TK",
		strings.Repeat("|<| ", 1000):     "nested",
		"score:high |BS| some text |ES|": "not a finite number",
	})
	cycle := &KeLPExample{}
	cycle.Left, cycle.Right = cycle, cycle
	for want, e := range map[string]KeLPExample{
		"no block":      {},
		"both sides":    {Left: &KeLPExample{}},
		"nested":        *cycle,
		"cannot escape": {Texts: map[string]string{"t": "a |ES| b"}},
		"holds a space": {Classes: []string{"a b"}},
		"NOTYPE##":      {Trees: map[string]*tree.Tree{"t": tree.New("a##b")}},
	} {
		checkError(t, want, WriteKeLP(io.Discard, e), want)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReturned(t *testing.T) {
	if err := WriteLIBSVM(fullDisk{}, LIBSVMExample{}); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func FuzzLIBSVM(f *testing.F) {
	f.Add(libsvmFile)
	f.Fuzz(libsvm.roundTrip)
}

func FuzzSVMLightTK(f *testing.F) {
	f.Add(svmLightFile)
	f.Fuzz(svmLight.roundTrip)
}

func FuzzKeLP(f *testing.F) {
	f.Add(kelpFile)
	f.Fuzz(kelp.roundTrip)
}
