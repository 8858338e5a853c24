package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

type treeKernel = kernel.Kernel[*tree.Tree]

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(s string) *tree.Tree { return must(tree.Parse(s)) }

// near compares relatively, so a zero must be exact.
func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*math.Abs(want)
}

func rowOf[T any](index kernel.Index[T], query T) []float64 {
	row := make([]float64, index.Len())
	index.Row(row, query, 0)
	return row
}

// expect checks K(a,b) by Eval and by a row.
func expect[T any](t *testing.T, k kernel.Kernel[T], a, b T, want, tolerance float64) {
	t.Helper()
	if got := k.Eval(a, b); !near(got, want, tolerance) {
		t.Errorf("Eval(%.200v, %.200v) = %v, want %v", a, b, got, want)
	}
	if got := rowOf(kernel.NewIndex(k, []T{a, b}), a)[1]; !near(got, want, tolerance) {
		t.Errorf("Row(%.200v) at %.200v = %v, want %v", a, b, got, want)
	}
}

// onBothPaths runs a test with vector instructions, if there are any, and without.
func onBothPaths(t *testing.T, test func(t *testing.T)) {
	if simd.Enabled {
		t.Run("simd", test)
		simd.Enabled = false
		defer func() { simd.Enabled = true }()
	}
	t.Run("portable", test)
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func repeat[T any](n int, next func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = next()
	}
	return items
}

// randomTree has the given number of nodes, with any label at any depth.
func randomTree(r *rand.Rand, nodes int, labels []string) *tree.Tree {
	var children []*tree.Tree
	for left := nodes - 1; left > 0; {
		size := 1 + r.IntN(1+r.IntN(left))
		children, left = append(children, randomTree(r, size, labels)), left-size
	}
	return tree.New(labels[r.IntN(len(labels))], children...)
}

func randomVector(r *rand.Rand, dim int) []float64 { return repeat(dim, r.NormFloat64) }

func randomWordVectors(r *rand.Rand, words []string) *wordvec.Vectors {
	return must(wordvec.New(words, repeat(len(words), func() []float32 {
		return repeat(5, func() float32 { return float32(r.NormFloat64() + 0.5) })
	})))
}
