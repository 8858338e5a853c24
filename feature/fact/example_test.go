package fact_test

import (
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/feature/fact"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/text/plain"
)

func read(raw string) *fact.Text {
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	s, err := text.Analyze(annotator, plain.Normalize(raw).String())
	if err != nil {
		log.Fatal(err)
	}
	return fact.Read(s)
}

func ExampleRead() {
	// read normalises and annotates a text, and then calls fact.Read.
	for _, f := range read("Send 1½ kg to ana@example.com by 5 pm on March 3rd.").Facts() {
		fmt.Println(f.Kind, f.Value)
	}
	// Output:
	// amount 1500 g
	// email ana@example.com
	// clock 17:00
	// date XXXX-03-03
}

func ExampleCompare() {
	c := fact.Compare(
		read("Python 3.1 builds in 90 minutes."),
		read("Python 3.10 builds in an hour and a half."),
	)
	for _, conflict := range c.Conflicts {
		fmt.Println(conflict.Firm, conflict.Reason)
	}
	for _, match := range c.Equal {
		if match.Respelled {
			fmt.Println("Both say", match.A.Value)
		}
	}
	// Output:
	// true The versions differ: 3.1 and 3.10.
	// Both say 5400 s
}
