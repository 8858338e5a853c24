package english_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

func Example() {
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := annotator.Annotate("The mice weren’t caught by the cat.")
	if err != nil {
		log.Fatal(err)
	}
	for i, t := range sentences[0].Tokens {
		fmt.Printf("%d %-6s %-5s %-3s %-4s %d %s\n", i+1, t.Form, t.Lemma, t.Tag, t.Chunk, t.Head, t.Relation)
	}
	// Output:
	// 1 The    the   DT  B-NP 2 det
	// 2 mice   mouse NNS I-NP 5 nsubj:pass
	// 3 were   be    VBD B-VP 5 aux:pass
	// 4 n’t    not   RB  I-VP 5 advmod
	// 5 caught catch VBN I-VP 0 root
	// 6 by     by    IN  B-PP 8 case
	// 7 the    the   DT  B-NP 8 det
	// 8 cat    cat   NN  I-NP 5 obl:agent
	// 9 .      .     .   O    5 punct
}

func ExampleAnnotator_Annotate() {
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	sentences, err := annotator.Annotate("Dr. Lee paid $3.50 at example.com. Was it worth it?")
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range sentences {
		fmt.Println(s.Tokens[0].Start, len(s.Tokens), s)
	}
	// Output:
	// 0 8 Dr. Lee paid $3.50 at example.com.
	// 35 5 Was it worth it?
}

func ExampleAnnotator_AnnotateTokens() {
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	s, err := annotator.AnnotateTokens([]string{"I", "ca", "n't", "go"})
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range s.Tokens {
		fmt.Println(t.Lemma, t.Tag)
	}
	// Output:
	// i PRP
	// can MD
	// not RB
	// go VB
}

func ExampleNew() {
	annotator, err := english.New(english.Settings{MaxTokens: 3})
	if err != nil {
		log.Fatal(err)
	}
	_, err = annotator.Annotate("One token too many")
	fmt.Println(errors.Is(err, text.ErrTooLong))
	// Output: true
}
