package kernel_test

import (
	"fmt"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// corpusPairs returns the trees of MSRP's 4,076 training or 1,725 test pairs.
func corpusPairs(tb testing.TB, split string) (pairs [][2]*tree.Tree, trees []*tree.Tree) {
	for _, fields := range readLines(testenv.Data(tb, "msrp-trees/msrp-trees-"+split+".tsv")) {
		a, b := parse(fields[1]), parse(fields[2])
		pairs, trees = append(pairs, [2]*tree.Tree{a, b}), append(trees, a, b)
	}
	return pairs, trees
}

type namedKernel struct {
	name string
	treeKernel
}

// corpusKernels have the peers' settings. PTK5 has SVM-Light-TK's fixed limit.
func corpusKernels(tb testing.TB) []namedKernel {
	vectors := must(wordvec.ReadFile(testenv.Data(tb, "msrp-trees/vectors-100d.txt"), wordvec.Settings{}))
	return []namedKernel{
		{"SPTKLeafPOS", must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors, MaxLength: 20}))},
		{"SPTKLeaf", must(kernel.NewSPTK(kernel.SPTKSettings{Vectors: vectors, MaxLength: 20, Lexical: kernel.Leaf}))},
		{"PTK", must(kernel.NewPTK(kernel.PTKSettings{}))},
		{"PTK5", must(kernel.NewPTK(kernel.PTKSettings{MaxLength: 5}))},
		{"STK", must(kernel.NewSTK(kernel.STKSettings{}))},
	}
}

func reportPerValue(b *testing.B, values int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(values), "ns/value")
}

// benchmarkGram includes indexing. The -cpu flag sets the number of workers.
func benchmarkGram[T any](b *testing.B, k kernel.Kernel[T], items []T) {
	for b.Loop() {
		must(kernel.NewGram(b.Context(), k, items, kernel.Settings{}))
	}
	reportPerValue(b, len(items)*(len(items)+1)/2)
}

func benchmarkRow[T any](b *testing.B, k kernel.Kernel[T], items, queries []T) {
	index := kernel.NewIndex(k, items)
	row := rowOf(index, queries[0])
	for i := 0; b.Loop(); i++ {
		index.Row(row, queries[i%len(queries)], 0)
	}
	reportPerValue(b, len(items))
}

func BenchmarkGram(b *testing.B) {
	pairs, trees := corpusPairs(b, "train")
	kernels := corpusKernels(b)
	for _, k := range kernels {
		b.Run(k.name, func(b *testing.B) { benchmarkGram(b, k.treeKernel, trees) })
	}
	b.Run("SMK", func(b *testing.B) {
		benchmarkGram(b, kernel.SMK(kernel.Normalize(kernels[0].treeKernel), kernel.SMKSettings{}), pairs)
	})
}

// BenchmarkSmallGram is for sets so small that indexing is much of the cost.
func BenchmarkSmallGram(b *testing.B) {
	pairs, _ := corpusPairs(b, "train")
	for _, k := range corpusKernels(b) {
		for _, n := range []int{100, 200, 400} {
			trees := make([]*tree.Tree, n)
			for i := range trees {
				trees[i] = pairs[i][0]
			}
			b.Run(fmt.Sprint(k.name, "/", n), func(b *testing.B) { benchmarkGram(b, k.treeKernel, trees) })
		}
	}
}

// BenchmarkRow compares test items with all the training items, as prediction does.
func BenchmarkRow(b *testing.B) {
	pairs, trees := corpusPairs(b, "train")
	queryPairs, queries := corpusPairs(b, "test")
	kernels := corpusKernels(b)
	for _, k := range kernels {
		b.Run(k.name, func(b *testing.B) { benchmarkRow(b, k.treeKernel, trees, queries) })
	}
	b.Run("SMK", func(b *testing.B) {
		benchmarkRow(b, kernel.SMK(kernel.Normalize(kernels[0].treeKernel), kernel.SMKSettings{}), pairs, queryPairs)
	})
}

// BenchmarkEval uses no index. Its trees are the first of the first 500 pairs.
func BenchmarkEval(b *testing.B) {
	pairs, _ := corpusPairs(b, "train")
	for _, k := range corpusKernels(b) {
		b.Run(k.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				k.Eval(pairs[i%500][0], pairs[(i+i/500)%500][0])
			}
		})
	}
}

func BenchmarkRBFRow(b *testing.B) {
	r := newRandom(1)
	items := repeat(20_000, func() []float64 { return randomVector(r, 32) })
	benchmarkRow(b, kernel.RBF(1.0/32), items, items)
}
