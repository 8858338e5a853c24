package text_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

func TestValidateNamesTheFault(t *testing.T) {
	for want, tokens := range map[string][]text.Token{
		"empty":         nil,
		"no form":       {{}},
		"spans bytes":   {{Form: "a", End: 9}},
		"starts before": {{Form: "b", Start: 2, End: 3}, {Form: "a", End: 1}},
		"has head 2":    {{Form: "a", Head: 2}},
		"own ancestor":  {{Form: "a"}, {Form: "b", Head: 3}, {Form: "c", Head: 2}},
	} {
		if err := (text.Sentence{Text: "a b", Tokens: tokens}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestJoinKeepsOffsetsAndHeads(t *testing.T) {
	pair := func(input string, at int) text.Sentence {
		return text.Sentence{Text: input, Tokens: []text.Token{
			{Form: input[at : at+2], Start: at, End: at + 2},
			{Form: ".", Head: 1, Start: at + 2, End: at + 3},
		}}
	}
	for want, parts := range map[string][]text.Sentence{
		"Go.  No.": {pair("Go.  No.", 0), pair("Go.  No.", 5)},
		"Go. No.":  {pair("Go.", 0), pair("No.", 0)},
		"Go. Go.":  {pair("Go.", 0), pair("Go.", 0)},
	} {
		joined := text.Join(parts...)
		if joined.Text != want || joined.Validate() != nil || joined.Tokens[2].Head != 0 || joined.Tokens[3].Head != 3 {
			t.Fatalf("got %+v, want %q", joined, want)
		}
		for _, token := range joined.Tokens {
			if got := joined.Text[token.Start:token.End]; got != token.Form {
				t.Errorf("%q: offsets give %q for %q", want, got, token.Form)
			}
		}
	}
}

func TestAlignIsSymmetricAndMaximal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sentence := func() text.Sentence {
		tokens := make([]text.Token, 1+random.IntN(9))
		for i := range tokens {
			tokens[i].Form = string(rune('a' + random.IntN(3)))
		}
		return text.Sentence{Tokens: tokens}
	}
	align := func(a, b text.Sentence) []text.Link {
		return text.Align(a, b, func(i, j int) float64 {
			if a.Tokens[i].Form == b.Tokens[j].Form {
				return 1
			}
			return 0
		})
	}
	for range 500 {
		a, b := sentence(), sentence()
		want := 0
		for _, letter := range []string{"a", "b", "c"} {
			want += min(strings.Count(a.String(), letter), strings.Count(b.String(), letter))
		}
		forward := align(a, b)
		if len(forward) != want {
			t.Fatalf("%v / %v: %d links, want %d", a, b, len(forward), want)
		}
		for _, link := range align(b, a) {
			if !slices.Contains(forward, text.Link{A: link.B, B: link.A, Similarity: 1}) {
				t.Fatalf("%v / %v: %v has no mirror in %v", a, b, link, forward)
			}
		}
	}
}
