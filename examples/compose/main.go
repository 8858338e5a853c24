// Compose builds a detector from parts: a feature group with a step that runs once for
// each text, a tree-kernel SVM, and a learner of its own, stacked. It
// then saves, loads, explains and searches with it. It needs no arguments and no corpus.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math"
	"strings"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// denials counts the negations of each text once, and compares the counts of a pair.
var denials = feature.NewGroup("denial",
	text.NewStep(text.Identity{Name: "count not", Hash: "1"}, func(_ context.Context, s text.Sentence) (float64, error) {
		return float64(strings.Count(s.String(), " not ")), nil
	}),
	feature.Measure[float64]{
		Name: "difference", Definition: `how many more times one text says "not"`,
		Value: func(a, b float64) float64 { return math.Abs(a - b) },
	})

// A cutoff is our own classifier: it accepts pairs with more than Links aligned words.
type cutoff struct{ Links float64 }

func (c cutoff) Score(p *part.Pair) float64 { return float64(len(p.Links())) - c.Links }

// A cutoffLearner puts the cutoff at the mean of the training pairs.
type cutoffLearner struct{}

func (cutoffLearner) Fit(_ context.Context, pairs []*part.Pair, _ []bool) (part.Classifier, error) {
	var c cutoff
	for _, p := range pairs {
		c.Links += float64(len(p.Links())) / float64(len(pairs))
	}
	return c, nil
}

func trainingPairs() (pairs []paraphrase.Pair, labels []bool) {
	things := strings.Fields("ladder basket carpet lantern mirror wagon kettle bench rope clock")
	for i, thing := range things {
		for _, other := range []string{
			"A " + thing + " was bought by her.", "She purchased a " + thing + ".",
			"She has not bought a " + thing + ".", "Where is my " + things[(i+1)%len(things)] + "?",
		} {
			pairs = append(pairs, paraphrase.Pair{A: "She bought a " + thing + ".", B: other})
		}
		labels = append(labels, true, true, false, false)
	}
	return pairs, labels
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, groups := context.Background(), []feature.Group{denials}
	codecs := []part.Codec{part.NewCodec("cutoff", part.JSON[cutoff]{})}
	trees := part.TreeLearner(part.TreeSettings{Features: part.RawFeatures})
	pairs, labels := trainingPairs()
	trained := must(paraphrase.Train(ctx, pairs, labels, paraphrase.TrainSettings{
		Features: groups, Learner: part.StackLearner(part.StackSettings{}, trees, cutoffLearner{}), Codecs: codecs,
	}))

	var file bytes.Buffer
	if err := trained.Save(&file); err != nil {
		log.Fatal(err)
	}
	d := must(paraphrase.Load(&file, paraphrase.Settings{Features: groups, Codecs: codecs}))
	fmt.Printf("parts: %q\n", d.Info().Parts)

	e := must(d.Explain("She bought a piano.", "She has not bought a piano."))
	fmt.Println("paraphrase:", e.Paraphrase)
	for _, w := range e.Weights {
		fmt.Printf("  %+.1f %s: %s\n", w.Share, w.Name, w.Definition)
	}

	index := d.NewIndex()
	entries := []paraphrase.Entry{{ID: "denial", Text: "She has not bought a piano."}, {ID: "purchase", Text: "She purchased a piano."}}
	if err := index.AddAll(ctx, entries, paraphrase.BatchSettings{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("found:", must(index.Search(ctx, "She bought a piano.", 1))[0].ID)
}
