package part_test

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/part"
)

// A learner from this package, or a stack of them, goes to paraphrase.Train.
func Example() {
	var pairs []paraphrase.Pair
	var labels []bool
	for _, thing := range []string{"lamp", "rope", "tent", "clock", "bench", "kettle"} {
		pairs = append(pairs,
			paraphrase.Pair{A: "He bought a " + thing + ".", B: "He purchased a " + thing + "."},
			paraphrase.Pair{A: "He bought a " + thing + ".", B: "Who broke the " + thing + "?"})
		labels = append(labels, true, false)
	}

	learner := part.StackLearner(part.StackSettings{},
		part.LinearLearner(part.LinearSettings{}),
		part.TreeLearner(part.TreeSettings{}))
	d, err := paraphrase.Train(context.Background(), pairs, labels, paraphrase.TrainSettings{Features: feature.Standard(), Learner: learner})
	if err != nil {
		log.Fatal(err)
	}

	r, err := d.Compare("He bought a piano.", "He purchased a piano.")
	fmt.Printf("%q %v %v\n", d.Info().Parts, r.Paraphrase, err)
	// Output: ["linear" "tree kernel"] true <nil>
}
