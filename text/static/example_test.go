package static_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/text/static"
)

func ExampleDistill() {
	// The teacher would be a transformer, and the sentences some hundreds of thousands.
	student, err := static.Distill(context.Background(), teacher, pieces, sentences(500, 1), static.Settings{Name: "mine", Dim: 8})
	if err != nil {
		log.Fatal(err)
	}
	encodings, err := student.Process(context.Background(), []string{"The red cat"})
	fmt.Println(len(encodings[0].Vector), len(encodings[0].Pieces), err)
	// Output: 8 3 <nil>
}
