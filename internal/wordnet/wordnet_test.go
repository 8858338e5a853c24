package wordnet

import (
	"fmt"
	"testing"
)

func TestEncodedWordsAreFound(t *testing.T) {
	words := make(map[string][]Neighbor)
	for i := range 30000 {
		words[fmt.Sprint("word ", i)] = []Neighbor{{Synset: uint16(i + 1), Kind: Opposite, POS: Verb, Share: 0.5}, {Synset: uint16(i), Share: 1}}
	}
	x, err := Encode(words)
	if err != nil {
		t.Fatal(err)
	}
	entry := func(i int) Entry { return x.Lookup(Key(0).Add("word").Add(fmt.Sprint(i))) }
	for i := range 29999 {
		if r := Relate(entry(i), Verb, entry(i+1), Noun); r.Antonym < 0.7 || r.Antonym > 0.71 || r.Synonym != 0 {
			t.Fatalf("words %d and %d: %+v, want only an antonym of strength √0.5", i, i+1, r)
		}
	}
	if entry(30000) != "" {
		t.Error("an unknown word has an entry")
	}
}

func TestPatchReplacesAddsAndRemoves(t *testing.T) {
	sense := func(synset uint16) []Neighbor { return []Neighbor{{Synset: synset, Share: 1}} }
	base, err := Encode(map[string][]Neighbor{"kept": sense(1), "replaced": sense(2), "removed": sense(3)})
	if err != nil {
		t.Fatal(err)
	}
	patch, err := Encode(map[string][]Neighbor{"replaced": sense(4), "added": sense(5), "removed": nil})
	if err != nil {
		t.Fatal(err)
	}

	e := Edition{base, patch}
	for word, want := range map[string]uint16{"kept": 1, "replaced": 4, "added": 5} {
		if got := e.Lookup(KeyOf(word)).synset(); got != want {
			t.Errorf("%s has synset %d, want %d", word, got, want)
		}
	}
	if e.Lookup(KeyOf("removed")) != "" {
		t.Error("a removed word has an entry")
	}
}
