package tfkld_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tfkld"
)

// words stands in for an annotator, such as that of package text/english.
func words(input string) (s text.Sentence) {
	for word := range strings.FieldsSeq(input) {
		s.Tokens = append(s.Tokens, text.Token{Form: word})
	}
	return s
}

func pair(a, b string) text.Pair { return text.Pair{A: words(a), B: words(b)} }

var (
	pairs = []text.Pair{
		pair("it is not late", "then it is not late"),
		pair("we did not win", "we did not win then"),
		pair("she is not here", "she is not here"),
		pair("it is not late", "then it is late"),
		pair("we did not win", "we did win then"),
		pair("she is here", "she is not here"),
	}
	labels = []bool{true, true, true, false, false, false}
)

func ExampleFitWeights() {
	settings := tfkld.WeightSettings{Features: tfkld.Feat1, Smoothing: tfkld.Additive}
	weights, err := tfkld.FitWeights(context.Background(), pairs, labels, settings)
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range []string{"not", "then"} {
		f, _ := weights.Lookup(word)
		fmt.Printf("%-4s p=%.2f q=%.2f weight=%.2f\n", f.Name, f.P, f.Q, f.Weight)
	}
	// Output:
	// not  p=0.79 q=0.21 weight=0.79
	// then p=0.26 q=0.26 weight=0.00
}

func ExampleDivergence() {
	fmt.Printf("%.3f\n", tfkld.Divergence(0.66, 0.31))
	// Output: 0.258
}

func ExampleTrain() {
	samples := make([]tfkld.Sample, len(pairs))
	for i, p := range pairs {
		samples[i].Pair = p
	}
	settings := tfkld.Settings{Weights: tfkld.WeightSettings{Features: tfkld.Feat1, Smoothing: tfkld.Additive}}
	model, _, err := tfkld.Train(context.Background(), samples, labels, settings)
	if err != nil {
		log.Fatal(err)
	}
	// Embed a sentence once to compare it with many.
	query := model.Space().Embed(words("he did not come"))
	for _, other := range []string{"then he did not come", "he did come"} {
		fmt.Println(other, model.ScoreVectors(query, model.Space().Embed(words(other)), nil) > 0)
	}
	// Output:
	// then he did not come true
	// he did come false
}

// Fitting is transductive when it is given the sentences that will be compared.
func ExampleFitSpace() {
	a, b := words("prices rose sharply"), words("prices rose")
	settings := tfkld.SpaceSettings{K: 4, Weights: tfkld.WeightSettings{Unlabeled: []text.Sentence{a, b}}}
	space, err := tfkld.FitSpace(context.Background(), pairs, labels, settings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", tfkld.Cosine(space.Embed(a), space.Embed(b)))
	// Output: 1.0
}
