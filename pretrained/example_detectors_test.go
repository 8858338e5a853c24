package pretrained_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/pretrained"
)

// The first call downloads 91 MB.
func ExampleSemantic() {
	d, err := pretrained.Semantic(context.Background(), pretrained.Settings{
		Progress: func(file string, done, total int64) { log.Printf("%s: %d of %d bytes", file, done, total) },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Compare("How much does shipping cost?", "What are your delivery fees?"))
}

// With folders, nothing is downloaded.
func ExampleDeep() {
	d, err := pretrained.Deep(context.Background(), pretrained.Settings{
		EncoderFolder:    "models/all-MiniLM-L6-v2",
		EntailmentFolder: "models/nli-deberta-v3-xsmall",
	})
	if err != nil {
		log.Fatal(err)
	}
	e, err := d.Explain("Tom borrowed a ladder from Sue.", "Sue lent Tom a ladder.")
	if err != nil {
		log.Fatal(err)
	}
	for _, reason := range e.Reasons {
		fmt.Println(reason.Text)
	}
}

// The file is one that Detector.SaveFile wrote, after calibrating, adapting or training.
func ExampleLoadFile() {
	d, err := pretrained.LoadFile(context.Background(), "tickets.model", pretrained.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Info().Recipe)
}
