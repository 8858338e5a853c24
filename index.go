package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/internal/parallel"
)

// An Index holds texts under your own IDs and finds the paraphrases of a query
// among them. A cheap stage picks candidates by rare shared words and by word
// vectors, and the detector judges those. It is safe for concurrent use, searching
// while adding included. Make one with [Detector.NewIndex].
type Index struct {
	detector *Detector
	profiler *neighbor.Profiler

	mu     sync.RWMutex
	table  *neighbor.Table
	slots  []*indexed // In step with the table; nil where removed.
	byText map[string]*indexed
	byID   map[string]*indexed
}

// A candidate is a text made ready for both stages.
type candidate struct {
	text    *Text
	profile *neighbor.Profile
}

// An indexed text is kept once, however many IDs have it.
type indexed struct {
	candidate
	slot int
	ids  []string
}

// An Entry is a text and its ID.
type Entry struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// A Match is an entry and the verdict on it and a query.
type Match struct {
	Entry
	Result
}

// NewIndex returns an empty index that judges with d.
func (d *Detector) NewIndex() *Index {
	profiler := neighbor.NewProfiler(d.vectors)
	return &Index{
		detector: d, profiler: profiler, table: neighbor.NewTable(profiler),
		byText: map[string]*indexed{}, byID: map[string]*indexed{},
	}
}

func (d *Detector) candidate(ctx context.Context, p *neighbor.Profiler, input string) (candidate, error) {
	texts, err := d.reader.read(ctx, []string{input})
	if err != nil {
		return candidate{}, err
	}
	return candidate{texts[0], p.Profile(texts[0].sentence)}, nil
}

// candidates analyses texts in parallel. A bad text has a fault instead.
func (d *Detector) candidates(ctx context.Context, p *neighbor.Profiler, inputs []string, s BatchSettings) (all []candidate, faults []error, err error) {
	texts, faults, err := d.reader.readAll(ctx, inputs, s)
	if err != nil {
		return nil, nil, err
	}
	all = make([]candidate, len(texts))
	err = parallel.For(ctx, len(texts), s.Workers, func(_, i int) error {
		if faults[i] == nil {
			all[i] = candidate{texts[i], p.Profile(texts[i].sentence)}
		}
		return nil
	})
	return all, faults, err
}

// Len returns the number of IDs.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.byID)
}

// Add stores a text under id, in place of any that id had.
func (x *Index) Add(id, text string) error {
	c, err := x.detector.candidate(context.Background(), x.profiler, text)
	if err != nil {
		return fmt.Errorf("paraphrase: adding %.60q: %w", id, err)
	}
	x.insert(id, text, c)
	return nil
}

// AddAll adds entries in order, analysing them in parallel. Bad texts do not keep
// the others out: the error then joins an [*ItemError] for each. If ctx ends,
// nothing is added.
func (x *Index) AddAll(ctx context.Context, entries []Entry, s BatchSettings) error {
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = entry.Text
	}
	distinct, numbers := deduplicate(texts)
	all, faults, err := x.detector.candidates(ctx, x.profiler, distinct, s)
	if err != nil {
		return err
	}
	var bad []error
	for i, entry := range entries {
		if fault := faults[numbers[i]]; fault != nil {
			bad = append(bad, &ItemError{i, fault})
		} else {
			x.insert(entry.ID, entry.Text, all[numbers[i]])
		}
	}
	return errors.Join(bad...)
}

func (x *Index) insert(id, text string, c candidate) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
	item := x.byText[text]
	if item == nil {
		item = &indexed{candidate: c}
		x.byText[text] = item
		x.place(item)
	}
	item.ids, x.byID[id] = append(item.ids, id), item
}

func (x *Index) place(item *indexed) {
	item.slot, x.slots = len(x.slots), append(x.slots, item)
	x.table.Add(item.profile)
}

// Remove takes id out, and reports whether it was there.
func (x *Index) Remove(id string) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.remove(id)
}

func (x *Index) remove(id string) bool {
	item := x.byID[id]
	if item == nil {
		return false
	}
	delete(x.byID, id)
	at := slices.Index(item.ids, id)
	if item.ids = slices.Delete(item.ids, at, at+1); len(item.ids) > 0 {
		return true
	}
	delete(x.byText, item.text.String())
	x.table.Remove(item.slot)
	if x.slots[item.slot] = nil; len(x.slots) > 2*len(x.byText) {
		x.compact()
	}
	return true
}

// compact drops the empty slots, so that memory follows the live texts.
func (x *Index) compact() {
	old := x.slots
	x.table, x.slots = neighbor.NewTable(x.profiler), nil
	for _, item := range old {
		if item != nil {
			x.place(item)
		}
	}
}

// searchMargin is how many candidates beyond 2k the detector judges.
const searchMargin = 48

// Search returns the k entries that are most probably paraphrases of query, best
// first. It returns fewer only if the index has fewer, so look at each match's
// Paraphrase field: the best may still be a poor one.
//
// The detector judges 2k + 48 distinct texts, so up to that size a search is
// exhaustive.
func (x *Index) Search(ctx context.Context, query string, k int) ([]Match, error) {
	if k < 1 {
		return nil, fmt.Errorf("paraphrase: k is %d, and must be at least 1", k)
	}
	c, err := x.detector.candidate(ctx, x.profiler, query)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: %w", &textError{"query text", err})
	}
	var matches []Match
	for _, item := range x.near(c, k) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		result, err := x.detector.compare(ctx, c.text, item.text)
		if err != nil {
			return nil, fmt.Errorf("paraphrase: comparing the query with %.60q: %w", item.ids[0], err)
		}
		for _, id := range item.ids {
			matches = append(matches, Match{Entry{id, item.text.String()}, result})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Probability, a.Probability) })
	return matches[:min(k, len(matches))], nil
}

// near returns copies of the candidates for a search, each with at most k IDs.
func (x *Index) near(query candidate, k int) []indexed {
	x.mu.RLock()
	defer x.mu.RUnlock()
	var items []indexed
	for _, slot := range x.table.Near(query.profile, 0, 2*min(k, len(x.slots))+searchMargin) {
		item := *x.slots[slot]
		item.ids = slices.Clone(item.ids[:min(k, len(item.ids))])
		items = append(items, item)
	}
	return items
}
