// Quickstart compares two pairs of sentences with the embedded model, and shows
// where they disagree. It needs no data.
package main

import (
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
)

func main() {
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	const original = "He bought a car."
	for _, rewrite := range []string{"He purchased an automobile.", "He did not buy a car."} {
		// Compare gives the verdict alone; Explain adds the reasons.
		e, err := d.Explain(original, rewrite)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q and %q: %t (probability %.2f)\n", original, rewrite, e.Paraphrase, e.Probability)
		for _, conflict := range e.Conflicts {
			fmt.Println("  conflict:", conflict.Kind)
		}
	}
}
