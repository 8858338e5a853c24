package pretrained_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/pretrained"
)

// The first run downloads the model. Its vectors have norm 1, so their dot product is their cosine.
func ExampleOpenEncoder() {
	ctx := context.Background()
	encoder, err := pretrained.OpenEncoder(ctx, pretrained.MiniLM, pretrained.OpenSettings{})
	if err != nil {
		log.Fatal(err)
	}
	encodings, err := encoder.Process(ctx, []string{"He bought a car.", "He purchased an automobile."})
	if err != nil {
		log.Fatal(err)
	}

	var cosine float32
	for i, value := range encodings[0].Vector {
		cosine += value * encodings[1].Vector[i]
	}
	fmt.Printf("%.2f\n", cosine)
}

func ExampleOpenClassifier() {
	ctx := context.Background()
	classifier, err := pretrained.OpenClassifier(ctx, pretrained.DeBERTaNLI, pretrained.OpenSettings{})
	if err != nil {
		log.Fatal(err)
	}
	results, err := classifier.Process(ctx, [][2]string{{"She bought a red car.", "She bought a car."}})
	if err != nil {
		log.Fatal(err)
	}
	for i, label := range classifier.Labels() {
		fmt.Printf("%s %.1f\n", label, results[0].Logits[i])
	}
}
