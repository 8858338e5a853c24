package paraphrase_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
)

// Two texts can be about the same thing and still mean different things.
func ExampleDetector_Compare() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	r, err := d.Compare("The refund was approved.", "The refund wasn't approved.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("paraphrase %t, probability %.1f, similarity %.1f\n", r.Paraphrase, r.Probability, r.Similarity)
	// Output: paraphrase false, probability 0.0, similarity 1.0
}

func ExampleDetector_CompareAll() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	pairs := []paraphrase.Pair{
		{A: "The parcel weighs 1.5 kg.", B: "The package weighs 1500 grams."},
		{A: "Flights from London to Paris", B: "Flights from Paris to London"},
	}
	results, err := d.CompareAll(context.Background(), pairs, paraphrase.BatchSettings{})
	if err != nil {
		log.Fatal(err)
	}
	for i, r := range results {
		fmt.Println(r.Paraphrase, pairs[i].B)
	}
	// Output:
	// true The package weighs 1500 grams.
	// false Flights from Paris to London
}

func ExampleDetector_WithStrict() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	r, err := d.WithStrict(true).Compare("How do I log in?", "How do I log out?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Paraphrase, r.Probability, r.Conflict)
	// Output: false 0 particle
}
