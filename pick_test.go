package paraphrase_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
)

func TestPickFindsBothClasses(t *testing.T) {
	texts, groups := intents(t)
	d := detector(t, "default")
	picks := must(d.Pick(t.Context(), append(texts, texts...), paraphrase.PickSettings{Pairs: 20, Workers: 1}))(t)
	if len(picks) != 20 {
		t.Fatalf("%d picks", len(picks))
	}

	used, same := map[int]bool{}, 0
	for _, p := range picks {
		if p.A >= p.B || p.B >= len(texts) || used[p.A] || used[p.B] {
			t.Fatalf("%+v is out of order, or repeats a text", p)
		}
		used[p.A], used[p.B] = true, true
		if want := must(d.Compare(texts[p.A], texts[p.B]))(t); p.Result != want {
			t.Errorf("%+v, want %+v", p, want)
		}
		if groups[p.A] == groups[p.B] {
			same++
		}
	}
	if same < 6 || same > 15 { // Of 20 random pairs, three have one intent.
		t.Errorf("%d of the picks have one intent", same)
	}

	if again := must(d.Pick(t.Context(), append(texts, texts...), paraphrase.PickSettings{Pairs: 20, Workers: 3}))(t); !slices.Equal(again, picks) {
		t.Error("the picks depend on the number of workers")
	}
}

func TestPickFromFewOrBadTexts(t *testing.T) {
	texts, _ := intents(t)
	d := detector(t, "default")
	for n := 2; n < 8; n++ {
		if picks := must(d.Pick(t.Context(), texts[:n], paraphrase.PickSettings{}))(t); len(picks) == 0 || len(picks) > n/2 {
			t.Errorf("%d picks of %d texts", len(picks), n)
		}
	}

	_, err := d.Pick(t.Context(), []string{"Hello.", "Hello."}, paraphrase.PickSettings{})
	wantError(t, err, "two different texts")
	_, err = d.Pick(t.Context(), texts, paraphrase.PickSettings{Pairs: -1})
	wantError(t, err, "negative")
	texts[7] = " "
	_, err = d.Pick(t.Context(), texts, paraphrase.PickSettings{})
	if item, ok := errors.AsType[*paraphrase.ItemError](err); !ok || item.Index != 7 {
		t.Errorf("got %v, want an error about item 7", err)
	}
}
