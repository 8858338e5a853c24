package feature_test

import (
	"math"
	"testing"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/testenv"
)

func TestLKAgainstWorkedValues(t *testing.T) {
	group, _ := feature.Lookup("lk")
	e, err := feature.New(feature.Settings{Groups: []feature.Group{group}})
	if err != nil {
		t.Fatal(err)
	}
	a := e.Prepare(testenv.Sentence("the//DT dog//NN saw//VBD the//DT cat//NN .//."))
	b := e.Prepare(testenv.Sentence("the//DT dog//NN cat//NN"))
	got, same := map[string]float64{}, e.Append(nil, e.Pair(a, a))
	for i, value := range e.Append(nil, e.Pair(a, b)) {
		got[e.Names()[i]] = value
		if math.Abs(same[i]-1) > 1e-12 {
			t.Errorf("%s of a text with itself is %v", e.Names()[i], same[i])
		}
	}
	for name, want := range map[string]float64{
		"lk.lemma_1grams": 4 / math.Sqrt(7*3), "lk.lemma_2grams": 1 / math.Sqrt(4*2), "lk.lemma_4grams": 0,
		"lk.tag_1grams": 6 / math.Sqrt(9*5), "lk.content_lemmas": 2 / math.Sqrt(3*2),
		"lk.nouns": 1, "lk.verbs": 0, "lk.numbers": 1, "lk.contained_min": 3.0 / 5, "lk.content_contained_min": 2.0 / 3, "lk.content_contained_max": 1,
		"lk.subsequence_min": 3.0 / 5, "lk.subsequence_max": 1, "lk.substring_min": 2.0 / 5, "lk.substring_max": 2.0 / 3,
	} {
		if value, ok := got[name]; !ok || math.Abs(value-want) > 1e-12 {
			t.Errorf("%s is %v, want %v", name, value, want)
		}
	}
}
