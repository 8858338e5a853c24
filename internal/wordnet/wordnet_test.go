package wordnet

import (
	"fmt"
	"testing"
)

func TestRelations(t *testing.T) {
	for _, c := range []struct {
		a, b       string
		posA, posB POS
		strength   func(Relation) float32
	}{
		{"car", "automobile", Noun, Noun, func(r Relation) float32 { return r.Synonym }},
		{"call off", "cancel", Verb, Verb, func(r Relation) float32 { return r.Synonym }},
		{"huge", "large", Adjective, Adjective, func(r Relation) float32 { return r.Similar }},
		{"decide", "decision", Verb, Noun, func(r Relation) float32 { return r.Derived }},
		{"puppy", "dog", Noun, Noun, func(r Relation) float32 { return r.Hypernym }},
		{"monday", "tuesday", Noun, Noun, func(r Relation) float32 { return r.Sibling }},
		{"hot", "cold", Adjective, Adjective, func(r Relation) float32 { return r.Antonym }},
		{"tiny", "large", Adjective, Adjective, func(r Relation) float32 { return r.Antonym }},
	} {
		r := Relate(Lookup(c.a), c.posA, Lookup(c.b), c.posB)
		if c.strength(r) < 0.5 || r != Relate(Lookup(c.b), c.posB, Lookup(c.a), c.posA) {
			t.Errorf("%s and %s: %+v", c.a, c.b, r)
		}
	}
	if r := Relate(Lookup("car"), Noun, Lookup("banana"), Noun); r != (Relation{}) {
		t.Errorf("car and banana: %+v", r)
	}
}

func TestOtherPartOfSpeechCountsLess(t *testing.T) {
	a, b := Lookup("buy"), Lookup("purchase")
	if right, wrong := Relate(a, Verb, b, Verb), Relate(a, Adverb, b, Verb); wrong.Synonym == 0 || wrong.Synonym >= right.Synonym {
		t.Errorf("synonymy is %v as verbs and %v when mistagged", right.Synonym, wrong.Synonym)
	}
}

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

func TestExtractIsSmall(t *testing.T) {
	if len(embedded) > 1500000 {
		t.Errorf("the extract has %d bytes", len(embedded))
	}
}
