package corpus_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/tree"
)

func ExampleReadPairs() {
	const file = `question1,question2,is_duplicate
"Hi, where is my order?",Where's my order?,1
How do I pay?,How do I cancel?,0
`
	pairs, err := corpus.ReadPairs(strings.NewReader(file), corpus.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range pairs {
		fmt.Printf("%q %q %v\n", p.A, p.B, p.Label)
	}
	// Output:
	// "Hi, where is my order?" "Where's my order?" true
	// "How do I pay?" "How do I cancel?" false
}

// Graded scores need a cut-off, and bad rows can be skipped and counted.
func ExampleScanPairs() {
	const file = "A man sings.\tA man is singing.\t4.8\nA dog runs.\t\t1.0\nA cat sleeps.\tA cat eats.\t2.2\n"
	settings := corpus.Settings{Cutoff: new(4.0), Skip: func(e *corpus.RowError) { fmt.Println(e) }}
	for p, err := range corpus.ScanPairs(strings.NewReader(file), settings) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Line, p.Label)
	}
	// Output:
	// 1 true
	// corpus: line 2: there is no text in column 2
	// 3 false
}

func ExampleReadTexts() {
	const file = "id;summary\nT-7;The printer is jammed.\nT-9;I cannot log in.\n"
	texts, err := corpus.ReadTexts(strings.NewReader(file), corpus.Settings{Columns: []string{"summary"}, ExtraColumns: []string{"id"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range texts {
		fmt.Println(t.Extra[0], t.Text)
	}
	// Output:
	// T-7 The printer is jammed.
	// T-9 I cannot log in.
}

func ExampleReadCoNLLU() {
	const file = "1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\n"
	sentences, err := corpus.ReadCoNLLU(strings.NewReader(file), corpus.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tree.Shallow(sentences[0]))
	// Output: (S (NP (NNS dog)) (VP (VBP bark)))
}

// This converts a KeLP file for SVM-Light-TK.
func ExampleScanKeLP() {
	const file = "HUM |BS:text| Who won? |ES| |BT:syntax| (S(WP(who))(VBD(win))) |ET|\n"
	for e, err := range corpus.ScanKeLP(strings.NewReader(file), corpus.Settings{}) {
		if err != nil {
			log.Fatal(err)
		}
		converted := corpus.SVMLightTKExample{Target: -1, Trees: []*tree.Tree{e.Trees["syntax"]}}
		if e.Classes[0] == "HUM" {
			converted.Target = 1
		}
		if err := corpus.WriteSVMLightTK(os.Stdout, converted); err != nil {
			log.Fatal(err)
		}
	}
	// Output: 1 |BT| (S (WP (who))(VBD (win))) |ET|
}
