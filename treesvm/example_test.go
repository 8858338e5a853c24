package treesvm_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/english"
	"github.com/paraphrase/paraphrase/treesvm"
)

// A model is trained on a file of SVM-Light-TK, saved, loaded and applied.
func Example() {
	const file = `
+1 |BT| (S (VBZ is) (NP (PRP it)) (JJ late)) |ET| 1:1
+1 |BT| (S (VBP are) (NP (PRP we)) (JJ lost)) |ET| 1:1
-1 |BT| (S (NP (PRP it)) (VBZ is) (JJ cold)) |ET| 2:1
-1 |BT| (S (NP (PRP we)) (VBP are) (JJ ready)) |ET| 2:1`
	examples, err := corpus.ReadExamples(strings.NewReader(file), corpus.ExampleSettings{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := treesvm.Fit(context.Background(), examples, treesvm.Settings{
		Kernel: treesvm.KernelSettings{Expression: "norm(stk) + 0.5*linear"},
	})
	if err != nil {
		log.Fatal(err)
	}

	var saved bytes.Buffer
	if err := model.Save(&saved); err != nil {
		log.Fatal(err)
	}
	loaded, err := treesvm.Load(&saved, treesvm.LoadSettings{})
	if err != nil {
		log.Fatal(err)
	}
	prediction, err := loaded.Predict(examples[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Kernel())
	fmt.Printf("%s %.2f\n", prediction.Label, prediction.Score)
	// Output:
	// norm(stk(0, lambda=0.4, leaves=false)) + 0.5*linear(v0)
	// +1 1.00
}

// Raw text is parsed, and the model says which fragments it relies on.
func ExampleModel_Fragments() {
	const file = "person\tWho wrote the letter?\nperson\tWho runs this shop?\nplace\tWhere is the station?\nplace\tWhere did they meet?\n"
	annotator, err := english.Default()
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	model, err := treesvm.FitScan(ctx, corpus.ScanExamples(strings.NewReader(file), corpus.ExampleSettings{}), treesvm.Settings{
		Kernel:    treesvm.KernelSettings{Expression: "stk", Tree: "grct", Normalize: true},
		Annotator: annotator,
	})
	if err != nil {
		log.Fatal(err)
	}
	fragments, err := model.Fragments(ctx, "person", kernel.FragmentSettings{Count: 3, Sign: +1})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range fragments {
		if strings.Contains(f.Tree.String(), "who") {
			fmt.Println(f.Tree)
		}
	}
	// Output: (WP who::w)
}
