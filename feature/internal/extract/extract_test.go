package extract

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

func lookup(lemma string) wordnet.Entry { return First().Lookup(wordnet.KeyOf(lemma)) }

func TestRelations(t *testing.T) {
	for _, c := range []struct {
		a, b       string
		posA, posB wordnet.POS
		strength   func(wordnet.Relation) float32
	}{
		{"car", "automobile", wordnet.Noun, wordnet.Noun, func(r wordnet.Relation) float32 { return r.Synonym }},
		{"call off", "cancel", wordnet.Verb, wordnet.Verb, func(r wordnet.Relation) float32 { return r.Synonym }},
		{"huge", "large", wordnet.Adjective, wordnet.Adjective, func(r wordnet.Relation) float32 { return r.Similar }},
		{"decide", "decision", wordnet.Verb, wordnet.Noun, func(r wordnet.Relation) float32 { return r.Derived }},
		{"puppy", "dog", wordnet.Noun, wordnet.Noun, func(r wordnet.Relation) float32 { return r.Hypernym }},
		{"monday", "tuesday", wordnet.Noun, wordnet.Noun, func(r wordnet.Relation) float32 { return r.Sibling }},
		{"hot", "cold", wordnet.Adjective, wordnet.Adjective, func(r wordnet.Relation) float32 { return r.Antonym }},
		{"tiny", "large", wordnet.Adjective, wordnet.Adjective, func(r wordnet.Relation) float32 { return r.Antonym }},
	} {
		r := wordnet.Relate(lookup(c.a), c.posA, lookup(c.b), c.posB)
		if c.strength(r) < 0.5 || r != wordnet.Relate(lookup(c.b), c.posB, lookup(c.a), c.posA) {
			t.Errorf("%s and %s: %+v", c.a, c.b, r)
		}
	}
	if r := wordnet.Relate(lookup("car"), wordnet.Noun, lookup("banana"), wordnet.Noun); r != (wordnet.Relation{}) {
		t.Errorf("car and banana: %+v", r)
	}
}

func TestOtherPartOfSpeechCountsLess(t *testing.T) {
	a, b := lookup("buy"), lookup("purchase")
	if right, wrong := wordnet.Relate(a, wordnet.Verb, b, wordnet.Verb), wordnet.Relate(a, wordnet.Adverb, b, wordnet.Verb); wrong.Synonym == 0 || wrong.Synonym >= right.Synonym {
		t.Errorf("synonymy is %v as verbs and %v when mistagged", right.Synonym, wrong.Synonym)
	}
}

func TestFirstEditionNeverChanges(t *testing.T) {
	const want = "b34fdd4ca476ba7c070478991d61dc3d9df1925868c163edf4869fc8d95b2d9b"
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(base))); got != want {
		t.Errorf("the extract's SHA-256 is %s", got)
	}
}

// cntlist.rev has 17 uses of "previous" in the sense that it shares with "former", under
// a sense number that is stale.
func TestCountsBySenseKey(t *testing.T) {
	synonymy := func(e wordnet.Edition, a, b string, pos wordnet.POS) float32 {
		return wordnet.Relate(e.Lookup(wordnet.KeyOf(a)), pos, e.Lookup(wordnet.KeyOf(b)), pos).Synonym
	}

	before, after := synonymy(First(), "previous", "former", wordnet.Adjective), synonymy(BySenseKey(), "previous", "former", wordnet.Adjective)
	if after < 2*before {
		t.Errorf("previous and former are synonyms of strength %v by number, and %v by key", before, after)
	}
	if got := synonymy(BySenseKey(), "car", "automobile", wordnet.Noun); got != 1 {
		t.Errorf("car and automobile, which the patch leaves, are synonyms of strength %v", got)
	}
}

func TestEditionsAreSmall(t *testing.T) {
	if size := len(base) + len(byKey); size > 1100000 {
		t.Errorf("the editions have %d bytes", size)
	}
}
