package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
	"github.com/paraphrase/paraphrase/tree"
)

// A design is what SMK is computed from.
type design struct {
	sentences []text.Pair
	trees     [][2]*tree.Tree
	sptk      kernel.SPTKSettings
}

// A variant changes one thing in the paper's design.
type variant struct {
	name   string
	change func(*design) error
}

func (e *experiment) variants(ctx context.Context) []variant {
	setting := func(change func(*kernel.SPTKSettings)) func(*design) error {
		return func(d *design) error { change(&d.sptk); return nil }
	}
	threshold := func(least float64) func(*design) error {
		return setting(func(s *kernel.SPTKSettings) { s.Threshold = &least })
	}
	encoded := func(key wordKey) func(*design) error {
		return func(d *design) error { return d.useEncoder(ctx, e.encoder, key) }
	}
	return []variant{
		{"as in the paper", func(*design) error { return nil }},
		{"no word vectors", setting(func(s *kernel.SPTKSettings) { s.Vectors = nil })},
		{"words of any class match", setting(func(s *kernel.SPTKSettings) { s.Lexical = kernel.Leaf })},
		{"vectors by lemma and class", (*design).useFormsOfLemmas},
		{"encoder's vectors by lemma and class", encoded(byLemmaAndClass)},
		{"encoder's vectors in context", encoded(byOccurrence)},
		{"threshold 0.3", threshold(0.3)},
		{"threshold 0.6", threshold(0.6)},
		{"no chunks", rebuilt(withoutChunks)},
		{"tags of two letters", rebuilt(withShortTags)},
		{"no REL marks", rebuilt(unmarked)},
		{"REL on function words too", rebuilt(allMarked)},
		{"lambda 0.2", setting(func(s *kernel.SPTKSettings) { s.Lambda = 0.2 })},
		{"lambda 0.7", setting(func(s *kernel.SPTKSettings) { s.Lambda = 0.7 })},
		{"mu 0.2", setting(func(s *kernel.SPTKSettings) { s.Mu = 0.2 })},
		{"mu 0.7", setting(func(s *kernel.SPTKSettings) { s.Mu = 0.7 })},
		{"lambda 1", setting(func(s *kernel.SPTKSettings) { s.Lambda = 1 })},
		{"lambda 0.7, mu 0.7", setting(func(s *kernel.SPTKSettings) { s.Lambda, s.Mu = 0.7, 0.7 })},
		{"lambda 1, mu 0.2", setting(func(s *kernel.SPTKSettings) { s.Lambda, s.Mu = 1, 0.2 })},
		{"lambda 0.7, any class", setting(func(s *kernel.SPTKSettings) { s.Lambda, s.Lexical = 0.7, kernel.Leaf })},
	}
}

// costs are the values of the SVM's C that are tried. The paper's is taken to be 1.
var costs = []float64{1, 2}

// kernelTable cross-validates variants of SMK on the training pairs. It reads no test pair.
func (e *experiment) kernelTable(ctx context.Context, w io.Writer) error {
	group, _ := feature.Lookup("lk")
	pairs, err := e.train.prepare(ctx, paraphrase.Input{}, []feature.Group{group})
	if err != nil {
		return err
	}
	vectors, err := embedded.English()
	if err != nil {
		return err
	}
	folds := part.Folds(pairs, e.train.labels, part.Settings{})
	lk := kernel.Project(kernel.Linear(), func(i int) []float64 { return pairs[i].Features() })

	fmt.Fprintln(w, "Accuracy (AUC) in five folds of the training pairs")
	fmt.Fprintf(w, "SMK\tC = %v\tC = %v\twith LK, C = 1\n", costs[0], costs[1])
	for _, v := range e.variants(ctx) {
		d := design{sptk: kernel.SPTKSettings{Vectors: vectors}}
		for _, p := range pairs {
			d.sentences, d.trees = append(d.sentences, p.Sentences()), append(d.trees, p.Trees())
		}
		if err := v.change(&d); err != nil {
			return fmt.Errorf("%s: %w", v.name, err)
		}
		row, err := e.kernelRow(ctx, d, lk, folds)
		if err != nil {
			return fmt.Errorf("%s: %w", v.name, err)
		}
		fmt.Fprintf(w, "%s\t%s\n", v.name, row)
	}

	alone, err := e.validateKernel(ctx, lk, 1, folds)
	fmt.Fprintf(w, "none\t\t\t%s\n", alone)
	return err
}

func (e *experiment) kernelRow(ctx context.Context, d design, lk kernel.Kernel[int], folds learn.FoldSettings) (string, error) {
	sptk, err := kernel.NewSPTK(d.sptk)
	if err != nil {
		return "", err
	}
	smk, err := kernel.Precompute(ctx, kernel.SMK(kernel.Normalize(sptk), kernel.SMKSettings{}), d.trees, kernel.Settings{})
	if err != nil {
		return "", err
	}

	cells := make([]string, len(costs)+1)
	for i, c := range costs {
		if cells[i], err = e.validateKernel(ctx, smk, c, folds); err != nil {
			return "", err
		}
	}
	cells[len(costs)], err = e.validateKernel(ctx, kernel.Sum(smk, lk), 1, folds)
	return strings.Join(cells, "\t"), err
}

func (e *experiment) validateKernel(ctx context.Context, k kernel.Kernel[int], c float64, folds learn.FoldSettings) (string, error) {
	numbers := make([]int, len(e.train.labels))
	for i := range numbers {
		numbers[i] = i
	}
	v, err := learn.CrossValidate(ctx, svm.Learner(k, svm.Settings{C: c}), numbers, e.train.labels, folds)
	return fmt.Sprintf("%.1f (%.3f)", 100*v.Accuracy.Mean, v.AUC.Mean), err
}
