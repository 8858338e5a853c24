package paraphrase

import (
	"cmp"
	"iter"

	"github.com/paraphrase/paraphrase/internal/neighbor"
)

// A shelf holds one tenant's part of an index. The index's lock guards it.
type shelf struct {
	tenant string
	table  neighbor.Table
	slots  []*shelved // In step with the table; nil where removed.
	byText map[string]*shelved
	groups map[string]ring
	// ungrouped counts the entries that have no group.
	ungrouped int
}

// A shelved text is kept once, however many entries have it.
type shelved struct {
	shelf   *shelf
	text    string
	slot    int
	records ring
}

// A record is an entry in the index. Only its links ever change.
type record struct {
	item               *shelved
	id, group, payload string
	number             int64 // Later records have higher ones.
	links              [ringKinds]struct{ previous, next *record }
}

func (r *record) entry() Entry {
	return Entry{ID: r.id, Text: r.item.text, Group: r.group, Tenant: r.item.shelf.tenant, Payload: r.payload}
}

func byAge(a, b *record) int { return cmp.Compare(a.number, b.number) }

func newShelf(tenant string) *shelf {
	return &shelf{tenant: tenant, byText: map[string]*shelved{}, groups: map[string]ring{}}
}

func (s *shelf) add(e Entry, p *neighbor.Profile, number int64) *record {
	item := s.byText[e.Text]
	if item == nil {
		item = &shelved{shelf: s, text: e.Text}
		s.byText[e.Text] = item
		s.place(item, p)
	}

	r := &record{item: item, id: e.ID, group: e.Group, payload: e.Payload, number: number}
	item.records = item.records.with(r, sameText)
	if r.group == "" {
		s.ungrouped++
	} else {
		s.groups[r.group] = s.groups[r.group].with(r, sameGroup)
	}
	return r
}

func (s *shelf) place(item *shelved, p *neighbor.Profile) {
	item.slot, s.slots = len(s.slots), append(s.slots, item)
	s.table.Add(p)
}

func (s *shelf) remove(r *record) {
	if r.group == "" {
		s.ungrouped--
	} else {
		s.groups[r.group] = s.groups[r.group].without(r, sameGroup)
		if s.groups[r.group].first == nil {
			delete(s.groups, r.group)
		}
	}

	item := r.item
	item.records = item.records.without(r, sameText)
	if item.records.first != nil {
		return
	}

	delete(s.byText, item.text)
	s.table.Remove(item.slot)
	s.slots[item.slot] = nil
	if len(s.slots) > 2*len(s.byText) {
		s.compact()
	}
}

// compact drops the empty slots, so that memory follows the live texts.
func (s *shelf) compact() {
	table, slots := s.table, s.slots
	s.table, s.slots = neighbor.Table{}, nil
	for slot, item := range slots {
		if item != nil {
			s.place(item, new(table.Profile(slot)))
		}
	}
}

// A ring lists records, oldest first, through their own links. Adding and removing take
// constant time, however many entries have one text or one group.
type ring struct{ first *record }

// A ringKind says which of a record's links a ring uses.
type ringKind int

const (
	sameText ringKind = iota
	sameGroup
	ringKinds
)

func (g ring) with(r *record, kind ringKind) ring {
	link := &r.links[kind]
	if g.first == nil {
		link.previous, link.next = r, r
		return ring{r}
	}
	link.previous, link.next = g.first.links[kind].previous, g.first
	link.previous.links[kind].next, link.next.links[kind].previous = r, r
	return g
}

func (g ring) without(r *record, kind ringKind) ring {
	link := r.links[kind]
	link.previous.links[kind].next, link.next.links[kind].previous = link.next, link.previous
	switch r {
	case link.next:
		return ring{}
	case g.first:
		return ring{link.next}
	}
	return g
}

// admitted yields the records of which filter, if not nil, is true.
func (g ring) admitted(kind ringKind, filter func(Entry) bool) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		for r := g.first; r != nil; r = r.links[kind].next {
			if (filter == nil || filter(r.entry())) && !yield(r) || r.links[kind].next == g.first {
				return
			}
		}
	}
}
