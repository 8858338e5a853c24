package main

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/treesvm"
)

var gramCommand = command{
	name: "gram", arguments: "[TREES]", most: 1,
	summary: "compute the kernel matrix of a file of trees",
	details: `
Gram prints the kernel value of every two trees of a file of trees in Penn
brackets, or of every two examples of any file that fit reads. A class may stand
before each tree; -format libsvm prints it, for svm-train -t 4. The tree kernels
are the subtree kernel (st), the subset tree kernel (stk), and the partial tree
kernel plain (ptk) and smoothed (sptk).

  paraphrase gram -kernel stk -lambda 1 trees.txt
  paraphrase gram -kernel sptk -normalize -format npy -o gram.npy trees.txt`,
	define: func(s *session, f *flags) func([]string) error {
		var g gramOptions
		g.kernel.declare(s, f)
		g.examples.declareAll(s, f)
		f.choice(&g.format, "format", "text", []string{"text", "libsvm", "npy"}, "the `NAME` of the format")
		f.StringVar(&g.output, "o", "", "write the matrix to `FILE`, not to standard output")
		f.size(&g.kernel.cacheBytes, "cache-bytes", "1G", "refuse a matrix larger than `SIZE`, at 8 bytes a value")
		f.place(limitSection, "cache-bytes")
		return func(args []string) error { return s.gram(fileArgument(args), g) }
	},
}

type gramOptions struct {
	kernel         kernelOptions
	examples       exampleOptions
	format, output string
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

	matrix, classes, err := in.computeGram(g)
	if err != nil {
		return err
	}
	format, err := in.matrixFormat(g.format, classes)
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

// A rowClass is the label of a row of the matrix, which may be empty.
type rowClass struct {
	class string
	line  int
}

func (in *input) computeGram(g gramOptions) (matrix *kernel.Gram, classes []rowClass, err error) {
	err = g.examples.withExamples(in, corpus.OptionalLabels, func(first corpus.Example, all iter.Seq2[corpus.Example, error]) error {
		if g.examples.format == "" && hasOnlyText(first) {
			return in.wrap(fmt.Errorf("line %d: a tree starts with '('; to parse raw text, give -input text", first.Line))
		}
		settings, err := g.kernel.settings(in)
		if err != nil {
			return err
		}
		if skip := settings.Skip; skip != nil {
			settings.Skip = func(bad *corpus.RowError) {
				classes = slices.DeleteFunc(classes, func(c rowClass) bool { return c.line == bad.Line })
				skip(bad)
			}
		}
		matrix, err = treesvm.Gram(in.ctx, func(yield func(corpus.Example, error) bool) {
			all(func(e corpus.Example, err error) bool {
				classes = append(classes, rowClass{labelOf(e), e.Line})
				return yield(e, err)
			})
		}, settings)
		return explainFailure(in.name, err)
	})
	return matrix, classes, err
}

// hasOnlyText reports whether an example, or its left side, is no more than text.
func hasOnlyText(e corpus.Example) bool {
	if e.Left != nil {
		return hasOnlyText(*e.Left)
	}
	return len(e.Trees)+len(e.Vectors)+len(e.Sparse)+len(e.Dense) == 0
}

// labelOf returns an example's classes, or else its only target.
func labelOf(e corpus.Example) string {
	labels := slices.Clone(e.Classes)
	for name, x := range e.Targets {
		if len(e.Classes) == 0 && name != "qid" {
			labels = append(labels, fmt.Sprint(x))
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, " ")
}
