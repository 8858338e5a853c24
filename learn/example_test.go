package learn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/learn"
)

// Two models are measured on the same folds, and the difference is tested.
func ExampleCrossValidate() {
	ctx := context.Background()
	rows, ys := logisticData(500, 2)
	both := learn.LogisticSettings{}
	second := learn.Map(both, func(row []float64) []float64 { return row[1:] })

	var accuracies [][]float64
	for _, l := range []learn.Learner[[]float64]{both, second} {
		v, err := learn.CrossValidate(ctx, l, rows, ys, learn.FoldSettings{Folds: 5})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.2f ± %.2f\n", v.Accuracy.Mean, v.Accuracy.Deviation)
		accuracies = append(accuracies, v.Accuracy.Values)
	}
	test, err := learn.PairedTTest(accuracies[0], accuracies[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("significant:", test.P < 0.05)
	// Output:
	// 0.80 ± 0.04
	// 0.65 ± 0.03
	// significant: true
}

// Held-out scores become probabilities, and a threshold is chosen on those.
func ExampleFitPlatt() {
	scores := []float64{-2.1, -1.2, -0.4, -0.1, 0.3, 0.6, 1.4, 2.2}
	ys := []bool{false, false, true, false, true, true, true, true}
	platt, err := learn.FitPlatt(scores, ys)
	if err != nil {
		log.Fatal(err)
	}
	probabilities := make([]float64, len(scores))
	for i, s := range scores {
		probabilities[i] = platt.Probability(s)
	}
	point, err := learn.ThresholdForPrecision(probabilities, ys, 0.95)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("accept from %.2f, with recall %.2f\n", point.Threshold, point.Recall)
	// Output: accept from 0.64, with recall 0.80
}

func ExampleEvaluate() {
	m, err := learn.Evaluate([]float64{0.9, 0.8, 0.6, 0.2}, []bool{true, true, false, false}, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Accuracy, m.F1, m.AUC)
	// Output: 0.75 0.8 1
}
