package chunk_test

import (
	"fmt"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/chunk"
)

func ExampleChunker_Label() {
	tokens := []text.Token{
		{Lemma: "the", Tag: "DT", Head: 2, Relation: "det"},
		{Lemma: "dog", Tag: "NN", Head: 3, Relation: "nsubj"},
		{Lemma: "bark", Tag: "VBD", Head: 0, Relation: "root"},
	}
	new(chunk.Chunker).Label(tokens)
	for _, token := range tokens {
		fmt.Println(token.Lemma, token.Chunk)
	}
	// Output:
	// the B-NP
	// dog I-NP
	// bark B-VP
}
