package kernel_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/kernel/kerneltest"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/tree"
)

var (
	definite   = kerneltest.Settings{}
	indefinite = kerneltest.Settings{Indefinite: true}
)

func checkContract[T any](t *testing.T, name string, k kernel.Kernel[T], items []T, settings kerneltest.Settings) {
	t.Helper()
	indexer, ok := k.(kernel.Indexer[T])
	if !ok {
		t.Fatalf("%s has no index", name)
	}
	if err := kerneltest.Check(k, items, settings); err != nil {
		t.Errorf("%s: %v", name, err)
	}
	indexer.Index(nil).Row(nil, items[0], 0)
	defer func() {
		if recover() == nil {
			t.Errorf("%s: no panic for a row that runs past the items", name)
		}
	}()
	indexer.Index(items).Row(make([]float64, 2), items[0], len(items)-1)
}

// everyTreeKernel returns exact kernels, and smoothed ones over the given words.
func everyTreeKernel(words []string) (exact, smoothed map[string]treeKernel) {
	vectors := randomWordVectors(newRandom(2), words)
	sameLength := func(a, b string) float64 { return 0.3 * identical(fmt.Sprint(len(a)), fmt.Sprint(len(b))) }
	exact = map[string]treeKernel{
		"subtree":          must(kernel.NewSubtree(kernel.STKSettings{})),
		"subtree, leaves":  must(kernel.NewSubtree(kernel.STKSettings{Leaves: true})),
		"STK":              must(kernel.NewSTK(kernel.STKSettings{})),
		"STK, leaves":      must(kernel.NewSTK(kernel.STKSettings{Lambda: 1, Leaves: true})),
		"PTK":              must(kernel.NewPTK(kernel.PTKSettings{})),
		"PTK, limited":     must(kernel.NewPTK(kernel.PTKSettings{Lambda: 0.9, Mu: 0.9, MaxLength: 3})),
		"SPTK, no vectors": must(kernel.NewSPTK(kernel.SPTKSettings{})),
	}
	smoothed = map[string]treeKernel{
		"SPTK":              must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors})),
		"SPTK, small cache": must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors, Lexical: kernel.Leaf, CacheBytes: 2000})),
		"SPTK, tagged":      must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors, Lexical: kernel.Tagged, Terminal: 3, MaxLength: 2})),
		"SPTK, function":    must(kernel.NewSPTK(kernel.SPTKSettings{Similarity: sameLength, CacheBytes: 2000})),
	}
	return exact, smoothed
}

func TestTreeKernelsKeepTheContract(t *testing.T) {
	r := newRandom(3)
	labels := []string{"N", "N", "N", "REL-N", "V", "", "x", "y", "x::n", "y::n", "z::n", "x::v"}
	trees := repeat(30, func() *tree.Tree { return randomTree(r, 1+r.IntN(40), labels) })
	exact, smoothed := everyTreeKernel([]string{"N", "V", "x", "y"})
	onBothPaths(t, func(t *testing.T) {
		for name, k := range exact {
			checkContract(t, name, k, trees, definite)
		}
		for name, k := range smoothed {
			checkContract(t, name, k, trees, indefinite)
		}
	})
	maps.Copy(smoothed, exact)
	for name, k := range smoothed {
		for _, a := range trees {
			for _, b := range trees {
				if k.Eval(a, b) != k.Eval(b, a) {
					t.Fatalf("%s is not symmetric to the last bit on %v and %v", name, a, b)
				}
			}
		}
	}
}

// The trees fill several shards, and later ones bring new labels and words.
func TestLargeTreeIndexesAgreeWithEval(t *testing.T) {
	r := newRandom(4)
	labels := []string{"N", "N", "V", "REL-N"}
	var words []string
	trees := repeat(1500, func() *tree.Tree {
		if r.IntN(5) == 0 {
			word := fmt.Sprint("w", len(words))
			words, labels = append(words, word), append(labels, "N", "V", "N", word, word+"::n")
		}
		return randomTree(r, 1+r.IntN(120), labels)
	})
	kernels, smoothed := everyTreeKernel(words[:len(words)-30])
	maps.Copy(kernels, smoothed)
	for name, k := range kernels {
		index := kernel.NewIndex(k, trees)
		for _, query := range []*tree.Tree{trees[3], trees[1490], randomTree(r, 80, append(labels, "new"))} {
			var parts []float64
			for _, cut := range [][2]int{{0, 100}, {100, 700}, {700, 1499}, {1499, 1500}} {
				part := make([]float64, cut[1]-cut[0])
				index.Row(part, query, cut[0])
				parts = append(parts, part...)
			}
			if !slices.Equal(parts, rowOf(index, query)) {
				t.Errorf("%s: a row in parts differs from the whole", name)
			}
			for j := r.IntN(17); j < len(trees); j += 17 {
				if want := k.Eval(query, trees[j]); !near(parts[j], want, 1e-12) {
					t.Fatalf("%s: the row has %v at %d, but Eval gives %v", name, parts[j], j, want)
				}
			}
		}
	}
}

func TestVectorKernelsKeepTheContract(t *testing.T) {
	r := newRandom(5)
	dense := append(repeat(70, func() []float64 { return randomVector(r, 7) }), make([]float64, 7))
	scattered := repeat(40, func() sparse.Vector {
		entries := map[int32]float64{}
		for range r.IntN(8) {
			entries[r.Int32N(17)*1_000_000] = r.NormFloat64()
		}
		return sparse.FromMap(entries)
	})
	onBothPaths(t, func(t *testing.T) {
		checkContract(t, "linear", kernel.Linear(), dense, definite)
		checkContract(t, "polynomial", kernel.Polynomial(3, 0.5, 1), dense, definite)
		checkContract(t, "RBF", kernel.RBF(0.2), dense, definite)
		checkContract(t, "RBF of nothing", kernel.RBF(0.2), make([][]float64, 40), definite)
		checkContract(t, "sparse linear", kernel.SparseLinear(), scattered, definite)
		checkContract(t, "sparse polynomial", kernel.SparsePolynomial(2, 0.5, 1), scattered, definite)
		checkContract(t, "sparse RBF", kernel.SparseRBF(0.2), scattered, definite)
	})
}

func TestComposedKernelsKeepTheContract(t *testing.T) {
	r := newRandom(6)
	items := append(repeat(70, func() []float64 { return randomVector(r, 4) }), make([]float64, 4))
	linear, plain := kernel.Linear(), kernel.Func[[]float64](kernel.RBF(0.5).Eval)
	halves := func(x []float64) [2][]float64 { return [2][]float64{x[:2], x[2:]} }
	smk := kernel.Project(kernel.SMK(kernel.Normalize(linear), kernel.SMKSettings{}), halves)
	checkContract(t, "normalised", kernel.Normalize(linear), items, definite)
	checkContract(t, "sum", kernel.Sum(linear, plain, linear), items, definite)
	checkContract(t, "product", kernel.Product(linear, plain), items, definite)
	checkContract(t, "scaled", kernel.Scale(plain, 3), items, definite)
	checkContract(t, "projected", kernel.Project(linear, func(x []float64) []float64 { return x[1:] }), items, definite)
	checkContract(t, "SMK", smk, items, indefinite)
	checkContract(t, "nested", kernel.Normalize(kernel.Sum(smk, kernel.Product(linear, linear))), items, indefinite)

	subset := r.Perm(len(items))[:30]
	checkContract(t, "Gram", must(kernel.NewGram(t.Context(), linear, items, kernel.Settings{})), subset, definite)
	checkContract(t, "cache", must(kernel.NewCache(linear, items, kernel.Settings{CacheBytes: 3 * 8 * int64(len(items))})), subset, definite)
}
