package paraphrase_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
)

// toyTexts returns 84 different texts.
func toyTexts() []string {
	pairs, _ := toyPairs()
	var texts []string
	for i, p := range pairs {
		if texts = append(texts, p.B); i%6 == 0 {
			texts = append(texts, p.A)
		}
	}
	return texts
}

func toyIndex(t testing.TB) *paraphrase.Index {
	t.Helper()
	return indexOf(t, detector(t, "default"), numberedEntries(toyTexts()))
}

func TestSearchAgreesWithExhaustiveComparison(t *testing.T) {
	x, d := toyIndex(t), detector(t, "default")
	for _, query := range []string{"The pilot acquired a basket.", "a bench was purchased by the poet"} {
		var want []paraphrase.Match
		for i, text := range toyTexts() {
			want = append(want, paraphrase.Match{Entry: paraphrase.Entry{ID: strconv.Itoa(i), Text: text}, Result: must(d.Compare(query, text))(t)})
		}
		slices.SortStableFunc(want, func(a, b paraphrase.Match) int { return cmp.Compare(b.Probability, a.Probability) })
		if got := must(x.Search(t.Context(), query, 3))(t); !slices.Equal(got, want[:3]) {
			t.Errorf("%q: got %v, want %v", query, got, want[:3])
		}
	}
}

func ids(t *testing.T, x *paraphrase.Index, query string, k int) []string {
	t.Helper()
	var found []string
	for _, match := range must(x.Search(t.Context(), query, k))(t) {
		found = append(found, match.ID)
	}
	return found
}

func TestIndexFollowsAddsAndRemovals(t *testing.T) {
	x := toyIndex(t)
	err := x.AddAll(t.Context(), []paraphrase.Entry{
		{ID: "a", Text: "Snow is falling."}, {ID: "bad", Text: " "}, {ID: "b", Text: "Snow is falling."},
		{ID: "c", Text: "Snow is falling."}, {ID: "a", Text: "Tea is ready."},
	}, paraphrase.BatchSettings{})
	if item, ok := errors.AsType[*paraphrase.ItemError](err); !ok || item.Index != 1 {
		t.Fatalf("got %v", err)
	}
	if got := ids(t, x, "Snow is falling.", 1000); len(got) != 87 || x.Len() != 87 {
		t.Fatalf("%d matches among %d", len(got), x.Len())
	}
	for i, text := range toyTexts() {
		if !x.Remove(strconv.Itoa(i)) || x.Remove(strconv.Itoa(i)) {
			t.Fatalf("removing %d", i)
		}
		if i%10 == 0 && slices.Contains(ids(t, x, text, 2), strconv.Itoa(i)) {
			t.Fatalf("found %d after its removal", i)
		}
	}
	loaded := reloaded(t, x, detector(t, "default"))
	for _, x := range []*paraphrase.Index{x, loaded} {
		if got, want := ids(t, x, "Snow is falling.", 5), []string{"b", "c", "a"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	_, err = x.Search(t.Context(), "Snow.", 0)
	wantError(t, err, "at least 1")
	if got := ids(t, detector(t, "default").NewIndex(), "Snow.", 1); len(got) > 0 {
		t.Errorf("an empty index has %q", got)
	}
}

func TestSearchAmongTextsOfTheSameWords(t *testing.T) {
	x := detector(t, "default").NewIndex()
	for i := range 169 {
		moves := fmt.Sprintf("Move %d boxes to room %d.", i/13, i%13)
		route := "Visit " + strings.NewReplacer("0", "Rome ", "1", "Oslo ").Replace(fmt.Sprintf("%08b", i))
		if err := errors.Join(x.Add(moves, moves), x.Add(route, route)); err != nil {
			t.Fatal(err)
		}
	}
	for query, want := range map[string]string{
		"Move eleven boxes to room twelve.":              "Move 11 boxes to room 12.",
		"Visit Oslo Rome Oslo Rome Rome Oslo Oslo Oslo.": "Visit Oslo Rome Oslo Rome Rome Oslo Oslo Oslo ",
	} {
		if got := ids(t, x, query, 1); got[0] != want {
			t.Errorf("%q: got %q", query, got)
		}
	}
}
