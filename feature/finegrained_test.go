package feature

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

const (
	fineDogBit  = "The/the/DT//2 dog//NN//3 bit/bite/VBD//0 the//DT//5 man//NN//3 ./././/3"
	fineManBit  = "The/the/DT//2 man//NN//3 bit/bite/VBD//0 the//DT//5 dog//NN//3"
	fineDogBark = "The/the/DT//2 dog//NN//3 barks/bark/VBZ//0"
)

func fineExtractor(t testing.TB) *Extractor {
	t.Helper()
	group, _ := Lookup("fine")
	e, err := New(Settings{Groups: []Group{group}})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestFineGrainedValues(t *testing.T) {
	e := fineExtractor(t)
	swapped := math.Pow(1*4.0/5*1/4*1/3, 0.25)
	long, short := math.Pow(2.0/5*2/5*1/4*1/3, 0.25), math.Pow(2.0/3*2/3*1/2*1, 0.25)*math.Exp(1-5.0/3)
	for name, c := range map[string]struct {
		a, b string
		want []float64
	}{
		"identical":   {fineDogBit, fineDogBit, []float64{1, 1, 1, 1, 1, 1, 1, 1, 0, 0}},
		"one word":    {"yes//UH", "Yes//UH", []float64{1, 1, 1, 1, 1, 1, 1, 1, 0, 0}},
		"disjoint":    {"yes//UH", "no//UH", []float64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5}},
		"punctuation": {"?/?/.", "no//UH", []float64{0, 0, 0, 0, 0, 0, 0, 0, 1, 0.5}},
		"swapped":     {fineDogBit, fineManBit, []float64{1, 1, 0.75, 0.75, 1, 1, swapped, swapped, 0, 0.2}},
		"shorter":     {fineDogBit, fineDogBark, []float64{0.4, 2.0 / 3, 0.25, 0.5, 0.25, 0.5, long, short, 2, 3.0 / 8}},
	} {
		a, b := e.Prepare(testenv.Sentence(c.a)), e.Prepare(testenv.Sentence(c.b))
		got := e.Append(nil, e.Pair(a, b))
		if !floats.EqualApprox(got, c.want, 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
		if reversed := e.Append(nil, e.Pair(b, a)); !slices.Equal(reversed, got) {
			t.Errorf("%s: %v one way, %v the other", name, got, reversed)
		}
	}
}

func BenchmarkFineGrained(b *testing.B) {
	e := fineExtractor(b)
	p := e.Pair(e.Prepare(testenv.Sentence(fineDogBit)), e.Prepare(testenv.Sentence(fineManBit)))
	var row []float64
	for b.Loop() {
		row = e.Append(row[:0], p)
	}
}
