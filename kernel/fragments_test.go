package kernel_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/tree"
)

// The coefficients would come from svm.Model.
func ExampleFragmentWeights() {
	var support []*tree.Tree
	for _, s := range []string{"(Q (WP who) (V won))", "(Q (WP who) (V left))", "(Q (WRB when) (V won))"} {
		t, err := tree.Parse(s)
		if err != nil {
			log.Fatal(err)
		}
		support = append(support, t)
	}
	stk, err := kernel.NewSTK(kernel.STKSettings{Lambda: 0.25})
	if err != nil {
		log.Fatal(err)
	}
	weights, err := kernel.NewFragmentWeights(stk, support, []float64{1, 0.5, -1.2})
	if err != nil {
		log.Fatal(err)
	}
	fragments, err := weights.Top(context.Background(), kernel.FragmentSettings{Count: 3, Sign: +1})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range fragments {
		fmt.Printf("%+.3f %v\n", f.Weight, f.Tree)
	}
	// Output:
	// +0.750 (WP who)
	// +0.750 (Q WP V)
	// +0.375 (Q (WP who) V)
}

// A piece is one occurrence of a fragment, written out, with its share of φ.
type piece struct {
	text  string
	value float64
}

// stkPieces lists the occurrences rooted at x, by the definition.
func stkPieces(x *tree.Tree, lambda float64) []piece {
	if x.NumChildren() == 0 {
		return nil
	}
	pieces := []piece{{"(" + x.Label(), math.Sqrt(lambda)}}
	for i := range x.NumChildren() {
		var longer []piece
		for _, option := range append(stkPieces(x.Child(i), lambda), piece{x.Child(i).Label(), 1}) {
			for _, p := range pieces {
				longer = append(longer, piece{p.text + " " + option.text, p.value * option.value})
			}
		}
		pieces = longer
	}
	for i := range pieces {
		pieces[i].text += ")"
	}
	return pieces
}

func ptkPieces(x *tree.Tree, s kernel.PTKSettings) []piece {
	pieces := []piece{{x.Label(), math.Sqrt(s.Mu) * s.Lambda}}
	if x.NumChildren() == 0 {
		pieces[0].value *= math.Sqrt(cmp.Or(s.Terminal, 1))
	}
	var grow func(sofar piece, last, kept int)
	grow = func(sofar piece, last, kept int) {
		for i := last + 1; i < x.NumChildren() && (s.MaxLength == 0 || kept < s.MaxLength); i++ {
			gap := 1.0
			if kept > 0 {
				gap = math.Pow(s.Lambda, float64(i-last-1))
			}
			for _, child := range ptkPieces(x.Child(i), s) {
				longer := piece{sofar.text + " " + child.text, sofar.value * gap * child.value}
				pieces = append(pieces, piece{longer.text + ")", longer.value})
				grow(longer, i, kept+1)
			}
		}
	}
	grow(piece{"(" + x.Label(), math.Sqrt(s.Mu)}, -1, 0)
	return pieces
}

// featuresOf returns φ(t), by the text of each fragment.
func featuresOf(t *tree.Tree, pieces func(*tree.Tree) []piece, normalize bool) map[string]float64 {
	features := map[string]float64{}
	var visit func(node *tree.Tree)
	visit = func(node *tree.Tree) {
		for _, p := range pieces(node) {
			features[must(tree.Parse("(_ "+p.text+")")).Child(0).String()] += p.value
		}
		for i := range node.NumChildren() {
			visit(node.Child(i))
		}
	}
	visit(t)
	var squares float64
	for _, value := range features {
		squares += value * value
	}
	for text := range features {
		if normalize {
			features[text] /= math.Sqrt(squares)
		}
	}
	return features
}

// checkTop compares a search with the weights of all the fragments.
func checkTop(t *testing.T, got []kernel.Fragment, weights map[string]float64, s kernel.FragmentSettings) {
	t.Helper()
	const slack = 1e-9
	sizes := slices.DeleteFunc(slices.Collect(maps.Values(weights)), func(w float64) bool { return w*float64(s.Sign) < 0 })
	slices.SortFunc(sizes, func(a, b float64) int { return cmp.Compare(math.Abs(b), math.Abs(a)) })
	seen := map[string]bool{}
	for i, want := range sizes[:min(len(sizes), s.Count)] {
		if math.Abs(want) < slack {
			break
		}
		if i >= len(got) {
			t.Fatalf("only %d fragments; the next has the weight %v", len(got), want)
		}
		text := got[i].Tree.String()
		if seen[text] || math.Abs(got[i].Weight-weights[text]) > slack || math.Abs(math.Abs(got[i].Weight)-math.Abs(want)) > slack {
			t.Fatalf("fragment %d is %s with %v; it has %v, and that place should have %v", i, text, got[i].Weight, weights[text], want)
		}
		seen[text] = true
	}
}

func TestFragmentsMatchBruteForce(t *testing.T) {
	r := newRandom(9)
	for trial := range 240 {
		decay := func() float64 { return []float64{0.4, 0.9, 1}[r.IntN(3)] }
		grow := func() *tree.Tree { return randomTree(r, 1+r.IntN(9), []string{"a", "b", "c"}[:1+trial%3]) }
		var k treeKernel
		var pieces func(*tree.Tree) []piece
		if trial%2 == 0 {
			s := kernel.STKSettings{Lambda: decay(), Leaves: r.IntN(2) == 0}
			k, pieces = must(kernel.NewSTK(s)), func(x *tree.Tree) []piece {
				if s.Leaves && x.NumChildren() == 0 {
					return []piece{{x.Label(), math.Sqrt(s.Lambda)}}
				}
				return stkPieces(x, s.Lambda)
			}
		} else {
			s := kernel.PTKSettings{Lambda: decay(), Mu: decay(), MaxLength: r.IntN(3), Terminal: []float64{0, 0.3, 5}[r.IntN(3)]}
			if s.Terminal != 0 {
				anyLabels := grow
				grow = func() *tree.Tree { return withOwnLeaves(anyLabels()) }
			}
			k, pieces = must(kernel.NewPTK(s)), func(x *tree.Tree) []piece { return ptkPieces(x, s) }
		}
		normalize := r.IntN(2) == 0
		if normalize {
			k = kernel.Normalize(k)
		}

		support, coefficients, query := repeat(6, grow), randomVector(r, 6), grow()
		weights, contributions := map[string]float64{}, map[string]float64{}
		var score, sum float64
		for i, x := range support {
			score += coefficients[i] * k.Eval(x, query)
			for text, value := range featuresOf(x, pieces, normalize) {
				weights[text] += coefficients[i] * value
			}
		}
		for text, value := range featuresOf(query, pieces, normalize) {
			contributions[text] = weights[text] * value
			sum += contributions[text]
		}
		if math.Abs(sum-score) > 1e-9*max(1, math.Abs(score)) {
			t.Fatalf("trial %d: the enumerated fragments give the score %v, and the kernel %v", trial, sum, score)
		}
		model := must(kernel.NewFragmentWeights(k, support, coefficients))
		for _, s := range []kernel.FragmentSettings{{Count: 1}, {Count: 5, Sign: 1}, {Count: 5, Sign: -1}, {Count: 10_000}} {
			checkTop(t, must(model.Top(t.Context(), s)), weights, s)
			checkTop(t, must(model.Deciding(t.Context(), query, s)), contributions, s)
		}
	}
}

// withOwnLeaves gives the leaves labels that no internal node has.
func withOwnLeaves(t *tree.Tree) *tree.Tree {
	if t.NumChildren() == 0 {
		return tree.New(strings.ToUpper(t.Label()))
	}
	children := make([]*tree.Tree, t.NumChildren())
	for i := range children {
		children[i] = withOwnLeaves(t.Child(i))
	}
	return tree.New(t.Label(), children...)
}

func TestFragmentSearchFailsClearly(t *testing.T) {
	ptk := must(kernel.NewPTK(kernel.PTKSettings{}))
	trees := []*tree.Tree{parse("(S (a b) a)")}
	find := func(ctx context.Context, k treeKernel, s kernel.FragmentSettings, coefficients ...float64) error {
		model, err := kernel.NewFragmentWeights(k, trees, coefficients)
		if err == nil {
			_, err = model.Top(ctx, s)
		}
		return err
	}
	var none kernel.FragmentSettings
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for want, err := range map[string]error{
		"kernel is nil":    find(t.Context(), nil, none, 1),
		"2 coefficients":   find(t.Context(), ptk, none, 1, 2),
		"not finite":       find(t.Context(), ptk, none, math.NaN()),
		"MaxCandidates":    find(t.Context(), ptk, kernel.FragmentSettings{MaxCandidates: 3}, 1),
		`label "a"`:        find(t.Context(), must(kernel.NewPTK(kernel.PTKSettings{Terminal: 2})), none, 1),
		"context canceled": find(ended, ptk, none, 1),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for _, k := range []treeKernel{must(kernel.NewSPTK(kernel.SPTKSettings{})), must(kernel.NewSubtree(kernel.STKSettings{})), kernel.Sum(ptk)} {
		if err := find(t.Context(), k, none, 1); !errors.Is(err, kernel.ErrNoFragments) {
			t.Errorf("got %v", err)
		}
	}
}
