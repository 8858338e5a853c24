package kernel_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/tree"
)

func numbers(n int) []int {
	items := make([]int, n)
	for i := range items {
		items[i] = i
	}
	return items
}

// countedProduct is the kernel a*b, which counts its calls.
func countedProduct(calls *atomic.Int64) kernel.Kernel[int] {
	return kernel.Func[int](func(a, b int) float64 {
		calls.Add(1)
		return float64(a * b)
	})
}

func TestGramComputesEachValueOnce(t *testing.T) {
	for _, n := range []int{0, 1, 64, 150} {
		var calls atomic.Int64
		last, half := 0, n*(n+1)/2
		gram := must(kernel.NewGram(t.Context(), countedProduct(&calls), numbers(n), kernel.Settings{
			Workers: 3,
			Progress: func(done, total int) {
				if done <= last || total != half {
					t.Errorf("progress %d of %d after %d", done, total, last)
				}
				last = done
			},
		}))
		if gram.Len() != n || last != half || int(calls.Load()) != half {
			t.Errorf("%d items: length %d, progress %d, %d calls", n, gram.Len(), last, calls.Load())
		}
		for i := range n {
			for j, value := range gram.Row(i) {
				if value != float64(i*j) {
					t.Fatalf("%d items: row %d has %v at %d", n, i, value, j)
				}
			}
		}
	}
}

func TestValuesDoNotDependOnWorkers(t *testing.T) {
	r := newRandom(8)
	labels := []string{"N", "N", "V", "a", "b", "c", "d"}
	trees := repeat(3200, func() *tree.Tree { return randomTree(r, 1+r.IntN(60), labels) })
	k := kernel.Normalize(must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: randomWordVectors(r, labels[2:])})))
	gram := func(workers int) mat.Symmetric {
		return must(kernel.NewGram(t.Context(), k, trees[:100], kernel.Settings{Workers: workers}))
	}
	if !mat.Equal(gram(1), gram(4)) {
		t.Error("the Gram matrices of 1 and 4 workers differ")
	}
	for i, g := 0, gram(2); i < 100; i++ {
		if g.At(i, i) != 1 {
			t.Fatalf("item %d has the normalised self-value %v", i, g.At(i, i))
		}
	}
	row := func(workers int) []float64 {
		return rowOf(must(kernel.NewCache(k, trees, kernel.Settings{Workers: workers})).Index(numbers(len(trees))), 5)
	}
	if !slices.Equal(row(1), row(3)) {
		t.Error("the cached rows of 1 and 3 workers differ")
	}
}

func TestGramFailures(t *testing.T) {
	broken := kernel.Func[int](func(a, b int) float64 { return math.Sqrt(float64(10 - a - b)) })
	if _, err := kernel.NewGram(t.Context(), broken, numbers(50), kernel.Settings{Workers: 4}); err == nil ||
		!strings.Contains(err.Error(), "items 5 and 6 is NaN") {
		t.Errorf("got %v, want an error that names the first bad pair", err)
	}
	var calls atomic.Int64
	k := countedProduct(&calls)
	if _, err := kernel.NewGram(t.Context(), k, numbers(100_000), kernel.Settings{}); err == nil || !strings.Contains(err.Error(), "CacheBytes") {
		t.Errorf("got %v, want an error that names the limit", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := kernel.NewGram(ctx, k, numbers(100), kernel.Settings{Workers: 1, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) || calls.Load() != 1 {
		t.Errorf("got %v after %d calls, want cancellation after the first row", err, calls.Load())
	}
}

func TestPrecomputeChoosesWhatFits(t *testing.T) {
	precompute := func(bytes int64) (kernel.Kernel[int], error) {
		return kernel.Precompute(t.Context(), countedProduct(new(atomic.Int64)), numbers(10), kernel.Settings{CacheBytes: bytes})
	}
	if _, ok := must(precompute(800)).(*kernel.Gram); !ok {
		t.Error("no Gram matrix where one fits")
	}
	if _, ok := must(precompute(799)).(*kernel.Cache); !ok {
		t.Error("no cache where the matrix does not fit")
	}
	for _, bytes := range []int64{159, -1} {
		if k, err := precompute(bytes); k != nil || err == nil || !strings.Contains(err.Error(), "CacheBytes") {
			t.Errorf("with %d bytes: got %v, %v", bytes, k, err)
		}
	}
}

func TestCacheKeepsTheLatestRowsForEverySubset(t *testing.T) {
	const n = 10
	var calls atomic.Int64
	cache := must(kernel.NewCache(countedProduct(&calls), numbers(n), kernel.Settings{CacheBytes: 3*8*n - 1}))
	subsets := [][]int{{7, 2}, {9, 9, 1}}
	for step, c := range []struct{ query, rowsComputed int }{{3, 1}, {4, 2}, {3, 2}, {5, 3}, {3, 3}, {4, 4}, {5, 5}} {
		subset := subsets[step%2]
		for j, value := range rowOf(cache.Index(subset), c.query) {
			if value != float64(c.query*subset[j]) {
				t.Errorf("step %d: %v for items %d and %d", step, value, c.query, subset[j])
			}
		}
		if int(calls.Load()) != n*c.rowsComputed {
			t.Fatalf("step %d: %d calls, want %d rows", step, calls.Load(), c.rowsComputed)
		}
	}
}

func TestWordSimilaritiesAreCachedWithinTheLimit(t *testing.T) {
	items := []*tree.Tree{parse("(N a b c)")}
	for limit, want := range map[int64]int{0: 0, 400: 3, 1: 6} { // 400 bytes hold one word
		calls := 0
		index := kernel.NewIndex(must(kernel.NewSPTK(kernel.SPTKSettings{
			CacheBytes: limit,
			Similarity: func(string, string) float64 { calls++; return 0.5 },
		})), items)
		rowOf(index, parse("(N x y x)"))
		calls = 0
		if rowOf(index, parse("(N x y x)")); calls != want {
			t.Errorf("CacheBytes %d: %d comparisons for a repeated query, want %d", limit, calls, want)
		}
	}
}
