package paraphrase_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
)

// exampleMessages returns 60 messages to a shop, and the intent of each.
func exampleMessages() (texts, intents []string) {
	file, err := os.Open("cmd/paraphrase/testdata/intents.csv")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	for row, err := range corpus.ScanTexts(file, corpus.Settings{Columns: []string{"text"}, ExtraColumns: []string{"intent"}}) {
		if err != nil {
			panic(err)
		}
		texts, intents = append(texts, row.Text), append(intents, row.Extra[0])
	}
	return texts, intents
}

// The adapted detector learns that one intent is the same, and still notices a negation.
func ExampleDetector_AdaptGroups() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	texts, intents := exampleMessages()
	adapted, report, err := d.AdaptGroups(context.Background(), texts, intents, paraphrase.AdaptSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("it helped:", report.Adapted)

	for _, other := range []string{"I would like to be paid back for the coat.", "Do not refund my purchase."} {
		r, err := adapted.Compare("Refund my purchase.", other)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Paraphrase, other)
	}
	// Output:
	// it helped: true
	// true I would like to be paid back for the coat.
	// false Do not refund my purchase.
}

// Here the labelled pairs are drawn from labelled texts. Labeled takes them from a file.
func ExampleDetector_Adapt() {
	ctx := context.Background()
	texts, intents := exampleMessages()
	pairs, labels, err := paraphrase.GroupPairs(ctx, texts, intents, paraphrase.GroupPairSettings{Pairs: 40})
	if err != nil {
		log.Fatal(err)
	}

	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	adapted, report, err := d.Adapt(ctx, pairs, labels, paraphrase.AdaptSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("held-out accuracy rose:", report.After > report.Before)
	fmt.Println(adapted.Info().Recipe)
	// Output:
	// held-out accuracy rose: true
	// default, adapted
}

func ExampleDetector_Pick() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	texts, _ := exampleMessages()
	picks, err := d.Pick(context.Background(), texts, paraphrase.PickSettings{Pairs: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range picks {
		fmt.Println(texts[p.A], "|", texts[p.B])
	}
	// Output:
	// The sign-in code never works. | There is a crack in the screen.
	// Can I track the shipment? | What day should I expect my delivery?
	// When will the courier come? | Has my package been sent yet?
}
