package plain_test

import (
	"fmt"
	"strings"

	"github.com/paraphrase/paraphrase/text/plain"
)

func ExampleNormalize() {
	fmt.Println(plain.Normalize("<p>Add **1½** cups &amp; stir.</p>"))
	fmt.Println(plain.Normalize("What does <br> do in List<int>?"))
	fmt.Println(plain.Normalize(`{"role": "user", "content": "How do I boil an egg?"}`))
	// Output:
	// Add 1 1/2 cups & stir.
	// What does <br> do in List<int>?
	// role: user
	//
	// content: How do I boil an egg?
}

func ExampleText_Source() {
	raw := "<p>Meet me at the <b>caf&eacute;</b>.</p>"
	text := plain.Normalize(raw)

	at := strings.Index(text.String(), "café")
	start, end := text.Source(at, at+len("café"))
	fmt.Println(raw[start:end])
	// Output: caf&eacute;
}
