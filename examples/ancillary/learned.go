package main

import (
	"context"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
)

// learnedFragments prints the tree fragments that weigh most in the ancillary text
// classifier, which the paper does not. The classifier is that of PTK in Table 3,
// since SPTK matches fragments by degree and so has no list of them.
func (e *experiment) learnedFragments(ctx context.Context, w io.Writer) error {
	const shown = 8
	ptk, err := kernel.NewPTK(kernel.PTKSettings{})
	if err != nil {
		return err
	}
	k := kernel.Normalize(ptk)
	classifier, err := atf.Train(ctx, k, learn.Subset(e.pairs, e.train), learn.Subset(e.labels, e.train), atf.TrainSettings{})
	if err != nil {
		return err
	}
	weights, err := kernel.NewFragmentWeights(k, classifier.Model().Support(), classifier.Model().Coefficients())
	if err != nil {
		return err
	}

	fmt.Fprintln(w, "What the ancillary text classifier learns with PTK\nspeaks for\tweight\ttree fragment")
	for _, side := range []struct {
		name string
		sign int
	}{{"ancillary", +1}, {"important", -1}} {
		fragments, err := weights.Top(ctx, kernel.FragmentSettings{Count: shown, Sign: side.sign})
		if err != nil {
			return err
		}
		for _, f := range fragments {
			fmt.Fprintf(w, "%s\t%+.2f\t%v\n", side.name, f.Weight, f.Tree)
		}
	}
	return nil
}
