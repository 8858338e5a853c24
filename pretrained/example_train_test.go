package pretrained_test

import (
	"context"
	"log"
	"os"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/pretrained"
)

// The first call downloads 374 MB.
func ExampleTrain() {
	file, err := os.Open("labelled.tsv")
	if err != nil {
		log.Fatal(err)
	}
	rows, err := corpus.ReadPairs(file, corpus.Settings{})
	file.Close()
	if err != nil {
		log.Fatal(err)
	}
	pairs, labels, err := paraphrase.Labeled(rows)
	if err != nil {
		log.Fatal(err)
	}

	settings := paraphrase.TrainSettings{Recipe: paraphrase.RecipeDeep}
	d, err := pretrained.Train(context.Background(), pairs, labels, settings, pretrained.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	if err := d.SaveFile("mine.model"); err != nil {
		log.Fatal(err)
	}
}
