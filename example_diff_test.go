package paraphrase_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/paraphrase/paraphrase"
)

func ExampleDetector_Diff() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	before := "The shop is in Leeds. You can buy a gift card. Refunds take 5 days. Delivery is free."
	after := "The shop is in Leeds. You can purchase a gift card. Refunds take 10 days."

	entries, err := d.Diff(context.Background(), before, after, paraphrase.DiffSettings{})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range entries {
		fmt.Printf("%s: %s\n", e.Kind, e.Old)
		for _, reason := range e.Reasons {
			fmt.Println(" ", reason.Text)
		}
	}
	// Output:
	// same: The shop is in Leeds.
	// reworded: You can buy a gift card.
	// changed: Refunds take 5 days.
	//   The amounts differ: 5 days and 10 days.
	// removed: Delivery is free.
}

func ExampleReadDocument() {
	savedAsUTF16 := "\xff\xfeH\x00i\x00.\x00\r\x00\n\x00"
	content, err := paraphrase.ReadDocument(strings.NewReader(savedAsUTF16), paraphrase.DocumentSettings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", content)
	// Output: "Hi.\n"
}
