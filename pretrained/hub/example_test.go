package hub_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// This downloads a model of 133 MB, unless it is in the cache, and opens it. Package
// pretrained does the same in one call.
func ExampleFetch() {
	model := hub.Model{Name: "sentence-transformers/all-MiniLM-L12-v2"}
	required, optional := transformer.Files()
	for _, path := range required {
		model.Files = append(model.Files, hub.File{Path: path})
	}
	for _, path := range optional {
		model.Files = append(model.Files, hub.File{Path: path, Optional: true})
	}

	dir, err := hub.Fetch(context.Background(), model, hub.Settings{
		Progress: func(file string, done, total int64) { fmt.Printf("\r%s: %d of %d bytes", file, done, total) },
	})
	if err != nil {
		log.Fatal(err)
	}
	encoder, err := transformer.LoadEncoder(dir, transformer.Settings{Name: model.Name})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(encoder.Dimensions())
}

func ExampleIsName() {
	fmt.Println(hub.IsName("intfloat/e5-small-v2"), hub.IsName("../models/e5"))
	// Output: true false
}
