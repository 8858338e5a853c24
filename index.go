package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/internal/neighbor"
)

// An Index holds texts under your own IDs, and finds those that are relevant to a query or
// that mean the same. It keeps each text's vector and its weightiest words, about a kilobyte
// in all, and analyses a text only when it has to judge it.
//
// It is safe for concurrent use, searching while adding and saving included. Make one with
// [Detector.NewIndex], [Detector.NewIndexWith] or [Detector.LoadIndex].
type Index struct {
	detector *Detector
	long     bool
	cache    *textCache

	mu      sync.RWMutex
	byID    map[string]*record
	shelves map[string]*shelf // By tenant.
	dim     dimension
	added   int64 // The records so far, removed ones included.
}

// IndexSettings control an [Index].
type IndexSettings struct {
	// LongTexts admits texts of more than [Settings.MaxTokens] tokens, such as tickets with
	// logs, up to the limit on bytes. They are found by relevance, but cannot be judged.
	LongTexts bool
	// CacheBytes bounds the analyses that are kept from one search to the next, 32 MiB by
	// default. A sentence takes about 20 KB.
	CacheBytes int64
}

const defaultIndexCache = 32 << 20

// An Entry is a text, its ID, and whatever else is kept with it.
type Entry struct {
	// ID names the entry in the whole index, whatever its tenant.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Group joins the entries that are examples of one thing, such as the wordings of a
	// question. An entry without one is a group by itself.
	Group string `json:"group,omitempty"`
	// Tenant says whose the entry is. A search sees one tenant's entries, and the others'
	// affect neither its results nor its cost.
	Tenant string `json:"tenant,omitempty"`
	// Payload is any data of your own, such as an answer or a JSON document.
	Payload string `json:"payload,omitempty"`
}

// A groupKey is the same for the entries of one group, and only for them.
type groupKey struct{ group, id string }

func (e Entry) groupKey() groupKey {
	if e.Group == "" {
		return groupKey{id: e.ID}
	}
	return groupKey{group: e.Group}
}

var errZeroIndex = errors.New("the Index did not come from NewIndex, NewIndexWith or LoadIndex")

// NewIndex returns an empty index that measures and judges with d.
func (d *Detector) NewIndex() *Index { return d.newIndex(IndexSettings{}) }

// NewIndexWith is [Detector.NewIndex] with settings.
func (d *Detector) NewIndexWith(s IndexSettings) (*Index, error) {
	if s.CacheBytes < 0 {
		return nil, fmt.Errorf("paraphrase: CacheBytes is %d, and must not be negative", s.CacheBytes)
	}
	return d.newIndex(s), nil
}

func (d *Detector) newIndex(s IndexSettings) *Index {
	return &Index{
		detector: d, long: s.LongTexts, cache: newTextCache(d.reader, cmp.Or(s.CacheBytes, defaultIndexCache)),
		byID: map[string]*record{}, shelves: map[string]*shelf{},
	}
}

// Len returns the number of IDs.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.byID)
}

// Get returns the entry that has the ID, and whether there is one.
func (x *Index) Get(id string) (Entry, bool) {
	x.mu.RLock()
	defer x.mu.RUnlock()

	r := x.byID[id]
	if r == nil {
		return Entry{}, false
	}
	return r.entry(), true
}

// All yields the entries of every tenant, as they were when the loop began, in the order in
// which they were added. The loop may change the index.
func (x *Index) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		x.mu.RLock()
		records := x.records()
		x.mu.RUnlock()

		slices.SortFunc(records, byAge)
		for _, r := range records {
			if !yield(r.entry()) {
				return
			}
		}
	}
}

func (x *Index) records() []*record {
	records := make([]*record, 0, len(x.byID))
	for _, r := range x.byID {
		records = append(records, r)
	}
	return records
}

// Add stores a text under id, in place of any entry that id had.
func (x *Index) Add(id, text string) error {
	return x.Put(context.Background(), Entry{ID: id, Text: text})
}

// Put stores an entry, in place of any that has its ID.
func (x *Index) Put(ctx context.Context, e Entry) error {
	if x.detector == nil {
		return fmt.Errorf("paraphrase: %w", errZeroIndex)
	}
	subjects, err := x.reader().encode(ctx, []string{e.Text})
	if err == nil {
		err = x.insert(e, subjects[0].profile)
	}
	if err != nil {
		return fmt.Errorf("paraphrase: adding %.60q: %w", e.ID, err)
	}
	return nil
}

// AddAll adds entries in order, encoding them in parallel. Bad texts do not keep
// the others out: the error then joins an [*ItemError] for each. If ctx ends,
// nothing is added.
func (x *Index) AddAll(ctx context.Context, entries []Entry, s BatchSettings) error {
	if x.detector == nil {
		return fmt.Errorf("paraphrase: %w", errZeroIndex)
	}
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = entry.Text
	}
	distinct, numbers := deduplicate(texts)

	// Only the profiles are kept, since the vectors are four times their size.
	profiles, faults := make([]*neighbor.Profile, len(distinct)), make([]error, len(distinct))
	err := forBatches(ctx, len(distinct), stepBatch, s, func(from, to int) error {
		subjects, someFaults := x.reader().read(ctx, distinct[from:to])
		for i, fault := range someFaults {
			faults[from+i] = fault
			if fault == nil {
				profiles[from+i] = subjects[i].profile
			}
		}
		return nil
	})
	if err != nil {
		return err
	}

	entryFaults := make([]error, len(entries))
	for i, entry := range entries {
		entryFaults[i] = faults[numbers[i]]
		if entryFaults[i] == nil {
			entryFaults[i] = x.insert(entry, profiles[numbers[i]])
		}
	}
	return joinFaults(entryFaults)
}

func (x *Index) reader() subjectReader {
	return subjectReader{reader: x.detector.reader, long: x.long}
}

func (x *Index) insert(e Entry, p *neighbor.Profile) error {
	x.mu.Lock()
	defer x.mu.Unlock()

	if err := x.dim.admit(p); err != nil {
		return err
	}
	x.remove(e.ID)
	if x.shelves[e.Tenant] == nil {
		x.shelves[e.Tenant] = newShelf(e.Tenant)
	}
	x.added++
	x.byID[e.ID] = x.shelves[e.Tenant].add(e, p, x.added)
	return nil
}

// Remove takes id out, and reports whether it was there.
func (x *Index) Remove(id string) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.remove(id)
}

func (x *Index) remove(id string) bool {
	r := x.byID[id]
	if r == nil {
		return false
	}

	s := r.item.shelf
	delete(x.byID, id)
	s.remove(r)
	if s.byText[r.item.text] == nil {
		x.cache.forget(r.item.text)
	}
	if len(s.byText) == 0 {
		delete(x.shelves, s.tenant)
	}
	return true
}
