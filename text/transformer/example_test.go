package transformer_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

// modelFolder stands in for a folder that was downloaded: it writes a tiny model with random weights.
func modelFolder(m transformertest.Model) string {
	dir, err := os.MkdirTemp("", "model")
	if err == nil {
		err = transformertest.Write(dir, m)
	}
	if err != nil {
		log.Fatal(err)
	}
	return dir
}

func ExampleLoadEncoder() {
	dir := modelFolder(transformertest.Model{}) // such as a copy of all-MiniLM-L6-v2
	encoder, err := transformer.LoadEncoder(dir, transformer.Settings{})
	if err != nil {
		log.Fatal(err)
	}

	texts := []string{"She bought a car.", "She is buying it."}
	encodings, err := encoder.Process(context.Background(), texts)
	if err != nil {
		log.Fatal(err)
	}
	for i, encoding := range encodings {
		fmt.Print(len(encoding.Vector), " dimensions:")
		for _, piece := range encoding.Pieces {
			fmt.Print(" ", texts[i][piece.Start:piece.End])
		}
		fmt.Println()
	}

	encoder.Close()
	os.RemoveAll(dir)
	// Output:
	// 64 dimensions: She bought a car .
	// 64 dimensions: She is buy ing it .
}

func ExampleLoadClassifier() {
	// A real one is nli-deberta-v3-xsmall.
	dir := modelFolder(transformertest.Model{Type: "deberta-v2", Labels: []string{"contradiction", "entailment", "neutral"}})
	classifier, err := transformer.LoadClassifier(dir, transformer.Settings{})
	if err != nil {
		log.Fatal(err)
	}

	// Entailment has a direction, so ask both ways.
	a, b := "She bought a car.", "She has a car."
	results, err := classifier.Process(context.Background(), [][2]string{{a, b}, {b, a}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(results), "results, each with a logit for", classifier.Labels())

	classifier.Close()
	os.RemoveAll(dir)
	// Output: 2 results, each with a logit for [contradiction entailment neutral]
}
