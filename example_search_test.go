package paraphrase_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
)

// exampleFAQ returns an index with two wordings of each of two questions.
func exampleFAQ() *paraphrase.Index {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	index := d.NewIndex()
	err = index.AddAll(context.Background(), []paraphrase.Entry{
		{ID: "1", Group: "password", Text: "How do I reset my password?"},
		{ID: "2", Group: "password", Text: "I cannot log in."},
		{ID: "3", Group: "refund", Text: "How do I get a refund?"},
		{ID: "4", Group: "refund", Text: "I want my money back."},
	}, paraphrase.BatchSettings{})
	if err != nil {
		log.Fatal(err)
	}
	return index
}

func ExampleIndex_Find() {
	index := exampleFAQ()
	for _, query := range []string{"Forgot my login password", "Who painted the chapel?"} {
		hits, err := index.Find(context.Background(), query, paraphrase.SearchSettings{Groups: true, K: 1, MinScore: 0.4})
		switch {
		case err != nil:
			log.Fatal(err)
		case len(hits) == 0:
			fmt.Println("none of these")
		default:
			fmt.Println(hits[0].Group)
		}
	}
	// Output:
	// password
	// none of these
}

func ExampleIndex_Measure() {
	metrics, err := exampleFAQ().Measure(context.Background(), []paraphrase.LabeledQuery{
		{Text: "Forgot my login password", Answer: "password"},
		{Text: "Please refund this order.", Answer: "refund"},
		{Text: "Who painted the chapel?"},
	}, paraphrase.SearchSettings{Groups: true}, paraphrase.BatchSettings{})
	if err != nil {
		log.Fatal(err)
	}
	best, _ := metrics.Choose(0) // Its MinScore is the one to search with.
	fmt.Println(metrics.Top1, best.Accuracy, best.Refused)
	// Output: 1 1 1
}

func ExampleDetector_Dedupe() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	tickets := []string{"I cannot log in.", "Send 5 boxes.", "I can't log in!", "Send 50 boxes."}
	decisions, err := d.Dedupe(context.Background(), tickets, paraphrase.DedupeSettings{})
	if err != nil {
		log.Fatal(err)
	}
	for i, decision := range decisions {
		if !decision.Keep {
			fmt.Printf("%q repeats %q\n", tickets[i], tickets[decision.DuplicateOf])
		}
	}
	// Output: "I can't log in!" repeats "I cannot log in."
}
