package transformertest_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/paraphrase/paraphrase/text/transformer"
	"github.com/paraphrase/paraphrase/text/transformer/transformertest"
)

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "model")
	if err != nil {
		log.Fatal(err)
	}
	model := transformertest.Model{Type: "deberta-v2", Labels: []string{"contradiction", "entailment", "neutral"}}
	if err := transformertest.Write(dir, model); err != nil {
		log.Fatal(err)
	}

	classifier, err := transformer.LoadClassifier(dir, transformer.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	results, err := classifier.Process(context.Background(), [][2]string{{"She bought a car.", "She has a car."}})
	fmt.Println(classifier.Labels(), len(results[0].Logits), len(results[0].Hidden), err)

	classifier.Close()
	os.RemoveAll(dir)
	// Output: [contradiction entailment neutral] 3 64 <nil>
}
