package stack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/svm"
)

// Every item has a hint, which is often wrong. Some also have a reliable clue.
// The stack learns to let the clue overrule the hint.
func Example() {
	xs, ys := draw(1, 300)
	linear := svm.LinearLearner[[]float64](svm.LinearSettings{})
	bases := []learn.Learner[item]{
		learn.Map(linear, func(x item) []float64 { return []float64{x.hint} }),
		learn.MapPartial(linear, func(x item) ([]float64, bool) { return []float64{x.clue}, x.clue != 0 }),
	}
	m, err := stack.Train(context.Background(), bases, xs, ys, stack.Settings{Folds: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("hint alone:", m.Score(item{hint: 1}) > 0)
	fmt.Println("against the clue:", m.Score(item{hint: 1, clue: -1}) > 0)
	// Output:
	// hint alone: true
	// against the clue: false
}
