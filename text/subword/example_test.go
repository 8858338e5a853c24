package subword_test

import (
	"fmt"
	"log"
	"os"

	"github.com/paraphrase/paraphrase/text/subword"
)

func ExampleNewWordPiece() {
	tokenizer, err := subword.NewWordPiece([]string{"[UNK]", "un", "##believ", "##able", "cafe", "!"})
	if err != nil {
		log.Fatal(err)
	}
	const text = "Unbelievable Café!"
	for _, piece := range tokenizer.Split(text) {
		fmt.Println(piece.ID, tokenizer.Spelling(piece.ID), text[piece.Start:piece.End])
	}
	// Output:
	// 1 un Un
	// 2 ##believ believ
	// 3 ##able able
	// 4 cafe Café
	// 5 ! !
}

func ExampleTokenizer_Frame() {
	file, err := os.Open("testdata/unigram.json") // a model's tokenizer.json
	if err != nil {
		log.Fatal(err)
	}
	tokenizer, err := subword.Read(file)
	file.Close()
	if err != nil {
		log.Fatal(err)
	}

	for _, position := range tokenizer.Frame(nil, tokenizer.Split("The cats"), tokenizer.Split("a cat")) {
		fmt.Print(tokenizer.Spelling(position.ID), ":", position.Type, " ")
	}
	// Output: <s>:0 ▁The:0 ▁cats:0 </s>:0 ▁a:1 ▁cat:1 </s>:1
}
