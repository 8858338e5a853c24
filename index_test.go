package paraphrase_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/wire"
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
	var entries []paraphrase.Entry
	for i, text := range toyTexts() {
		entries = append(entries, paraphrase.Entry{ID: strconv.Itoa(i), Text: text})
	}
	x := detector(t, "default").NewIndex()
	if err := x.AddAll(t.Context(), entries, paraphrase.BatchSettings{}); err != nil {
		t.Fatal(err)
	}
	return x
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
	var file bytes.Buffer
	if err := x.Save(&file); err != nil {
		t.Fatal(err)
	}
	loaded := must(detector(t, "default").LoadIndex(t.Context(), &file, paraphrase.BatchSettings{}))(t)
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

func TestSearchingWhileAdding(t *testing.T) {
	x := detector(t, "default").NewIndex()
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := range 15 {
				id := fmt.Sprint(worker, "/", i)
				text := fmt.Sprintf("Worker %d moved crate %d.", worker, 100+i)
				err := x.Add(id, text)
				matches, searchErr := x.Search(t.Context(), text, 1)
				if err != nil || searchErr != nil || matches[0].ID != id || i%3 > 0 && !x.Remove(id) {
					t.Errorf("%s: %v, %v, %v", id, matches, err, searchErr)
				}
			}
		})
	}
	if group.Wait(); x.Len() != 20 {
		t.Errorf("%d entries, want 20", x.Len())
	}
}

// releasedIndex is the payload of version 1 for the text "Hi." under the IDs a and b.
const releasedIndex = "\x02\x06Hi.\x04\x02a\x02b"

var indexFormat = wire.Format{Kind: "paraphrase index", Version: 1}

func TestReleasedIndexLoads(t *testing.T) {
	x := must(detector(t, "default").LoadIndex(t.Context(), enveloped(t, indexFormat, []byte(releasedIndex)), paraphrase.BatchSettings{}))(t)
	if got := ids(t, x, "Hi.", 5); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzLoadIndex(f *testing.F) {
	f.Add([]byte(releasedIndex))
	d := detector(f, "default")
	f.Fuzz(func(t *testing.T, payload []byte) {
		file := enveloped(t, indexFormat, payload)
		if x, err := d.LoadIndex(t.Context(), file, paraphrase.BatchSettings{}); err == nil && len(ids(t, x, "Hello.", 3)) != min(3, x.Len()) {
			t.Error("a search misses entries")
		}
	})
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
