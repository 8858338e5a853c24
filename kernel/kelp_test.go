package kernel_test

import (
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// The expected values are KeLP 2.2.4's: its lexical similarity for words, and
// each of its compositional similarities for the compositional nodes.
func TestKindsAndWordSpacesWorkAsInKeLP(t *testing.T) {
	a := parse("(COMP##root<*::*,bark::v> (COMP##nsubj<bark::v,dog::n> (COMP##amod<dog::n,old::j> (POS##JJ LEX##old::j)) (POS##NN LEX##dog::n)) (POS##VB LEX##bark::v))")
	b := parse("(COMP##root<*::*,howl::v> (POS##VB LEX##howl::v) (COMP##obj<howl::v,bark::n> (COMP##amod<bark::n,zzz::j> (POS##JJ LEX##zzz::j)) (POS##NN LEX##bark::n)))")
	space := must(wordvec.New(
		[]string{"bark::v", "bark::n", "howl::v", "dog::n", "old::j"},
		[][]float32{{1, 0.2, 0.1}, {0.1, 0.9, 0.5}, {0.8, 0.5, -0.1}, {0.4, 0.7, 0.1}, {0.3, 0.1, 0.9}},
	))
	for composition, want := range map[kernel.Composition]float64{
		kernel.NoComposition: 0.35079917, kernel.Additive: 0.6881487, kernel.Multiplicative: 0.57632023, kernel.Dilation: 0.69731987,
	} {
		k := must(kernel.NewSPTK(kernel.SPTKSettings{Lexical: kernel.Tagged, Vectors: space, Composition: composition}))
		expect(t, k, a, b, want, 3e-6)
		checkContract(t, "compositional SPTK", k, []*tree.Tree{a, b, a.Child(0), b.Child(1), parse("(COMP##broken<x a::n)")}, indefinite)
	}
}

func TestWordsFindTheirVectors(t *testing.T) {
	rows := [][]float32{{1, 0}, {0.8, 0.6}}
	plain, classed := must(wordvec.New([]string{"dog", "cat"}, rows)), must(wordvec.New([]string{"dog::n", "cat::n"}, rows))
	for _, c := range []struct {
		a, b     string
		settings kernel.SPTKSettings
		found    int
	}{
		{"(N LEX##dog::n)", "(N cat::n)", kernel.SPTKSettings{Lexical: kernel.Tagged, Vectors: plain}, 2},
		{"(N LEX##dog::REL-n)", "(N LEX##cat::REL-n)", kernel.SPTKSettings{Lexical: kernel.Tagged, Vectors: classed}, 2},
		{"(N dog)", "(N cat)", kernel.SPTKSettings{Vectors: classed}, 2},
		{"(N Dog)", "(N CAT)", kernel.SPTKSettings{Vectors: plain, FoldCase: true}, 2},
		{"(N Dog)", "(N cat)", kernel.SPTKSettings{Vectors: plain}, 1},
	} {
		// The leaves give their cosine, and the roots one more than that.
		want := map[int]float64{1: 1, 2: 2.6}[c.found]
		c.settings.Lambda, c.settings.Mu = 1, 1
		expect(t, must(kernel.NewSPTK(c.settings)), parse(c.a), parse(c.b), want, 1e-6)
		words, found, err := c.settings.Coverage([]*tree.Tree{parse(c.a), nil, parse(c.b)})
		if words != 2 || found != c.found || err != nil {
			t.Errorf("%s and %s: %d of %d words have vectors, error %v", c.a, c.b, found, words, err)
		}
	}
}
