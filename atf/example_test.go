package atf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

func analyze(a, b string) (p text.Pair) {
	annotator, err := english.Default()
	if err == nil {
		p.A, err = text.Analyze(annotator, a)
	}
	if err == nil {
		p.B, err = text.Analyze(annotator, b)
	}
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleFind() {
	pair := analyze("The ferry left.", "The ferry left after a long and bitter dispute about wages.")
	fragment, found := atf.Find(pair, atf.Settings{})
	fmt.Println(found, fragment.Side, fragment.Text)
	// Output: true b after a long and bitter dispute about wages
}

func ExampleTrain() {
	pairs := []text.Pair{
		analyze("The ferry left.", "The ferry left, a port official said yesterday."),
		analyze("The ferry left.", "The ferry left and sank with forty sheep on board."),
	}
	ptk, _ := kernel.NewPTK(kernel.PTKSettings{})
	classifier, err := atf.Train(context.Background(), kernel.Normalize(ptk), pairs, []bool{true, false}, atf.TrainSettings{})
	if err != nil {
		log.Fatal(err)
	}
	score, judged := classifier.TryScore(analyze("Prices rose.", "Prices rose, a bank official said today."))
	fmt.Println("judged:", judged, "ancillary:", score > 0)
	_, judged = classifier.TryScore(analyze("Prices rose.", "Prices went up."))
	fmt.Println("judged:", judged)
	// Output:
	// judged: true ancillary: true
	// judged: false
}
