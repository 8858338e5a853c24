package paraphrase_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/feature"
)

func TestReasons(t *testing.T) {
	d := detector(t, "default")
	for _, c := range []struct{ a, b, want string }{
		{"How do I install Python 3.1?", "How do I install Python 3.10?", "The versions differ: 3.1 and 3.10."},
		{"How do I install Python 3.10?", "How do I install Python 3.1?", "The versions differ: 3.10 and 3.1."},
		{"The refund was approved.", "The refund was not approved.", `Only the second text says "not".`},
		{"He bought a car.", "He purchased a car.", `These words mean the same here: "bought" and "purchased".`},
		{"The trail is 1.5 km long.", "The trail is 1500 m long.", `The values "1.5 km" and "1500 m" agree.`},
		{"<b>Payment</b> failed.", "Payment failed.", "The texts differ only in spacing, markup or typography."},
		{"Basil likes the sun.", "Who won the election?", "The texts are about different things."},
		{
			"The bridge will reopen to traffic in May, a spokesman said.", "The bridge will reopen to traffic in May.",
			`Only the first text says "spokesman said", which does not change the meaning.`,
		},
	} {
		if got := must(d.Explain(c.a, c.b))(t).Reasons; got[0].Text != c.want {
			t.Errorf("%q / %q: got %+v", c.a, c.b, got)
		}
	}
}

func TestReasonsNeverContradictTheVerdict(t *testing.T) {
	pairs, _ := goldenPairs(t)
	accepting := []string{"does not change", "do not change", "mean the same", " agree."}
	rejecting := []string{" differ:", "opposites", "different things", "changed places", "Strict mode"}
	d := detector(t, "default")
	for _, d := range []*paraphrase.Detector{d, d.WithStrict(true), must(d.WithThreshold(0.99))(t), detector(t, paraphrase.RecipeSMK)} {
		for i := 0; i < len(pairs); i += 3 {
			p := pairs[i]
			e, forbidden := must(d.Explain(p.A, p.B))(t), accepting
			if e.Paraphrase {
				forbidden = rejecting
			}
			if len(e.Reasons) == 0 || e.Result != must(d.Compare(p.A, p.B))(t) {
				t.Errorf("%v: no reason, or another result", p)
			}
			for _, r := range e.Reasons {
				if slices.ContainsFunc(forbidden, func(words string) bool { return strings.Contains(r.Text, words) }) {
					t.Errorf("%v: %q beside %+v", p, r.Text, e.Result)
				}
				for _, span := range r.A {
					if p.A[span.Start:span.End] != span.Text {
						t.Errorf("%v: the span %+v is off", p, span)
					}
				}
			}
		}
	}
}

func TestStrictModeNamesTheConflict(t *testing.T) {
	for _, recipe := range []paraphrase.Recipe{"default", paraphrase.RecipeLK} {
		lenient := must(detector(t, recipe).WithThreshold(0))(t)
		d := must(paraphrase.Load(bytes.NewReader(saved(t, lenient.WithStrict(true))), paraphrase.Settings{}))(t)
		for _, c := range []struct {
			a, b string
			want feature.ConflictKind
		}{
			{"Is 100 Mb enough?", "Is 100 MB enough?", "amount"},
			{"What is 12*7?", "What is 12/7?", "operator"},
			{"I cannot log in.", "I cannot log out.", "particle"},
			{"It was sent.", "It was not sent.", feature.ConflictNegation},
			{"Die Zahlung ist heute bei uns angekommen.", "Die Zahlung ist heute nicht bei uns angekommen.", paraphrase.ConflictLanguage},
			{"Is 100 MB enough?", "is 100 MB enough", ""},
		} {
			if r := must(d.Compare(c.a, c.b))(t); r.Conflict != c.want || r.Paraphrase != (c.want == "") || !must(lenient.Compare(c.a, c.b))(t).Paraphrase {
				t.Errorf("%s: %q / %q: got %+v", recipe, c.a, c.b, r)
			}
		}
	}
}

func TestOtherLanguagesGetAFlagAndNoConfidence(t *testing.T) {
	for p, want := range map[paraphrase.Pair]bool{
		{A: "¿Dónde está mi pedido?", B: "¿Donde esta mi pedido?"}:                     true,
		{A: "El paquete llegó con la factura.", B: "El paquete llegó sin la factura."}: false,
		{A: "我想买这本书。", B: "我想卖这本书。"}:                                                   false,
	} {
		if r := must(detector(t, "default").Compare(p.A, p.B))(t); !r.NotEnglish || r.Paraphrase != want || r.Probability < 0.25 || r.Probability > 0.75 {
			t.Errorf("%v: got %+v", p, r)
		}
	}
}
