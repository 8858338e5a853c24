package kernel_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/kernel/kerneltest"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

func chain(nodes int) *tree.Tree {
	t := tree.New("0")
	for i := 1; i < nodes; i++ {
		t = tree.New(fmt.Sprint(i), t)
	}
	return t
}

// fan returns a root over distinct chains of the given length.
func fan(children, length int) *tree.Tree {
	i := 0
	return tree.New("root", repeat(children, func() *tree.Tree {
		i++
		t := tree.New(fmt.Sprint(i))
		for range length - 1 {
			t = tree.New(t.Label()+"'", t)
		}
		return t
	})...)
}

func expectFailure[T any](t *testing.T, name string, k kernel.Kernel[T], a, b T) {
	t.Helper()
	row := func(query, item T) float64 {
		return rowOf(kernel.NewIndex(k, slices.Repeat([]T{item}, 40)), query)[39]
	}
	for _, value := range []float64{k.Eval(a, b), k.Eval(b, a), row(a, b), row(b, a)} {
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			t.Errorf("%s gave %v, want a value that is not finite", name, value)
		}
	}
}

func TestDeepAndWideTrees(t *testing.T) {
	for _, k := range []treeKernel{
		must(kernel.NewPTK(kernel.PTKSettings{Lambda: 1, Mu: 1})),
		must(kernel.NewSPTK(kernel.SPTKSettings{Lambda: 1, Mu: 1})),
	} {
		expect(t, k, chain(500), chain(500), 125_250, 0)
		expect(t, k, chain(20_000), chain(20_000), 200_010_000, 0)
		expect(t, k, fan(30, 1), fan(30, 1), 1<<30+30, 0)
		expect(t, k, fan(1000, 1), fan(1000, 1), 0x1p1000, 1e-12)
	}
	stk := must(kernel.NewSTK(kernel.STKSettings{Lambda: 1}))
	expect(t, stk, chain(20_001), chain(20_001), 200_010_000, 0)
	expect(t, stk, fan(1000, 2), fan(1000, 2), 0x1p1000, 1e-12)
}

// Each level of a comb has a small child before its large one. PTK does not
// change when both trees are mirrored, which puts the large child first.
func TestCombsEqualTheirMirrorImages(t *testing.T) {
	comb := func(depth int, mirrored bool) *tree.Tree {
		top := tree.New("a")
		for level := range depth {
			children := []*tree.Tree{tree.New("a", tree.New(fmt.Sprint(level%3))), top}
			if mirrored {
				slices.Reverse(children)
			}
			top = tree.New("a", children...)
		}
		return top
	}
	k := must(kernel.NewPTK(kernel.PTKSettings{Lambda: 0.5, Mu: 0.5}))
	expect(t, k, comb(90, false), comb(70, false), k.Eval(comb(90, true), comb(70, true)), 1e-12)
}

// A similarity for each of these pairs of words would take 36 MB.
func TestRowOfThousandsOfWords(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	wide, words := fan(3000, 1), make([]string, 3000)
	for i := range words {
		words[i] = wide.Child(i).Label()
	}
	k := must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: randomWordVectors(newRandom(1), words)}))
	index := kernel.NewIndex(k, []*tree.Tree{wide})
	first := rowOf(index, wide)[0]
	if again, want := rowOf(index, wide)[0], k.Eval(wide, wide); first != again || !near(first, want, 1e-9) {
		t.Errorf("the row gave %v and then %v, and Eval %v", first, again, want)
	}
}

func TestOverflowIsNeverSilent(t *testing.T) {
	small, large, huge := parse("(root (1' 1))"), fan(600, 2), fan(1100, 2)
	for name, k := range map[string]treeKernel{
		"STK": must(kernel.NewSTK(kernel.STKSettings{Lambda: 1})),
		"PTK": must(kernel.NewPTK(kernel.PTKSettings{Lambda: 1, Mu: 1})),
	} {
		normalized := kernel.Normalize(k)
		expectFailure(t, name, k, huge, huge)
		expectFailure(t, name+", normalised", normalized, small, huge)
		if _, err := kernel.NewGram(t.Context(), k, []*tree.Tree{small, huge}, kernel.Settings{}); err == nil {
			t.Errorf("%s: NewGram accepted an overflow", name)
		}
		// The product of these two self-values overflows, but neither does alone.
		other := fan(599, 2)
		want := k.Eval(large, other) / math.Sqrt(k.Eval(large, large)) / math.Sqrt(k.Eval(other, other))
		if !(want > 0) {
			t.Fatalf("%s: the normalised value is %v", name, want)
		}
		expect(t, normalized, large, other, want, 1e-12)
		expect(t, k, small, small, map[string]float64{"STK": 3, "PTK": 6}[name], 0) // no Inf lingers in scratch space
	}
}

func TestATreeAndItsCopyScoreAlike(t *testing.T) {
	const text = "(S (A x) (B y))"
	original, settings := parse(text), kernel.STKSettings{Lambda: 1}
	for _, other := range []*tree.Tree{original, parse(text)} {
		expect(t, must(kernel.NewSTK(settings)), original, other, 6, 0)
		expect(t, must(kernel.NewSubtree(settings)), original, other, 3, 0)
	}
}

func TestLabelsAreOpaque(t *testing.T) {
	stk, ptk := must(kernel.NewSTK(kernel.STKSettings{Lambda: 1})), must(kernel.NewPTK(kernel.PTKSettings{Lambda: 1, Mu: 1}))
	expect(t, stk, parse("(S ab c)"), parse("(S a bc)"), 0, 0)
	expect(t, stk, parse(`(S a\x20b)`), parse("(S a b)"), 0, 0)
	expect(t, ptk, parse("(a::b SYNT##x)"), parse("(a::c POS##x)"), 0, 0)
	expect(t, ptk, parse("(REL-NP dog)"), parse("(NP Dog)"), 0, 0)
	expect(t, must(kernel.NewSubtree(kernel.STKSettings{})), parse("(S (A b) c)"), parse("(S A (c d))"), 0, 0)
}

func TestLeafPOSClasses(t *testing.T) {
	for parent, want := range map[string]string{"NNS": "n", "REL-VBD": "v", "nn": "n", "$": "$", "Émoji": "é", "REL-": "", "": ""} {
		if _, class, ok := kernel.LeafPOS(tree.New("w"), parent); !ok || class != want {
			t.Errorf("the class under %q is %q, want %q", parent, class, want)
		}
	}
}

func TestThresholdOfZeroIsNotTheDefault(t *testing.T) {
	settings := kernel.SPTKSettings{Lambda: 1, Mu: 1, Similarity: func(string, string) float64 { return 1.0 / 128 }}
	expect(t, must(kernel.NewSPTK(settings)), parse("(a)"), parse("(b)"), 0, 0)
	settings.Threshold = new(0.0)
	expect(t, must(kernel.NewSPTK(settings)), parse("(a)"), parse("(b)"), 1.0/128, 0)
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, list := range map[string][]kernel.SPTKSettings{
		"Lambda is":  {{Lambda: -1}, {Lambda: 1.5}, {Lambda: math.NaN()}},
		"Mu is":      {{Mu: 2}},
		"Terminal i": {{Terminal: -1}, {Terminal: math.Inf(1)}, {Terminal: math.NaN()}},
		"MaxLength":  {{MaxLength: -1}},
		"Threshold":  {{Threshold: new(-0.1)}, {Threshold: new(math.NaN())}},
		"CacheBytes": {{CacheBytes: -1}},
		"underflow":  {{Lambda: 1e-200}},
		"choose one": {{Similarity: identical, Vectors: randomWordVectors(newRandom(1), []string{"a"})}},
	} {
		for _, settings := range list {
			if _, err := kernel.NewSPTK(settings); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v, want an error with %q", settings, err, want)
			}
		}
	}
	if _, err := kernel.NewSTK(kernel.STKSettings{Lambda: 2}); err == nil {
		t.Error("NewSTK accepted a Lambda of 2")
	}
}

func TestTreeEvalDoesNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs with -short, empties pools at random")
	}
	a, b := parse("(S (NP (DT the) (NN dog)) (VP (VB bark)))"), parse("(S (NP (NN cat)) (VP (VB bark) (RB too)))")
	kernels, smoothed := everyTreeKernel([]string{"dog", "cat"})
	delete(smoothed, "SPTK, function") // whose similarity allocates
	maps.Copy(kernels, smoothed)
	for name, k := range kernels {
		if allocations := testing.AllocsPerRun(100, func() { k.Eval(a, b) }); allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}

func TestVectorKernelValues(t *testing.T) {
	a, b := []float64{1, 0, 2}, []float64{3, -1, 0.5}
	x, y := sparse.FromDense(a), sparse.FromDense(b)
	expect(t, kernel.Linear(), a, b, 4, 0)
	expect(t, kernel.SparseLinear(), x, y, 4, 0)
	expect(t, kernel.Polynomial(5, 0.5, 1), a, b, 243, 0)
	expect(t, kernel.SparsePolynomial(5, 0.5, 1), x, y, 243, 0)
	expect(t, kernel.RBF(2), a, b, math.Exp(-14.5), 1e-14)
	expect(t, kernel.SparseRBF(2), x, y, math.Exp(-14.5), 1e-14)
	// Expanding the square would cancel every digit, or overflow.
	expect(t, kernel.SparseRBF(1), sparse.FromDense([]float64{1e9}), sparse.FromDense([]float64{1e9 + 1}), 1/math.E, 1e-14)
	expect(t, kernel.SparseRBF(1), sparse.FromDense([]float64{1e200}), sparse.FromDense([]float64{1e200, 1}), 1/math.E, 1e-14)
	expect(t, kernel.SparseRBF(1e-310), sparse.FromDense([]float64{1e154}), sparse.FromDense([]float64{0.9e154}), math.Exp(-1e-4), 1e-9)
	expect(t, kernel.SparseRBF(1e-308), sparse.FromDense([]float64{1.3e154}), sparse.FromDense([]float64{0.4e154}), math.Exp(-0.81), 1e-9)
}

func TestBadInputIsNotFinite(t *testing.T) {
	v, nan := []float64{1, 2}, []float64{1, math.NaN()}
	expectFailure(t, "unequal lengths", kernel.Linear(), v, []float64{1})
	expectFailure(t, "NaN in RBF", kernel.RBF(1), v, nan)
	expectFailure(t, "negative gamma", kernel.RBF(-1), v, v)
	expectFailure(t, "degree 0", kernel.Polynomial(0, 1, 1), v, v)
	expectFailure(t, "NaN beside a zero vector", kernel.Normalize(kernel.Linear()), []float64{0, 0}, nan)
	expectFailure(t, "negative self-values", kernel.Normalize(kernel.Scale(kernel.Linear(), -1)), v, v)
	expectFailure(t, "unsorted indexes", kernel.SparseLinear(), sparse.FromDense(v), sparse.Vector{Indexes: []int32{1, 0}, Values: v})
	expectFailure(t, "missing values", kernel.SparseRBF(1), sparse.FromDense(v), sparse.Vector{Indexes: []int32{1}})
	expectFailure(t, "NaN in SMK", kernel.SMK(kernel.Linear(), kernel.SMKSettings{}), [2][]float64{v, v}, [2][]float64{v, nan})
	expectFailure(t, "negative sharpness", kernel.SMK(kernel.Linear(), kernel.SMKSettings{Sharpness: -1}), [2][]float64{v, v}, [2][]float64{v, v})
	broken := must(kernel.NewSPTK(kernel.SPTKSettings{Similarity: func(string, string) float64 { return math.NaN() }}))
	expectFailure(t, "NaN similarity", broken, parse("(N a)"), parse("(N b)"))
}

func TestCombinatorValues(t *testing.T) {
	a, b := []float64{3, 4}, []float64{2, 0}
	linear, square := kernel.Linear(), kernel.Polynomial(2, 1, 0)
	expect(t, kernel.Normalize(linear), a, b, 0.6, 1e-15)
	expect(t, kernel.Normalize(linear), a, []float64{0, 0}, 0, 0)
	expect(t, kernel.Sum(linear, square), a, b, 42, 0)
	expect(t, kernel.Product(linear, square), a, b, 216, 0)
	expect(t, kernel.Scale(linear, 0.5), a, b, 3, 0)
	expect(t, kernel.Sum[[]float64](), a, b, 0, 0)
	expect(t, kernel.Project(linear, func(x []float64) []float64 { return x[1:] }), a, a, 16, 0)
}

// countingKernel has an index, and counts the calls that bypass it.
type countingKernel struct{ evals *int }

func (k countingKernel) Eval(a, b []float64) float64 {
	*k.evals++
	return kernel.Linear().Eval(a, b)
}

func (countingKernel) Index(items [][]float64) kernel.Index[[]float64] {
	return kernel.NewIndex(kernel.Linear(), items)
}

func TestCombinatorsPassTheIndexThrough(t *testing.T) {
	evals, r := 0, newRandom(1)
	base := countingKernel{&evals}
	smk := kernel.SMK(kernel.Normalize(kernel.Product(base, kernel.Scale(base, 2))), kernel.SMKSettings{})
	k := kernel.Sum(base, kernel.Project(smk, func(x []float64) [2][]float64 { return [2][]float64{x[:2], x[2:]} }))
	items := repeat(100, func() []float64 { return randomVector(r, 4) })
	if rowOf(kernel.NewIndex(k, items), items[0]); evals != 4 {
		t.Errorf("a row made %d calls to Eval, want only the 4 for the query's self-values", evals)
	}
}

func TestSMKDoesNotOverflow(t *testing.T) {
	product := kernel.Func[float64](func(a, b float64) float64 { return a * b })
	k := kernel.SMK(product, kernel.SMKSettings{})
	expect(t, k, [2]float64{1, 1}, [2]float64{2, 4}, 8.00693, 1e-6)
	expect(t, k, [2]float64{1e100, 1}, [2]float64{1e100, 1}, 1e200, 1e-15)
	expect(t, kernel.SMK(product, kernel.SMKSettings{Sharpness: 1}), [2]float64{}, [2]float64{}, math.Ln2, 1e-15)
}

func TestSMKIsIndefiniteAndIgnoresOrder(t *testing.T) {
	r := newRandom(7)
	pairs := repeat(40, func() [2][]float64 { return [2][]float64{repeat(3, r.Float64), repeat(3, r.Float64)} })
	k := kernel.SMK(kernel.Normalize(kernel.Linear()), kernel.SMKSettings{})
	if err := kerneltest.Check(k, pairs, definite); err == nil || !strings.Contains(err.Error(), "semi-definite") {
		t.Errorf("got %v, want a negative eigenvalue", err)
	}
	index := kernel.NewIndex(k, pairs)
	for _, pair := range pairs {
		swapped := [2][]float64{pair[1], pair[0]}
		if !slices.Equal(rowOf(index, pair), rowOf(index, swapped)) || k.Eval(pair, pairs[0]) != k.Eval(swapped, pairs[0]) {
			t.Fatalf("swapping %v changes its values", pair)
		}
	}
}
