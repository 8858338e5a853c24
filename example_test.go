package paraphrase_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
)

func Example() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	for _, other := range []string{"He purchased an automobile.", "He did not buy a car."} {
		r, err := d.Compare("He bought a car.", other)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Paraphrase, other)
	}
	// Output:
	// true He purchased an automobile.
	// false He did not buy a car.
}

func ExampleDetector_Explain() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	e, err := d.Explain("Send five boxes.", "Send 50 boxes.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("paraphrase:", e.Paraphrase)
	fmt.Println(e.Reasons[0].Text)
	for _, link := range e.Links {
		fmt.Printf("%s: %s, %s\n", link.Match, link.A.Text, link.B.Text)
	}
	for _, conflict := range e.Conflicts {
		fmt.Printf("conflict of %s: %s, %s\n", conflict.Kind, conflict.A[0].Text, conflict.B[0].Text)
	}
	// Output:
	// paraphrase: false
	// The numbers differ: five and 50.
	// same: Send, Send
	// same: boxes, boxes
	// conflict of number: five, 50
}

func ExampleDetector_Analyze() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	texts := make([]*paraphrase.Text, 3)
	for i, input := range []string{"The shop opens at nine.", "The store opens at 9.", "The shop is for sale."} {
		if texts[i], err = d.Analyze(input); err != nil {
			log.Fatal(err)
		}
	}
	for _, other := range texts[1:] {
		r, err := d.CompareTexts(texts[0], other)
		fmt.Println(other, r.Paraphrase, err)
	}
	// Output:
	// The store opens at 9. true <nil>
	// The shop is for sale. false <nil>
}

func ExampleIndex() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	ctx, index := context.Background(), d.NewIndex()
	err = index.AddAll(ctx, []paraphrase.Entry{
		{ID: "refund", Text: "How do I get a refund?"},
		{ID: "password", Text: "How do I reset my password?"},
	}, paraphrase.BatchSettings{})
	if err != nil {
		log.Fatal(err)
	}
	matches, err := index.Search(ctx, "how can i reset my password", 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(matches[0].ID, matches[0].Paraphrase)
	// Output: password true
}

func ExampleDetector_Groups() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	tickets := []string{"The printer is broken.", "I cannot log in.", "the printer is broken", "Lunch was cold.", "I can't log in!"}
	groups, report, err := d.Groups(context.Background(), tickets, paraphrase.MineSettings{})
	fmt.Println(groups, report.Truncated, err)
	// Output: [[0 2] [1 4]] false <nil>
}

func ExampleTrain() {
	pairs, labels := toyPairs() // Or corpus.ReadPairs and paraphrase.Labeled, for a file.
	d, err := paraphrase.Train(context.Background(), pairs, labels, paraphrase.TrainSettings{Recipe: paraphrase.RecipeSMKLK})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := d.Save(&file); err != nil {
		log.Fatal(err)
	}
	if d, err = paraphrase.Load(&file, paraphrase.Settings{}); err != nil {
		log.Fatal(err)
	}
	r, err := d.Compare("The nurse bought a piano.", "The nurse purchased a piano.")
	fmt.Println(d.Info().Recipe, r.Paraphrase, err)
	// Output: smk+lk true <nil>
}

func ExampleDetector_Calibrate() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	pairs, labels := toyPairs() // About a hundred from your own domain.
	if d, err = d.Calibrate(context.Background(), pairs, labels, paraphrase.CalibrateSettings{Precision: 0.95}); err != nil {
		log.Fatal(err)
	}
	r, err := d.Compare("The nurse bought a piano.", "Which river did you cross?")
	fmt.Println(r.Paraphrase, err)
	// Output: false <nil>
}
