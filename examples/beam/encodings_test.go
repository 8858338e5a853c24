package main

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
)

const cars = "He bought a car.\nIt rains.\nHe purchased an automobile.\nWho is there?\nIt rains.\nDogs bark.\n"

func TestMineEncodesEachTextOnce(t *testing.T) {
	var calls atomic.Int64
	encoder := text.NewStep(text.Identity{Name: "lengths", Hash: "1"}, func(_ context.Context, input string) (text.Encoding, error) {
		calls.Add(1)
		return text.Encoding{Vector: []float32{1, float32(len(input))}}, nil
	})
	detectors["counting"] = must(must(paraphrase.Default()).WithEncoder(sharingEncoder{encoder}))

	j := newJob(t, "mine", cars)
	j.model = "counting"
	if got, _ := runJob[minedPair](t, j); len(got) != 2 || calls.Load() != 5 {
		t.Errorf("%d texts were encoded, of 5; the pairs are %v", calls.Load(), got)
	}
}

func TestMineWithSemantic(t *testing.T) {
	if os.Getenv("PARAPHRASE_MODELS") == "" {
		t.Skip("PARAPHRASE_MODELS is not set")
	}
	d, err := loadDetector(t.Context(), "semantic")
	if err != nil {
		t.Skipf("the model could not be had: %v", err)
	}
	if len(encode(t.Context(), d, "It rains.")) != 1 {
		t.Error("the encoding was not recorded")
	}

	j := newJob(t, "mine", cars)
	j.model = "semantic"
	got, _ := runJob[minedPair](t, j)
	for _, p := range got {
		if want := must(d.Compare(p.TextA, p.TextB)).Probability; p.Probability != want {
			t.Errorf("got %v, want the probability %v", p, want)
		}
	}
	if len(got) != 2 || !strings.Contains(got[0].TextB+got[1].TextB, "automobile") {
		t.Errorf("got %v", got)
	}
}
