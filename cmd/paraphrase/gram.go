package main

import (
	"fmt"
	"io"
	"math"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/tree"
)

var gramCommand = command{
	name: "gram", arguments: "[TREES]", most: 1,
	summary: "compute the tree-kernel matrix of a file of trees",
	details: `
Gram prints the kernel value of every two trees of a file that has a tree in
Penn brackets on each line. A class may stand before each tree; -format libsvm
prints it, for svm-train -t 4. The kernels are the subtree kernel (st), the
subset tree kernel (stk), and the partial tree kernel plain (ptk) and smoothed
(sptk).

  paraphrase gram -kernel stk -lambda 1 trees.txt
  paraphrase gram -kernel sptk -normalize -format npy -o gram.npy trees.txt`,
	define: func(s *session, f *flags) func([]string) error {
		var g gramOptions
		f.choice(&g.kernel, "kernel", "ptk", []string{"st", "stk", "ptk", "sptk"}, "the `NAME` of the kernel")
		f.number(&g.lambda, "lambda", "0.4", aboveZeroTo1, "the decay `X` for each production (st, stk) or skipped child (ptk, sptk)")
		f.number(&g.mu, "mu", "0.4", aboveZeroTo1, "ptk, sptk: the decay `X` for each node")
		f.number(&g.terminal, "terminal", "1", aboveZero, "ptk, sptk: the factor `X` on matches of leaves")
		f.integer(&g.maxLength, "maxlen", "", 0, "ptk, sptk: keep at most `N` children of a node in a fragment (default no limit)")
		f.number(&g.threshold, "threshold", "0.01", zeroToOne, "sptk: count word similarities below `X` as 0")
		f.choice(&g.lexical, "lexical", "leafpos", []string{"leaf", "leafpos", "tagged"}, "sptk: the `RULE` for which nodes are words")
		f.BoolVar(&g.leaves, "leaves", false, "st, stk: also count matching leaves")
		f.BoolVar(&g.normalize, "normalize", false, "divide K(a,b) by sqrt(K(a,a) K(b,b))")
		f.choice(&g.format, "format", "text", []string{"text", "libsvm", "npy"}, "the `NAME` of the format")
		f.StringVar(&g.output, "o", "", "write the matrix to `FILE`, not to standard output")
		s.vectorFlags(f, "sptk: use the word vectors in `FILE`, not the embedded ones")
		f.place(ownSection, "vectors", "vector-words")
		f.integer(&s.reading.Trees.MaxNodes, "max-nodes", "10000", 1, "refuse a tree of more than `N` nodes")
		f.integer(&s.reading.Trees.MaxDepth, "max-depth", "1000", 1, "refuse a tree of more than `N` levels")
		f.size(&g.cacheBytes, "cache-bytes", "1G", "refuse a matrix larger than `SIZE`, at 8 bytes a value")
		f.place(limitSection, "max-nodes", "max-depth", "cache-bytes")
		s.fileFlags(f)
		return func(args []string) error { return s.gram(fileArgument(args), g) }
	},
}

type gramOptions struct {
	kernel, lexical, format, output string
	lambda, mu, terminal, threshold float64
	maxLength, cacheBytes           int
	leaves, normalize               bool
}

func (s *session) gram(file string, g gramOptions) error {
	if g.output == "-" {
		g.output = ""
	}
	if g.format == "npy" && g.output == "" && s.terminal {
		return usageError("-format npy is binary; give -o FILE, or redirect the output")
	}
	if err := s.checkOutput("-o", g.output, file); err != nil {
		return err
	}
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()
	examples, err := collect(numbered(in, "trees", corpus.ScanTrees(in, in.settings(corpus.IgnoreLabels))))
	if err != nil {
		return err
	}
	format, err := in.matrixFormat(g.format, examples)
	if err != nil {
		return err
	}
	matrix, err := in.computeGram(g, examples)
	if err != nil {
		return err
	}
	if g.output == "" {
		return s.writeMatrix(matrix, format, s.write)
	}
	return s.writeFile(g.output, func(w io.Writer) error {
		return s.writeMatrix(matrix, format, func(part []byte) error {
			_, err := w.Write(part)
			return err
		})
	})
}

func (in *input) computeGram(g gramOptions, examples []corpus.TreeExample) (*kernel.Gram, error) {
	k, err := in.treeKernel(g)
	if err != nil {
		return nil, err
	}
	if g.normalize {
		k = kernel.Normalize(k)
	}
	trees := make([]*tree.Tree, len(examples))
	for i, e := range examples {
		trees[i] = e.Tree
	}
	if n := len(trees); n > g.cacheBytes/8/n {
		return nil, in.wrap(fmt.Errorf("the matrix of %d trees takes %d MiB; raise -cache-bytes", n, (8*int64(n)*int64(n))>>20+1))
	}
	matrix, err := kernel.NewGram(in.ctx, k, trees, kernel.Settings{Workers: in.workers, CacheBytes: int64(g.cacheBytes), Progress: in.progress.of("kernel matrix")})
	for i := 0; err != nil && in.ctx.Err() == nil && i < len(trees); i++ {
		if self := k.Eval(trees[i], trees[i]); math.IsNaN(self) || math.IsInf(self, 0) {
			return nil, in.wrap(fmt.Errorf("line %d: the tree's kernel value overflows; lower -lambda, -mu or -terminal", examples[i].Line))
		}
	}
	return matrix, err
}

func (s *session) treeKernel(g gramOptions) (kernel.Kernel[*tree.Tree], error) {
	notPartial := []string{"mu", "terminal", "maxlen", "threshold", "lexical", "vectors"}
	unused := map[string][]string{"st": notPartial, "stk": notPartial, "ptk": {"leaves", "threshold", "lexical", "vectors"}, "sptk": {"leaves"}}
	for _, name := range unused[g.kernel] {
		if s.flags.isSet(name) {
			s.note("-%s has no effect on -kernel %s", name, g.kernel)
		}
	}
	switch g.kernel {
	case "st":
		return kernel.NewSubtree(kernel.STKSettings{Lambda: g.lambda, Leaves: g.leaves})
	case "stk":
		return kernel.NewSTK(kernel.STKSettings{Lambda: g.lambda, Leaves: g.leaves})
	case "ptk":
		return kernel.NewPTK(kernel.PTKSettings{Lambda: g.lambda, Mu: g.mu, Terminal: g.terminal, MaxLength: g.maxLength})
	}
	vectors, err := s.vectors()
	if vectors == nil && err == nil {
		vectors, err = embedded.English()
	}
	if err != nil {
		return nil, err
	}
	return kernel.NewSPTK(kernel.SPTKSettings{
		Lambda: g.lambda, Mu: g.mu, Terminal: g.terminal, MaxLength: g.maxLength, Threshold: &g.threshold, Vectors: vectors,
		Lexical: map[string]kernel.Lexical{"leaf": kernel.Leaf, "leafpos": kernel.LeafPOS, "tagged": kernel.Tagged}[g.lexical],
	})
}
