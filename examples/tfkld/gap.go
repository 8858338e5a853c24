package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/tfkld"
)

// matlabSmoothing is the additive smoothing in the authors' Matlab code.
const matlabSmoothing = 0.05

// printGap tries the smoothing of the authors' code, and then measures what
// test labels in the weights would do.
func (e *experiment) printGap(ctx context.Context, out io.Writer) error {
	for _, part := range []struct {
		title   string
		systems []system
	}{
		{"Additive smoothing, as in the authors' code; otherwise as Table 3.", []system{
			{additive: matlabSmoothing},
			{additive: matlabSmoothing, weighting: tfkld.ReverseKLD},
			{additive: 1.05, weighting: tfkld.ReverseKLD},
		}},
		{"Diagnostic, not results: weights from training and test labels.", []system{
			{additive: matlabSmoothing, leaky: true},
			{additive: matlabSmoothing, weighting: tfkld.ReverseKLD, leaky: true},
		}},
	} {
		t := newTable(out, part.title, []int{39, 19, 19}, "System", "Latent", "With fine-grained")
		for _, system := range part.systems {
			s, err := e.sweep(ctx, system)
			if err != nil {
				return err
			}
			t.row(system.String(), chosen(s.latent).String(), chosen(s.fine).String())
		}
	}
	return e.printExampleWords(ctx, out)
}

func (e *experiment) printExampleWords(ctx context.Context, out io.Writer) error {
	train, err := e.wordWeights(ctx, e.train)
	if err != nil {
		return err
	}
	all, err := e.wordWeights(ctx, slices.Concat(e.train, e.test))
	if err != nil {
		return err
	}
	describe := func(w *tfkld.Weights, word string) string {
		f, ok := w.Lookup(word)
		if !ok {
			return "absent"
		}
		return fmt.Sprintf("%.3f, %.3f, %.2g", f.P, f.Q, f.Weight)
	}
	t := newTable(out, "The paper's two example words: p, q and KL(p||q).", []int{4, 19, 21, 21},
		"Word", "Paper", "Training pairs", "Training and test")
	t.row("not", "0.66, 0.31, 0.25", describe(train, "not"), describe(all, "not"))
	t.row("then", "0.33, 0.32, 0.00039", describe(train, "then"), describe(all, "then"))
	return nil
}

// wordWeights weighs word forms with next to no smoothing.
func (e *experiment) wordWeights(ctx context.Context, part []int) (*tfkld.Weights, error) {
	return tfkld.FitWeights(ctx, learn.Subset(e.pairs, part), learn.Subset(e.labels, part), tfkld.WeightSettings{
		Features: tfkld.Feat1, Words: tfkld.Forms, Smoothing: tfkld.Additive, Strength: new(matlabSmoothing),
	})
}
