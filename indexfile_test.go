package paraphrase_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/wire"
)

func savedIndex(t testing.TB, x *paraphrase.Index) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := x.Save(&file); err != nil {
		t.Fatal(err)
	}
	return &file
}

func reloaded(t testing.TB, x *paraphrase.Index, d *paraphrase.Detector) *paraphrase.Index {
	t.Helper()
	return must(d.LoadIndex(t.Context(), savedIndex(t, x), paraphrase.BatchSettings{}))(t)
}

func TestLoadingEncodesOnlyForAnotherEncoder(t *testing.T) {
	var encoded atomic.Int64
	with := func(hash string) *paraphrase.Detector {
		return must(detector(t, "default").WithEncoder(vowelEncoder(hash, &encoded)))(t)
	}
	x := indexOf(t, with("1"), helpDesk)
	want := must(x.Find(t.Context(), "lost password", paraphrase.SearchSettings{Groups: true}))(t)

	for hash, texts := range map[string]int64{"1": 0, "2": 5} {
		encoded.Store(0)
		loaded := reloaded(t, x, with(hash))
		if encoded.Load() != texts {
			t.Errorf("encoder %s: %d texts were encoded, want %d", hash, encoded.Load(), texts)
		}
		if got := slices.Collect(loaded.All()); !slices.Equal(got, helpDesk) {
			t.Errorf("the entries are %v", got)
		}
		if got, _ := loaded.Get("p1"); got != helpDesk[0] {
			t.Errorf("Get gave %v", got)
		}
		if got := must(loaded.Find(t.Context(), "lost password", paraphrase.SearchSettings{Groups: true}))(t); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// releasedIndex is the payload of version 1 for the text "Hi." under the IDs a and b.
const releasedIndex = "\x02\x06Hi.\x04\x02a\x02b"

func indexFormat(version int) wire.Format {
	return wire.Format{Kind: "paraphrase index", Version: version}
}

func TestReleasedIndexLoads(t *testing.T) {
	d := detector(t, "default")
	x := must(d.LoadIndex(t.Context(), enveloped(t, indexFormat(1), []byte(releasedIndex)), paraphrase.BatchSettings{}))(t)
	if got := ids(t, x, "Hi.", 5); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}

	file := must(os.ReadFile("testdata/models/v1.index"))(t)
	x = must(d.LoadIndex(t.Context(), bytes.NewReader(file), paraphrase.BatchSettings{}))(t)
	if got := must(x.Search(t.Context(), "where's my order", 1))(t); got[0].Text != "Where is my order?" {
		t.Errorf("got %v", got)
	}
}

func FuzzLoadIndex(f *testing.F) {
	d := detector(f, "default")
	f.Add([]byte(releasedIndex), true)
	current := must(indexFormat(2).Read(savedIndex(f, indexOf(f, d, helpDesk[:3]))))(f)
	f.Add(must(io.ReadAll(current))(f), false)
	f.Fuzz(func(t *testing.T, payload []byte, released bool) {
		format := indexFormat(2)
		if released {
			format = indexFormat(1)
		}
		x, err := d.LoadIndex(t.Context(), enveloped(t, format, payload), paraphrase.BatchSettings{})
		if err != nil {
			return
		}
		for e := range x.All() {
			hits, err := x.Find(t.Context(), "Hello.", paraphrase.SearchSettings{Tenant: e.Tenant, Groups: true})
			if err == nil && len(hits) == 0 || !x.Remove(e.ID) {
				t.Errorf("%+v is lost", e)
			}
		}
	})
}

func TestSearchingWhileWritingAndSaving(t *testing.T) {
	const workers, rounds = 4, 15
	d := detector(t, "default")
	x := indexOf(t, d, helpDesk)

	var writers sync.WaitGroup
	for worker := range workers {
		writers.Go(func() {
			for i := range rounds {
				e := paraphrase.Entry{ID: fmt.Sprint(worker, "/", i), Tenant: fmt.Sprint(worker % 2), Text: fmt.Sprintf("Worker %d moved crate %d.", worker, 100+i)}
				e.Group, e.Payload = e.ID, e.Text
				err := x.Put(t.Context(), e)
				hits, findErr := x.Find(t.Context(), e.Text, paraphrase.SearchSettings{Rank: paraphrase.Ranking(i % 2), Tenant: e.Tenant, Groups: i%4 < 2})
				if err != nil || findErr != nil || hits[0].Entry != e || i%3 > 0 && !x.Remove(e.ID) {
					t.Errorf("%s: %v, %v, %v", e.ID, hits, err, findErr)
				}
			}
		})
	}
	var finished atomic.Bool
	go func() {
		writers.Wait()
		finished.Store(true)
	}()
	defer writers.Wait()

	for last := false; !last; {
		last = finished.Load()
		entries := slices.Collect(reloaded(t, x, d).All())
		torn := slices.ContainsFunc(entries[len(helpDesk):], func(e paraphrase.Entry) bool { return e.Payload != e.Text })
		if torn || last && len(entries) != len(helpDesk)+workers*rounds/3 {
			t.Fatalf("a saved index has %v", entries)
		}
	}
}
