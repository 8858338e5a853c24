package wordvec_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/paraphrase/paraphrase/text/wordvec"
)

func ExampleRead() {
	vectors, err := wordvec.Read(strings.NewReader("cat 4 3\ndog 1 0\nnew york 0 1\n"), wordvec.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	cat, _ := vectors.Index("cat")
	dog, _ := vectors.Index("dog")
	fmt.Printf("%d words of %d components; cosine %.2f\n", vectors.Len(), vectors.Dim(), vectors.Cosine(cat, dog))
	// Output: 3 words of 2 components; cosine 0.80
}

func ExampleFromCompact() {
	vectors, err := wordvec.New([]string{"cat", "dog"}, [][]float32{{4, 3}, {1, 0}})
	if err != nil {
		log.Fatal(err)
	}
	var file strings.Builder // in a program, a file named in a go:embed directive
	if err := vectors.WriteCompact(&file); err != nil {
		log.Fatal(err)
	}
	compact, err := wordvec.FromCompact(file.String())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %.2f\n", compact.Word(0), compact.Unit(nil, 0))
	// Output: cat [0.80 0.60]
}
