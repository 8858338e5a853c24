package main

import (
	"strings"
	"testing"
)

const corpusSamples = "../../corpus/testdata/"

func TestParsesFromSpaCy(t *testing.T) {
	report := succeed(t, "", "eval", "-conllu", corpusSamples+"spacy.conllu", corpusSamples+"spacy-pairs.tsv")
	contains(t, strings.ToLower(strings.Join(strings.Fields(report), " ")), "accuracy 100.0%")

	const pair = "It rains.  We stay in.\tWe stay in as it rains.\n"
	damaged := tempFile(t, "damaged.conllu", "1\tcut\n\n"+readFile(t, corpusSamples+"spacy-space.conllu"))
	execute(t, pair, []string{"score", "-conllu", damaged}).expect(t, exitBadInput, "damaged.conllu: line 1")
	execute(t, pair, []string{"score", "-conllu", damaged, "-skip-bad"}).expect(t, 0, "skipped 1 bad row")
}

func TestColumnsMakeOneText(t *testing.T) {
	const tickets = "title,body\nCrash,It fell over.\nCrash,The printer is out of paper.\nCrash,It fell over.\n"
	if got, want := succeed(t, tickets, "mine", "-columns", "title,body"), "2\t4\t1.0000\tCrash  It fell over.\tCrash  It fell over.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
