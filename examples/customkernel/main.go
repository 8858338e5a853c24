// Customkernel writes a kernel of its own, checks it, adds it to a tree kernel,
// and trains a support vector machine that tells questions about people from
// questions about places. It needs no data.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/kernel/kerneltest"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
)

// A question is the item that the machine classifies. Any type will do.
type question struct {
	words  []string
	syntax *tree.Tree
}

// sharedOpening is the new kernel: one method is all that it takes. It scores
// the words that two questions open with, each worth decay times the one before.
type sharedOpening struct{ decay float64 }

func (k sharedOpening) Eval(a, b []string) float64 {
	var sum float64
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		sum += math.Pow(k.decay, float64(i))
	}
	return sum
}

var (
	aboutPeople = []string{
		"(Q (WP who) (VP (VBD wrote) (NP (DT the) (NN letter))))",
		"(Q (WP who) (VP (VBZ runs) (NP (DT this) (NN shop))))",
		"(Q (WHNP (WDT which) (NN painter)) (VP (VBD won) (NP (DT the) (NN prize))))",
	}
	aboutPlaces = []string{
		"(Q (WRB where) (VBZ is) (NP (DT the) (NN station)))",
		"(Q (WRB where) (VBD did) (NP (PRP they)) (VP (VB meet)))",
		"(Q (WHNP (WDT which) (NN city)) (VP (VBZ has) (NP (DT a) (NN harbour))))",
	}
	unseen = []string{
		"(Q (WP who) (VP (VBD built) (NP (DT the) (NN station))))",
		"(Q (WRB where) (VBZ is) (NP (DT the) (NN letter)))",
		"(Q (WHNP (WDT which) (NN city)) (VP (VBD won) (NP (DT the) (NN prize))))",
	}
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	ptk, err := kernel.NewPTK(kernel.PTKSettings{})
	if err != nil {
		return err
	}
	// The tree kernel keeps its fast index inside the sum.
	k := kernel.Sum(
		kernel.Project(kernel.Normalize(ptk), func(q question) *tree.Tree { return q.syntax }),
		kernel.Project(kernel.Normalize(sharedOpening{decay: 0.8}), func(q question) []string { return q.words }),
	)

	training, err := parseQuestions(slices.Concat(aboutPeople, aboutPlaces))
	if err != nil {
		return err
	}
	isPerson := make([]bool, len(training))
	for i := range aboutPeople {
		isPerson[i] = true
	}
	if err := kerneltest.Check(k, training, kerneltest.Settings{}); err != nil {
		return err
	}
	model, err := svm.Train(ctx, k, training, isPerson, svm.Settings{C: 10})
	if err != nil {
		return err
	}

	questions, err := parseQuestions(unseen)
	if err != nil {
		return err
	}
	for _, q := range questions {
		score, answer := model.Score(q), "place"
		if score > 0 {
			answer = "person"
		}
		fmt.Fprintf(out, "%-6s %+.2f  %s?\n", answer, score, strings.Join(q.words, " "))
	}
	return nil
}

func parseQuestions(brackets []string) ([]question, error) {
	questions := make([]question, len(brackets))
	for i, text := range brackets {
		syntax, err := tree.Parse(text)
		if err != nil {
			return nil, err
		}
		questions[i] = question{leaves(syntax), syntax}
	}
	return questions, nil
}

func leaves(t *tree.Tree) []string {
	if t.NumChildren() == 0 {
		return []string{t.Label()}
	}
	var words []string
	for i := range t.NumChildren() {
		words = append(words, leaves(t.Child(i))...)
	}
	return words
}
