package paraphrase_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/learn"
)

// toyPairs returns 72 pairs made from templates. A third have a fragment.
func toyPairs() (pairs []paraphrase.Pair, labels []bool) {
	people := []string{"baker", "pilot", "farmer", "judge", "sailor", "dentist", "tailor", "miner", "poet", "guard", "clerk", "coach"}
	things := []string{"ladder", "basket", "engine", "carpet", "lantern", "mirror", "wagon", "kettle", "bench", "rope", "clock", "tent"}
	asides := []string{"local news reports said late yesterday evening", "several company officials told reporters early today"}
	events := []string{"robbed three banks and burned two old barns", "quit work and sold every family heirloom abroad"}
	for i, person := range people {
		base := fmt.Sprintf("The %s bought a %s", person, things[i])
		add := func(other string, label bool) {
			pairs, labels = append(pairs, paraphrase.Pair{A: base + ".", B: other + "."}), append(labels, label)
		}
		add(fmt.Sprintf("The %s purchased a %s", person, things[i]), true)
		add(fmt.Sprintf("A %s was bought by the %s", things[i], person), true)
		add(base+", "+asides[i%2], true)
		add(base+", "+events[i%2], false)
		add(fmt.Sprintf("Our %s never repairs broken %ss", people[(i+5)%12], things[(i+7)%12]), false)
		add(fmt.Sprintf("Which %s did you lose", things[(i+3)%12]), false)
	}
	return pairs, labels
}

// probes are pairs that no model here is trained on.
var probes = []paraphrase.Pair{
	{A: "The nurse bought a piano.", B: "The nurse purchased a piano."},
	{A: "The nurse bought a piano.", B: "Which river did you cross?"},
	{A: "The nurse bought a piano, two hospital managers told local papers last week.", B: "The nurse bought a piano."},
	{A: "Zoë paid 20 euros. She wasn’t pleased!", B: "zoë paid twenty euros and was not pleased"},
	{A: "?!", B: "東京 :)"},
}

var toyDetectors sync.Map // From recipe to *paraphrase.Detector.

// detector returns the embedded model, or a recipe trained once on toyPairs.
func detector(t testing.TB, recipe paraphrase.Recipe) *paraphrase.Detector {
	t.Helper()
	if recipe == "default" {
		return must(paraphrase.Default())(t)
	}
	if d, ok := toyDetectors.Load(recipe); ok {
		return d.(*paraphrase.Detector)
	}
	pairs, labels := toyPairs()
	d := must(paraphrase.Train(t.Context(), pairs, labels, paraphrase.TrainSettings{Recipe: recipe, Workers: 3}))(t)
	toyDetectors.Store(recipe, d)
	return d
}

// everyModel runs a test on the default and on each recipe.
func everyModel(t *testing.T, test func(t *testing.T, d *paraphrase.Detector)) {
	for _, recipe := range append(paraphrase.Recipes(), "default") {
		t.Run(string(recipe), func(t *testing.T) { test(t, detector(t, recipe)) })
	}
}

// must fails the test unless a call succeeded: must(call())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func saved(t testing.TB, d *paraphrase.Detector) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := d.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func readRows(t testing.TB, path string, s corpus.Settings) []corpus.Pair {
	t.Helper()
	file := must(os.Open(path))(t)
	defer file.Close()
	return must(corpus.ReadPairs(file, s))(t)
}

func readPairs(t testing.TB, path string) ([]paraphrase.Pair, []bool) {
	t.Helper()
	pairs, labels, err := paraphrase.Labeled(readRows(t, path, corpus.Settings{Skip: func(*corpus.RowError) {}}))
	if err != nil {
		t.Fatal(err)
	}
	return pairs, labels
}

func probabilities(t testing.TB, d *paraphrase.Detector, pairs []paraphrase.Pair) []float64 {
	t.Helper()
	values := make([]float64, len(pairs))
	for i, r := range must(d.CompareAll(t.Context(), pairs, paraphrase.BatchSettings{}))(t) {
		values[i] = r.Probability
	}
	return values
}

func evaluate(t testing.TB, d *paraphrase.Detector, pairs []paraphrase.Pair, labels []bool) learn.Metrics {
	t.Helper()
	return must(learn.Evaluate(probabilities(t, d, pairs), labels, d.Threshold()))(t)
}
