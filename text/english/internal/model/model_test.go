package model

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLexiconFindsItsWordsAndNoOthers(t *testing.T) {
	var words strings.Builder
	for i := range 1000 {
		fmt.Fprintln(&words, 2*i)
	}
	l := NewLexicon(words.String())
	for i := range 2 * l.Len() {
		want := [...]int{i / 2, -1}[i%2]
		if got := l.Find(fmt.Append(nil, i)); got != want {
			t.Fatalf("Find(%d) = %d, want %d", i, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for form, want := range map[string]string{
		"N’T": "n't", "-LRB-": "(", "``": `"`, "CAFE\u0301": "café", "soft\u00adware": "software",
		"2024": "1999", "4096": "0000", "3.5G": "0.0g", "€": "$", "😀": ":)",
	} {
		if got := string(AppendKey(nil, AppendPlain(nil, form))); got != want {
			t.Errorf("%q: got %q, want %q", form, got, want)
		}
	}
}

func TestLemmasBySpellingAlone(t *testing.T) {
	l := Lemmatizer{Lexicon: NewLexicon("")}
	for tag, pairs := range map[string]string{
		"NNS": "apps:app cities:city boxes:box churches:church classes:class cases:case cd's:cd",
		"VBD": "walked:walk stopped:stop tried:try hoped:hope agreed:agree curated:curate monetized:monetize called:call",
		"VBG": "vaping:vape blogging:blog seeing:see googling:google streaming:stream sing:sing",
		"JJR": "happier:happy bigger:big nicer:nice",
		"CD":  "1,234:1234 3,5:3,5",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			word, want, _ := strings.Cut(pair, ":")
			if got := l.Lemma(word, InflectionOf(tag)); got != want {
				t.Errorf("%s/%s: got %q, want %q", word, tag, got, want)
			}
		}
	}
}

func TestAnyActionsBuildAProjectiveTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s State
	for range 500 {
		n, steps := 1+random.IntN(12), 0
		for s.Reset(n); !s.Done(); steps++ {
			s.Apply(s.Best([]float32{random.Float32(), random.Float32(), random.Float32()}), 1)
		}
		roots := 0
		for i, w := range s.Words[:n] {
			if w.Head == n {
				roots++
			}
			low, high := min(i, w.Head), max(i, w.Head)
			for _, inner := range s.Words[low+1 : high] {
				if inner.Head < low || inner.Head > high {
					t.Fatalf("arcs cross in %v", s.Words)
				}
			}
		}
		if roots != 1 || steps != 2*n {
			t.Fatalf("%d roots after %d actions in %v", roots, steps, s.Words)
		}
	}
}
