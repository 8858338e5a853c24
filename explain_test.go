package paraphrase_test

import (
	"math"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/atf"
	"github.com/paraphrase/paraphrase/feature"
)

func TestExplanationAccountsForTheRealScore(t *testing.T) {
	everyModel(t, func(t *testing.T, d *paraphrase.Detector) {
		for _, p := range probes {
			for _, p := range []paraphrase.Pair{p, {A: p.B, B: p.A}} {
				e := must(d.Explain(p.A, p.B))(t)
				sum := e.Base
				for _, w := range e.Weights {
					sum += w.Share
				}
				if e.Result != must(d.Compare(p.A, p.B))(t) || math.Abs(sum-e.Score) > 1e-6 {
					t.Errorf("%v: result %v, score %v, sum of shares %v", p, e.Result, e.Score, sum)
				}
				for _, link := range e.Links {
					if p.A[link.A.Start:link.A.End] != link.A.Text || p.B[link.B.Start:link.B.End] != link.B.Text {
						t.Errorf("%v: the spans of %+v are off", p, link)
					}
				}
			}
		}
	})
}

func TestExplanationShowsConflicts(t *testing.T) {
	d := detector(t, "default")
	for _, c := range []struct {
		a, b string
		kind feature.ConflictKind
		inB  string
	}{
		{"The refund was approved.", "The refund wasn’t approved.", "negation", "n’t"},
		{"Send 5 boxes to Oslo.", "Send 50 boxes to Oslo.", "number", "50"},
		{"Send 5 boxes to Oslo.", "Send 5 boxes to Bergen.", "name", "Bergen"},
		{"The lift goes to the upper deck.", "The lift goes to the lower deck.", "antonym", "lower"},
		{"The fox followed the hunter.", "The hunter followed the fox.", "role", "fox"},
	} {
		e := must(d.Explain(c.a, c.b))(t)
		shown := slices.ContainsFunc(e.Conflicts, func(conflict paraphrase.Conflict) bool {
			return conflict.Kind == c.kind && slices.ContainsFunc(conflict.B, func(s paraphrase.Span) bool { return c.b[s.Start:s.End] == c.inB })
		})
		if e.Paraphrase || !shown {
			t.Errorf("%q / %q: %v, conflicts %+v", c.a, c.b, e.Result, e.Conflicts)
		}
	}
}

func TestExplanationKeepsTheOriginalWords(t *testing.T) {
	var linked []string
	for _, link := range must(detector(t, "default").Explain("She says no.", "She said no."))(t).Links {
		linked = append(linked, link.A.Text+"="+link.B.Text)
	}
	if want := []string{"She=She", "says=said", "no=no"}; !slices.Equal(linked, want) {
		t.Errorf("got %q, want %q", linked, want)
	}
}

func TestFragmentIsJudgedByTheModelsOwnClassifier(t *testing.T) {
	d := detector(t, paraphrase.RecipeSMKLKATC)
	const short = "The nurse bought a piano"
	for extra, ancillary := range map[string]bool{
		"local news reports said late yesterday evening": true,
		"robbed three banks and burned two old barns":    false,
	} {
		f := must(d.Explain(short+".", short+", "+extra+"."))(t).Fragment
		if f == nil || f.Side != atf.SideB || f.Text != extra || f.Ancillary != ancillary {
			t.Errorf("%q: got %+v", extra, f)
		}
	}
}

func TestFragmentLeavesOutSynonyms(t *testing.T) {
	const aside = "two senior officials told reporters"
	f := must(detector(t, "default").Explain("The firm bought three cars, "+aside+".", "The firm purchased 3 automobiles."))(t).Fragment
	if f == nil || f.Side != atf.SideA || f.Text != aside || !f.Ancillary {
		t.Errorf("got %+v", f)
	}
}
