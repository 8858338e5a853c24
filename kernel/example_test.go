package kernel_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

func ExampleNewSTK() {
	k, err := kernel.NewSTK(kernel.STKSettings{Lambda: 1})
	if err != nil {
		log.Fatal(err)
	}
	dog, _ := tree.Parse("(NP (D a) (N dog))")
	cat, _ := tree.Parse("(NP (D a) (N cat))")
	// They share (D a), (NP D N) and (NP (D a) N).
	fmt.Println(k.Eval(dog, cat), k.Eval(dog, dog), kernel.Normalize(k).Eval(dog, cat))
	// Output: 3 6 0.5
}

func ExampleNewPTK() {
	k, err := kernel.NewPTK(kernel.PTKSettings{Lambda: 0.5, Mu: 1})
	if err != nil {
		log.Fatal(err)
	}
	short, _ := tree.Parse("(S a b)")
	long, _ := tree.Parse("(S a x b)")
	fmt.Println(k.Eval(short, long))
	// Output: 1.28125
}

func ExampleNewSPTK() {
	vectors, err := wordvec.New([]string{"dog", "cat"}, [][]float32{{1, 0}, {0.8, 0.6}})
	if err != nil {
		log.Fatal(err)
	}
	k, err := kernel.NewSPTK(kernel.SPTKSettings{Lambda: 1, Mu: 1, Vectors: vectors})
	if err != nil {
		log.Fatal(err)
	}
	dog, _ := tree.Parse("(N dog)")
	cat, _ := tree.Parse("(N cat)")
	fmt.Printf("%.2f\n", k.Eval(dog, cat)) // 0.8 for the leaves and 1.8 for the roots
	// Output: 2.60
}

func ExampleSMK() {
	k := kernel.SMK(kernel.Normalize(kernel.Linear()), kernel.SMKSettings{})
	x, y := []float64{1, 0}, []float64{0, 1}
	fmt.Printf("%.3f\n", k.Eval([2][]float64{x, y}, [2][]float64{y, x}))
	fmt.Printf("%.3f\n", k.Eval([2][]float64{x, y}, [2][]float64{x, x}))
	// Output:
	// 1.000
	// 0.007
}

func ExampleProject() {
	type question struct {
		syntax   *tree.Tree
		features []float64
	}
	ptk, err := kernel.NewPTK(kernel.PTKSettings{})
	if err != nil {
		log.Fatal(err)
	}
	k := kernel.Sum(
		kernel.Project(kernel.Normalize(ptk), func(q question) *tree.Tree { return q.syntax }),
		kernel.Project(kernel.Linear(), func(q question) []float64 { return q.features }),
	)
	syntax, _ := tree.Parse("(SBARQ (WP who) (VBD won))")
	fmt.Println(k.Eval(question{syntax, []float64{1, 2}}, question{syntax, []float64{3, 0}}))
	// Output: 4
}

func ExampleNewIndex() {
	index := kernel.NewIndex(kernel.Linear(), [][]float64{{1, 0}, {0, 1}, {1, 1}})
	row := make([]float64, index.Len())
	index.Row(row, []float64{2, 3}, 0)
	fmt.Println(row)
	// Output: [2 3 5]
}

func ExampleNewGram() {
	gram, err := kernel.NewGram(context.Background(), kernel.Linear(), [][]float64{{1, 0}, {1, 2}}, kernel.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gram.Row(0), gram.Row(1))
	// Output: [1 1] [1 5]
}

func ExamplePrecompute() {
	items := [][]float64{{1}, {2}, {3}, {4}}
	byNumber, err := kernel.Precompute(context.Background(), kernel.Linear(), items, kernel.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fold := kernel.NewIndex(byNumber, []int{0, 3})
	row := make([]float64, fold.Len())
	fold.Row(row, 2, 0) // item 2 against items 0 and 3
	fmt.Println(row)
	// Output: [3 12]
}
