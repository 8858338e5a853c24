package paraphrase_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/english"
)

var helpDesk = []paraphrase.Entry{
	{ID: "p1", Group: "password", Text: "How do I reset my password?", Payload: "Use the link."},
	{ID: "p2", Group: "password", Text: "I forgot my password."},
	{ID: "r1", Group: "refund", Text: "How do I get a refund?"},
	{ID: "r2", Group: "refund", Text: "I want my money back."},
	{ID: "hours", Text: "When does the shop open?"},
	{ID: "theirs", Tenant: "other", Group: "password", Text: "I forgot my password."},
}

func indexOf(t testing.TB, d *paraphrase.Detector, entries []paraphrase.Entry) *paraphrase.Index {
	t.Helper()
	x := must(d.NewIndexWith(paraphrase.IndexSettings{LongTexts: true}))(t)
	if err := x.AddAll(t.Context(), entries, paraphrase.BatchSettings{}); err != nil {
		t.Fatal(err)
	}
	return x
}

func numberedEntries(texts []string) []paraphrase.Entry {
	entries := make([]paraphrase.Entry, len(texts))
	for i, text := range texts {
		entries[i] = paraphrase.Entry{ID: strconv.Itoa(i), Text: text}
	}
	return entries
}

// hitIDs returns the IDs that a search finds, with spaces between them.
func hitIDs(t *testing.T, x *paraphrase.Index, query string, s paraphrase.SearchSettings) string {
	t.Helper()
	var found []string
	for _, hit := range must(x.Find(t.Context(), query, s))(t) {
		found = append(found, hit.ID)
	}
	return strings.Join(found, " ")
}

func TestFindSettings(t *testing.T) {
	type settings = paraphrase.SearchSettings
	x := indexOf(t, detector(t, "default"), helpDesk)
	for want, s := range map[string]settings{
		"p2 p1":  {K: 2},
		"p2":     {MinScore: 0.95},
		"theirs": {Tenant: "other"},
		"":       {Tenant: "nobody"},
		"p1":     {K: 1, Groups: true, Filter: func(e paraphrase.Entry) bool { return e.ID != "p2" }},
	} {
		for _, s.Rank = range []paraphrase.Ranking{paraphrase.ByRelevance, paraphrase.ByMeaning} {
			if got := hitIDs(t, x, "I forgot my password.", s); got != want {
				t.Errorf("%+v: got %q, want %q", s, got, want)
			}
		}
	}
	for _, rank := range []paraphrase.Ranking{paraphrase.ByRelevance, paraphrase.ByMeaning} {
		got := strings.Fields(hitIDs(t, x, "I forgot my password.", settings{Rank: rank, Groups: true, K: math.MaxInt}))
		if len(got) != 3 || got[0] != "p2" {
			t.Errorf("the groups are %q", got)
		}
	}

	for _, s := range []settings{{K: -1}, {Rank: 2}, {MinScore: math.NaN()}} {
		if _, err := x.Find(t.Context(), "Hi.", s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

func TestMeaningBeatsANearMiss(t *testing.T) {
	const query = "Send 5 boxes to the Oslo office."
	d := detector(t, "default")
	x := indexOf(t, d, numberedEntries([]string{"Send 50 boxes to the Oslo office.", "Please ship five boxes to the office in Oslo."}))
	if got := hitIDs(t, x, query, paraphrase.SearchSettings{Rank: paraphrase.ByMeaning}); got != "1 0" {
		t.Errorf("got %s", got)
	}

	judged := must(x.Find(t.Context(), query, paraphrase.SearchSettings{Judge: true}))(t)
	for i, hit := range must(x.Find(t.Context(), query, paraphrase.SearchSettings{}))(t) {
		want := must(d.Compare(query, hit.Text))(t)
		if hit.Judged || math.Abs(hit.Similarity-want.Similarity) > 0.003 || judged[i].Result != want || judged[i].Score != hit.Score {
			t.Errorf("got %+v and %+v, want %+v", hit, judged[i], want)
		}
	}
}

func TestFilterAndTenantCostNoRecall(t *testing.T) {
	const query = "The baker bought 7 ladders."
	own := []paraphrase.Entry{{ID: "near", Tenant: "small", Text: "A cook got some steps."}, {ID: "far", Tenant: "small", Text: "It may snow."}}
	alone := must(indexOf(t, detector(t, "default"), own).Find(t.Context(), query, paraphrase.SearchSettings{Tenant: "small"}))(t)

	crowd := append(numberedEntries(numberedTexts(3000)), paraphrase.Entry{ID: "rare", Text: "It may snow."})
	x := indexOf(t, detector(t, "default"), slices.Concat(crowd, own))
	if got := must(x.Find(t.Context(), query, paraphrase.SearchSettings{Tenant: "small"}))(t); len(got) != 2 || !slices.Equal(got, alone) {
		t.Errorf("got %v, and without the other tenant %v", got, alone)
	}
	if got := hitIDs(t, x, query, paraphrase.SearchSettings{Filter: func(e paraphrase.Entry) bool { return e.ID == "rare" }}); got != "rare" {
		t.Errorf("the filter gave %q", got)
	}
}

func TestALargeGroupDoesNotHideTheOthers(t *testing.T) {
	entries := numberedEntries(numberedTexts(1000))
	for i := range entries {
		entries[i].Group = "ladders"
	}
	x := indexOf(t, detector(t, "default"), slices.Concat(entries, helpDesk))
	for _, rank := range []paraphrase.Ranking{paraphrase.ByRelevance, paraphrase.ByMeaning} {
		if got := strings.Fields(hitIDs(t, x, entries[7].Text, paraphrase.SearchSettings{Rank: rank, Groups: true})); len(got) != 4 || got[0] != "7" {
			t.Errorf("got %q", got)
		}
	}
}

func TestLongTextsAreFoundButNotJudged(t *testing.T) {
	d := must(paraphrase.DefaultWith(paraphrase.Settings{MaxTokens: 30}))(t)
	report := "The printer jams. " + strings.Repeat("at line 7 ", 40)
	if err := d.NewIndex().Add("a", report); !errors.Is(err, text.ErrTooLong) {
		t.Errorf("without LongTexts: %v", err)
	}

	x := indexOf(t, d, numberedEntries([]string{"It may snow.", report}))
	for _, query := range []string{"The printer is jammed.", report} {
		hits := must(x.Find(t.Context(), query, paraphrase.SearchSettings{Judge: true}))(t)
		if hits[0].ID != "1" || hits[0].Judged || hits[1].Judged != (query != report) {
			t.Errorf("%.30q: got %+v", query, hits)
		}
	}
}

func TestFindAllGoesOnPastBadQueries(t *testing.T) {
	x, queries := indexOf(t, detector(t, "default"), helpDesk), []string{"lost password", " ", "opening hours"}
	found, err := x.FindAll(t.Context(), queries, paraphrase.SearchSettings{}, paraphrase.BatchSettings{Workers: 1})
	if bad, ok := errors.AsType[*paraphrase.ItemError](err); !ok || bad.Index != 1 || !errors.Is(err, text.ErrEmpty) {
		t.Errorf("got %v", err)
	}
	for _, i := range []int{0, 2} {
		if want := must(x.Find(t.Context(), queries[i], paraphrase.SearchSettings{}))(t); !slices.Equal(found[i], want) {
			t.Errorf("got %v, want %v", found[i], want)
		}
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := x.FindAll(ended, queries, paraphrase.SearchSettings{}, paraphrase.BatchSettings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestIndexUsesTheProjection(t *testing.T) {
	m := detector(t, "default").Model()
	m.Space = paraphrase.Space{Encoder: vowelEncoder("1", new(atomic.Int64)), Projection: [][]float32{{1, 0, 0, 0, 0}, {0, 0, 1, 0, 0}}}
	x := indexOf(t, must(paraphrase.New(m, paraphrase.Settings{}))(t), numberedEntries([]string{"bi be be", "ta tu tu"}))
	if hits := must(x.Find(t.Context(), "ma me me", paraphrase.SearchSettings{}))(t); hits[0].ID != "1" || hits[0].Similarity < 0.999 {
		t.Errorf("got %+v", hits)
	}
}

func TestMeasure(t *testing.T) {
	// Only the vowels count, since no two texts share a word.
	d := must(detector(t, "default").WithEncoder(vowelEncoder("1", new(atomic.Int64))))(t)
	x := indexOf(t, d, []paraphrase.Entry{{ID: "1", Group: "A", Text: "ba"}, {ID: "E", Text: "be"}})
	m := must(x.Measure(t.Context(), []paraphrase.LabeledQuery{
		{Text: "ca", Answer: "A"},    // right, at cosine 1
		{Text: "ceea", Answer: "A"},  // second, behind a hit at 0.89
		{Text: "ceu", Answer: "E"},   // right, at 0.71
		{Text: "cauu"},               // 0.45
		{Text: "co", Answer: "gone"}, // 0
	}, paraphrase.SearchSettings{}, paraphrase.BatchSettings{}))(t)

	want := paraphrase.SearchMetrics{InScope: 3, OutOfScope: 2, Missing: 1, Top1: 2.0 / 3, Top5: 1, MRR: 2.5 / 3}
	if diff := cmp.Diff(want, m, cmpopts.IgnoreUnexported(want)); diff != "" {
		t.Error(diff)
	}
	for precision, want := range map[float64]paraphrase.SearchPoint{
		0:   {Accuracy: 0.8, Precision: 2.0 / 3, Recall: 2.0 / 3, Refused: 1},
		0.9: {Accuracy: 0.6, Precision: 1, Recall: 1.0 / 3, Refused: 1},
	} {
		got, ok := m.Choose(precision)
		want.MinScore = got.MinScore
		if !ok || got != want || m.At(got.MinScore) != want {
			t.Errorf("at precision %v: got %+v, want %+v", precision, got, want)
		}
	}
}

// A retypingAnnotator changes its input, or gives tokens without it.
type retypingAnnotator struct {
	retype func(string) string
	noText bool
}

func (a retypingAnnotator) Annotate(input string) ([]text.Sentence, error) {
	annotator, err := english.Default()
	if err != nil {
		return nil, err
	}
	sentences, err := annotator.Annotate(a.retype(input))
	for i := 0; a.noText && i < len(sentences); i++ {
		sentences[i].Text = ""
		for j := range sentences[i].Tokens {
			sentences[i].Tokens[j].Start, sentences[i].Tokens[j].End = 0, 0
		}
	}
	return sentences, err
}

func TestIndexKeepsTextsAsGiven(t *testing.T) {
	const given = "Hello there. "
	for _, annotator := range []retypingAnnotator{{strings.TrimSpace, false}, {strings.ToLower, false}, {strings.Clone, true}} {
		d := must(paraphrase.DefaultWith(paraphrase.Settings{Annotator: annotator}))(t)
		x := d.NewIndex()
		for range 2 {
			if err := x.Add("a", given); err != nil {
				t.Fatal(err)
			}
			matches := must(reloaded(t, x, d).Search(t.Context(), given, 5))(t)
			if len(matches) != 1 || matches[0].Text != given || matches[0].Probability != 1 {
				t.Errorf("got %+v", matches)
			}
			if !x.Remove("a") || reloaded(t, x, d).Len() != 0 || len(ids(t, x, given, 5)) != 0 {
				t.Error("the entry is still there")
			}
		}
	}
}

func TestZeroIndexSaysSo(t *testing.T) {
	var x paraphrase.Index
	_, searchErr := x.Search(t.Context(), "Hi.", 1)
	_, measureErr := x.Measure(t.Context(), []paraphrase.LabeledQuery{{Text: "Hi."}}, paraphrase.SearchSettings{}, paraphrase.BatchSettings{})
	for _, err := range []error{searchErr, measureErr, x.Add("a", "Hi."), x.AddAll(t.Context(), nil, paraphrase.BatchSettings{}), x.Save(io.Discard)} {
		wantError(t, err, "did not come from NewIndex")
	}
	if _, has := x.Get("a"); has || x.Remove("a") || x.Len() != 0 || len(slices.Collect(x.All())) != 0 {
		t.Error("it is not empty")
	}
}

// The second round takes minutes if replacing an entry costs as much as its text has IDs.
func TestManyIDsOfOneText(t *testing.T) {
	n := 100_000
	if testing.Short() {
		n = 1000
	}
	entries := numberedEntries(slices.Repeat([]string{"Same again."}, n))
	x := indexOf(t, detector(t, "default"), entries)
	slices.Reverse(entries)
	if err := x.AddAll(t.Context(), entries, paraphrase.BatchSettings{}); err != nil || x.Len() != n {
		t.Fatalf("%d entries, error %v", x.Len(), err)
	}
	if got, want := hitIDs(t, x, "Same again.", paraphrase.SearchSettings{K: 2}), fmt.Sprint(n-1, n-2); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
