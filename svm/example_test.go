package svm_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/sparse"
	"github.com/paraphrase/paraphrase/svm"
	"github.com/paraphrase/paraphrase/tree"
)

// A tree kernel learns to tell questions from statements. The model is then
// saved and loaded.
func Example() {
	var trees []*tree.Tree
	for _, s := range []string{
		"(S (VBZ is) (NP (PRP it)) (JJ late))",
		"(S (VBP are) (NP (PRP we)) (JJ lost))",
		"(S (NP (PRP it)) (VBZ is) (JJ cold))",
		"(S (NP (PRP we)) (VBP are) (JJ ready))",
		"(S (VBZ is) (NP (PRP she)) (JJ ready))",
	} {
		t, err := tree.Parse(s)
		if err != nil {
			log.Fatal(err)
		}
		trees = append(trees, t)
	}
	stk, err := kernel.NewSTK(kernel.STKSettings{})
	if err != nil {
		log.Fatal(err)
	}
	k := kernel.Normalize(stk)
	model, err := svm.Train(context.Background(), k, trees[:4], []bool{true, true, false, false}, svm.Settings{C: 100})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Report().Stop)

	var file bytes.Buffer
	if err := model.Save(&file, tree.Codec{}); err != nil {
		log.Fatal(err)
	}
	loaded, err := svm.LoadModel(&file, k, tree.Codec{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("question:", loaded.Score(trees[4]) > 0)
	// Output:
	// converged
	// question: true
}

// One Gram matrix serves every fold and every value of C. The final model is
// trained on item numbers too, and then turned into a model of the items.
func ExampleNewModel() {
	ctx := context.Background()
	rows, ys := denseData(200, 3)
	k := kernel.RBF(0.3)
	gram, err := kernel.Precompute(ctx, k, rows, kernel.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	numbers := make([]int, len(rows))
	for i := range numbers {
		numbers[i] = i
	}

	var best svm.Settings
	var bestAccuracy float64
	for _, s := range []svm.Settings{{C: 0.01}, {C: 1}, {C: 10000}} {
		v, err := learn.CrossValidate(ctx, svm.Learner(gram, s), numbers, ys, learn.FoldSettings{})
		if err != nil {
			log.Fatal(err)
		}
		if v.Accuracy.Mean > bestAccuracy {
			best, bestAccuracy = s, v.Accuracy.Mean
		}
	}

	numbered, err := svm.Train(ctx, gram, numbers, ys, best)
	if err != nil {
		log.Fatal(err)
	}
	model, err := svm.NewModel(k, learn.Subset(rows, numbered.Support()), numbered.Coefficients(), numbered.Bias())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.C, model.Score([]float64{1, 0, 0}) > 0)
	// Output: 1 true
}

func ExampleTrainLinear() {
	const refund, please, thanks = 0, 1, 17_000_000 // large indexes cost nothing
	rows := []sparse.Vector{
		sparse.FromMap(map[int32]float64{refund: 1, please: 1}),
		sparse.FromMap(map[int32]float64{thanks: 1, please: 1}),
	}
	model, err := svm.TrainLinear(context.Background(), rows, []bool{true, false}, svm.LinearSettings{})
	if err != nil {
		log.Fatal(err)
	}
	weights := model.Weights()
	fmt.Printf("%.1f %.1f\n", weights.At(refund), weights.At(thanks))
	// Output: 0.7 -0.7
}

func ExampleTrainOneAgainstAll() {
	temperatures := [][]float64{{-5}, {2}, {15}, {20}, {33}, {40}}
	labels := []string{"cold", "cold", "mild", "mild", "hot", "hot"}
	model, err := svm.TrainOneAgainstAll(context.Background(), kernel.RBF(0.01), temperatures, labels, svm.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Predict([]float64{18}))
	// Output: mild <nil>
}
