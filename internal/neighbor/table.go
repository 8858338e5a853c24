package neighbor

import (
	"encoding/binary"
	"iter"
	"math"
	"strings"
)

// pageSlots bounds what is copied when a table grows.
const pageSlots = 1024

// A Table holds profiles in numbered slots. The zero value is empty and ready. Any number
// of searches may run at once, but none beside Add or Remove.
type Table struct {
	// Each part of the profiles lies side by side, so that a search reads little memory.
	wordings []wording
	sketches []sketch
	pages    []string // The vectors' bytes, for pageSlots slots each.
	scales   []float32
	sizes    []uint8 // The number of keys, or 0 where removed.
	lastPage *strings.Builder
	dim      int
	// live counts the profiles, and words their words.
	live, words int

	postings map[key]postings
	gaps     [][]byte
	bands    *bands // Nil unless the table is from NewBandedTable.
}

// postings list the slots that have a key. Most keys are in one text, and need no list.
type postings struct {
	live int32 // the slots that have not been removed
	last int32
	// list is 1 more than the index in Table.gaps of all the slots, each as a varint of its
	// distance from the one before. It is 0 if last is the only one.
	list int32
}

// Len returns the number of slots, empty ones included.
func (t *Table) Len() int { return len(t.sizes) }

// Profile returns what a slot holds.
func (t *Table) Profile(slot int) Profile {
	return Profile{t.wordings[slot], t.vector(slot), t.sketches[slot]}
}

func (t *Table) vector(slot int) vector { return vector{t.vectorBytes(slot), t.scales[slot]} }

func (t *Table) vectorBytes(slot int) string {
	return t.pages[slot/pageSlots][slot%pageSlots*t.dim:][:t.dim]
}

// Add puts p in the next slot, counted from 0.
func (t *Table) Add(p *Profile) {
	if t.postings == nil {
		t.postings = map[key]postings{}
	}
	for k := range p.keys() {
		t.post(k, int32(t.Len()))
	}

	if t.Len()%pageSlots == 0 {
		t.dim, t.pages, t.lastPage = p.Dim(), append(t.pages, ""), new(strings.Builder)
		t.lastPage.Grow(min(t.Len(), pageSlots) * t.dim)
	}
	t.lastPage.WriteString(p.bytes)
	t.pages[len(t.pages)-1] = t.lastPage.String()

	if t.bands != nil {
		t.bands.add(&p.sketch)
	}
	t.wordings, t.sketches = append(t.wordings, p.wording), append(t.sketches, p.sketch)
	t.scales, t.sizes = append(t.scales, p.scale), append(t.sizes, uint8(len(p.terms)+1))
	t.live, t.words = t.live+1, t.words+int(p.words)
}

func (t *Table) post(k key, slot int32) {
	p, known := t.postings[k]
	if known && p.list == 0 {
		t.gaps = append(t.gaps, binary.AppendUvarint(nil, uint64(p.last)))
		p.list = int32(len(t.gaps))
	}
	if known {
		t.gaps[p.list-1] = binary.AppendUvarint(t.gaps[p.list-1], uint64(slot-p.last))
	}
	t.postings[k] = postings{p.live + 1, slot, p.list}
}

// Remove empties a slot for good. The slot's number stays in the postings, so a table
// with many empty slots is worth building again.
func (t *Table) Remove(slot int) {
	removed := t.wordings[slot]
	for k := range removed.keys() {
		p := t.postings[k]
		p.live--
		t.postings[k] = p
	}
	t.wordings[slot], t.sizes[slot] = wording{}, 0
	t.live, t.words = t.live-1, t.words-int(removed.words)
}

// keys gives what a text is listed under: its terms, and their sequence.
func (w wording) keys() iter.Seq[key] {
	return func(yield func(key) bool) {
		for _, t := range w.terms {
			if !yield(t.key()) {
				return
			}
		}
		yield(w.sequence)
	}
}

// appendSlots appends the listed slots that lie in [from, to).
func (t *Table) appendSlots(slots []int32, p postings, from, to int) []int32 {
	if p.live == 0 || int(p.last) < from {
		return slots
	}
	if p.list == 0 {
		if int(p.last) < to {
			slots = append(slots, p.last)
		}
		return slots
	}

	slot := 0
	for gaps := t.gaps[p.list-1]; len(gaps) > 0; {
		gap, size := binary.Uvarint(gaps)
		slot, gaps = slot+int(gap), gaps[size:]
		if slot >= to {
			break
		}
		if slot >= from {
			slots = append(slots, int32(slot))
		}
	}
	return slots
}

// rarity is a key's inverse document frequency, ln((N + 1) / (n + ½)) if n of N texts have
// it. That is BM25's as Lucene has it, which is always positive.
func (t *Table) rarity(k key) float32 {
	return float32(math.Log(float64(t.live+1) / (float64(t.postings[k].live) + 0.5)))
}
