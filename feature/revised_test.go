package feature_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
	static "github.com/paraphrase/paraphrase/text/static/embedded"
	"github.com/paraphrase/paraphrase/text/wordvec/embedded"
)

func get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func revisedExtractor(encoder text.Encoder) *feature.Extractor {
	return get(feature.New(feature.Settings{Groups: append(feature.Revised(), feature.Pieces(encoder)), Vectors: get(embedded.English())}))
}

func alignRaw(e *feature.Extractor, a, b string) *feature.Pair {
	annotator := get(english.Default())
	return e.Pair(e.Prepare(get(text.Analyze(annotator, a))), e.Prepare(get(text.Analyze(annotator, b))))
}

func TestRevisedFeatures(t *testing.T) {
	e := revisedExtractor(get(static.English()))
	for _, c := range []struct {
		a, b, name string
		want       float64
	}{
		{"It is 1.5 km away.", "It is 1500 m away.", "mt@2.1gram_min", 1},
		{"It is 1.5 km away.", "It is 1500 m away.", "piece@2.worst_min", 1},
		{"Use Python 3.1.", "Use Python 3.10.", "fact@2.code", 1},
		{"She rarely calls.", "She never calls.", "negation@2.one_side", 1},
		{"The seat is not free.", "The seat is taken.", "negation@2.cancelled", 1},
		{"The knife is not blunt.", "The knife is dull.", "edit@2.reversed", 1},
		{"He is not innocent.", "He is not guilty.", "edit@2.reversed", 1},
		{"Change my flight.", "Change my flight meal.", "edit@2.added_head", 1},
		{"Write a poem.", "Write a short poem.", "edit@2.added_modifier", 1},
		{"I like goat cheese.", "I like cheese goat.", "edit@2.turned_compound", 1},
		{"Only Sam may read it.", "Sam may only read it.", "edit@2.moved_limiter", 1},
		{"When does if (done) run?", "When does if (!done) run?", "edit@2.own_symbols_max", 1},
		{"Is CO toxic?", "Is Co toxic?", "edit@2.letter_case", 1},
		{"Is Paris far?", "IS PARIS FAR?", "edit@2.letter_case", 0},
		{"Smoking causes stress.", "Stress causes smoking.", "edit@2.exchanged", 1},
		{"We sell tea and milk.", "We sell milk and tea.", "edit@2.exchanged", 0},
		{"How do I change my PIN?", "How do I find my PIN?", "edit@2.own_words_min", 1},
		{"Say hello.", "Say goodbye.", "edit@2.own_words_min", 1},
		{"How do I appeal?", "Can I appeal?", "edit@2.question_form", 1},
	} {
		row, back := get(e.Row(alignRaw(e, c.a, c.b))), get(e.Row(alignRaw(e, c.b, c.a)))
		if got := row[slices.Index(e.Names(), c.name)]; math.Abs(got-c.want) > 1e-5 || !slices.Equal(row, back) {
			t.Errorf("%q / %q: %s is %v, want %v; symmetric: %v", c.a, c.b, c.name, got, c.want, slices.Equal(row, back))
		}
	}
	if slices.Contains(e.Definitions(), "") {
		t.Error("a feature has no definition")
	}
}

// compass gives each word one of four directions, so that cosines are known exactly.
var compass = text.NewStep(text.Identity{Name: "compass"}, func(_ context.Context, input string) (text.Encoding, error) {
	directions := map[string][]float32{"north": {0, 1}, "east": {1, 0}, "northeast": {3, 3}, "south": {0, -1}}
	e, start := text.Encoding{Vector: make([]float32, 2)}, 0
	for word := range strings.FieldsSeq(input) {
		v := directions[word]
		e.Pieces = append(e.Pieces, text.Piece{ID: int(word[0]) + len(word), Start: start, End: start + len(word), Vector: v})
		e.Vector[0], e.Vector[1], start = e.Vector[0]+v[0], e.Vector[1]+v[1], start+len(word)+1
	}
	return e, nil
})

func TestPieceFeaturesByHand(t *testing.T) {
	e := revisedExtractor(compass)
	row := get(e.Row(alignRaw(e, "north east", "north northeast south")))
	for name, want := range map[string]float64{
		"cosine": 1, "worst_min": 0, "worst_max": math.Sqrt2 / 2, "mean_max": (1 + math.Sqrt2/2) / 2, "mean_min": (1 + math.Sqrt2/2) / 3,
		"own_cosine": 3 / math.Sqrt(13), "shared_worst": 1,
	} {
		if got := row[slices.Index(e.Names(), "piece@2."+name)]; math.Abs(got-want) > 0.01 {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestEditionsDoNotMix(t *testing.T) {
	if _, err := feature.New(feature.Settings{Groups: []feature.Group{feature.Standard()[0], feature.Revised()[1]}}); err == nil {
		t.Error("no error")
	}
	for _, g := range feature.Revised() {
		if found, ok := feature.Lookup(g.Name()); !ok || found != g {
			t.Errorf("Lookup does not find %s", g.Name())
		}
	}
}

func TestDisagreements(t *testing.T) {
	e := revisedExtractor(get(static.English()))
	for _, c := range []struct {
		a, b, want string
		firm       bool
	}{
		{"Use Python 3.1.", "Use Python 3.10.", "The versions differ: 3.1 and 3.10.", true},
		{"It was approved.", "It wasn't approved.", `Only the second text says "wasn't".`, true},
		{"The door is open.", "The door is shut.", `The words "open" and "shut" are opposites.`, true},
		{"Feed the cat.", "Feed the baby.", `The first text says "cat" where the second says "baby".`, false},
		{"Write a short poem.", "Write a poem.", `Only the first text says "short".`, false},
	} {
		if got := alignRaw(e, c.a, c.b).Disagreements(); len(got) == 0 || got[0].Reason != c.want || got[0].Firm != c.firm {
			t.Errorf("%q / %q: got %+v", c.a, c.b, got)
		}
	}
}
