package embedded_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/paraphrase/paraphrase/text/static/embedded"
)

func ExampleEnglish() {
	encoder, err := embedded.English()
	if err != nil {
		log.Fatal(err)
	}
	texts := []string{"My parcel never arrived.", "The package was not delivered.", "Basil likes sun."}
	encodings, err := encoder.Process(context.Background(), texts)
	if err != nil {
		log.Fatal(err)
	}
	first := encodings[0].Unit()
	for i, e := range encodings[1:] {
		var cosine float32
		for k, x := range e.Unit() {
			cosine += x * first[k]
		}
		fmt.Println(cosine > 0.5, texts[i+1])
	}
	// Output:
	// true The package was not delivered.
	// false Basil likes sun.
}

// Saved models and indexes name the encoder by its hash.
func TestEncoderNeverChanges(t *testing.T) {
	encoder, err := embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	if id := encoder.Identity(); id.Name != "english-static-1" || id.Hash != "81c92b4892bdbc0e25e32599e4a9028f6e543efe439a67ff106b7ae36445d5d3" {
		t.Errorf("identity %+v", id)
	}
}
