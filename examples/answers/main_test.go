package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
)

var full = flag.Bool("full", false, "train on the TREC answers, which takes half a minute")

// The wrong answers repeat more of the question, so BM25 prefers them.
func TestLearnsWhatBM25Cannot(t *testing.T) {
	write := func(things string) string {
		file := "qtext,label,atext\nWho knows?,0,Nobody has a right answer to this one.\n"
		for i, thing := range strings.Fields(things) {
			file += fmt.Sprintf("When was the %s built?,1,The %[1]s dates from %d.\n", thing, 1800+7*i)
			file += fmt.Sprintf("When was the %s built?,0,When the %[1]s was built nobody cared.\n", thing)
		}
		name := filepath.Join(t.TempDir(), "answers.csv")
		if err := os.WriteFile(name, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	var out strings.Builder
	ours, baseline, err := run(t.Context(), &out, write("bridge tower castle harbour mill church"), write("school dam"), defaultKernel)
	if err != nil || ours.Queries != 2 || ours.MAP != 1 || baseline.MAP != 0.5 {
		t.Errorf("error %v, output:\n%s", err, &out)
	}
}

// One of two answers has the word, so its IDF is ln 2. That answer has the mean length.
func TestBM25(t *testing.T) {
	question, with, without := testenv.Sentence("owl owl"), testenv.Sentence("owl owl barn"), testenv.Sentence("a cat sat")
	c := newCollection([]text.Sentence{with, without})
	got := []float64{c.bm25(question, with), c.bm25(question, without)}
	if want := math.Ln2 * 2 * 2.2 / 3.2; math.Abs(got[0]-want) > 1e-12 || got[1] != 0 {
		t.Errorf("got %v, want %v and 0", got, want)
	}
}

func TestBeatsBM25OnTREC(t *testing.T) {
	if !*full {
		t.Skip("needs -full")
	}
	ours, baseline, err := run(t.Context(), t.Output(), testenv.Data(t, "trec-qa/train.csv"), testenv.Data(t, "trec-qa/test.csv"), defaultKernel)
	if err != nil || ours.MAP < baseline.MAP+0.03 {
		t.Errorf("MAP %.3f against %.3f, error %v", ours.MAP, baseline.MAP, err)
	}
}
