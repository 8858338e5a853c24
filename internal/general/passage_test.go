package general_test

import (
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/internal/general"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text"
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
		rest, ok := general.Unshared(general.Divide(text.Join(c.a...)), general.Divide(text.Join(c.b...)))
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
