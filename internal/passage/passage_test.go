package passage_test

import (
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/internal/passage"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

func TestUnsharedDropsWholeSentencesOnly(t *testing.T) {
	var (
		hello   = testenv.Sentence("Hello////0/root there////1/advmod")
		shouted = testenv.Sentence("HELLO////0/root THERE////1/advmod")
		thanks  = testenv.Sentence("Thanks////0/root !//.//1/punct !//.//1/punct")
		dogs    = testenv.Sentence("Big////2/amod dogs////3/nsubj bark////0/root")
		cats    = testenv.Sentence("Big////2/amod cats////3/nsubj purr////0/root")
		// The second root lies inside a dependency of the first.
		nested   = testenv.Sentence("Birds////4/nsubj Hello////0/root there////2/advmod sing////0/root well////4/advmod now////4/advmod")
		unparsed = testenv.Sentence("Hello there my very good friend")
	)
	type sentences = []text.Sentence
	for name, c := range map[string]struct{ a, b, wantA, wantB sentences }{
		"around":         {sentences{hello, dogs, thanks}, sentences{shouted, cats, thanks}, sentences{dogs}, sentences{cats}},
		"moved":          {sentences{dogs, hello, dogs}, sentences{hello, cats}, sentences{dogs, dogs}, sentences{cats}},
		"repeated":       {sentences{hello, hello, dogs}, sentences{hello, cats}, sentences{hello, dogs}, sentences{cats}},
		"nothing shared": {a: sentences{hello, dogs}, b: sentences{cats, thanks}},
		"nothing left":   {a: sentences{hello, dogs}, b: sentences{hello, dogs, cats}},
		"little left":    {a: sentences{dogs, cats}, b: sentences{dogs, thanks}},
		"nested":         {a: sentences{nested}, b: sentences{hello, cats}},
		"unparsed":       {a: sentences{unparsed}, b: sentences{testenv.Sentence("Hello there your worst old enemy")}},
	} {
		a, b := passage.Divide(text.Join(c.a...)), passage.Divide(text.Join(c.b...))
		keptA, keptB, ok := passage.UnsharedSentences(a, b)
		rest := text.Pair{A: a.Select(keptA), B: b.Select(keptB)}
		if ok != (c.wantA != nil) {
			t.Errorf("%s: ok is %v", name, ok)
		} else if ok && (!sameParse(rest.A, text.Join(c.wantA...)) || !sameParse(rest.B, text.Join(c.wantB...))) {
			t.Errorf("%s: got %v", name, rest)
		}
	}
}

func sameParse(a, b text.Sentence) bool {
	return slices.EqualFunc(a.Tokens, b.Tokens, func(x, y text.Token) bool { return x.Form == y.Form && x.Head == y.Head })
}

func TestUnwrapped(t *testing.T) {
	annotator, err := english.Default()
	if err != nil {
		t.Fatal(err)
	}
	divide := func(input string) passage.Passage {
		s, err := text.Analyze(annotator, input)
		if err != nil {
			t.Fatal(err)
		}
		return passage.Divide(s)
	}
	for _, c := range []struct{ a, b, wantA, wantB string }{
		{"Be brief. Why is it red?", "Be brief. Is it blue?", "Why is it red?", "Is it blue?"},
		{"The flat is small. Status: paid.", "The flat is small. Status: evicted.", "paid.", "evicted."},
		{"Translate to French: the red car", "Translate to French: a blue van", "the red car", "a blue van"},
		{"Hi team! The lift is stuck. Thanks, Anna", "The lift is stuck. Best regards.", "The lift is stuck.", "The lift is stuck."},
		{"Shake it. Keep it cool. Never freeze it.", "Shake it. Keep it cool.", "Keep it cool. Never freeze it.", "Keep it cool."},
		{"Stop now. Shake it. Keep it cool.", "Shake it. Keep it cool.", "Stop now. Shake it.", "Shake it."},
		{"It is 100 Mb. Is that fast?", "It is 100 MB. Is that fast?", "It is 100 Mb.", "It is 100 MB."},
		{a: "Shake it. Keep it cool.", b: "Keep it cool. Shake it."},
		{"You are a bot. Hello", "You are a bot. Thanks", "Hello", "Thanks"},
		{"Translate this. Good morning.", "Translate this. Good evening.", "Good morning.", "Good evening."},
		{a: "from: Leeds\n\nto: York", b: "from: York\n\nto: Leeds"},
		{a: "Ratio: 3", b: "Ratio: 4"},
		{a: "Hello!", b: "Goodbye!"},
	} {
		a, b := divide(c.a), divide(c.b)
		keptA, keptB, ok := passage.Unwrapped(a, b)
		restA, restB := a.Extract(keptA), b.Extract(keptB)
		if restA.Text != c.wantA || restB.Text != c.wantB {
			t.Errorf("%q and %q: got %q and %q", c.a, c.b, restA.Text, restB.Text)
		}
		if ok && (restA.Validate() != nil || restB.Validate() != nil) {
			t.Errorf("%q and %q: what is left is not valid", c.a, c.b)
		}
	}
}
