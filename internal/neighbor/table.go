package neighbor

import (
	"cmp"
	"slices"
	"sync"
)

// maxPostings bounds the inverted index's work for one query. Words are visited
// rarest first, so what is left out is the commonest.
const maxPostings = 20000

// A Table holds profiles in numbered slots. Any number of calls of Near may run
// at once, but none beside Add or Remove.
type Table struct {
	profiler *Profiler
	profiles []*Profile // Nil where removed.
	sketches []sketch   // Side by side, for the scan.
	postings map[uint64][]posting
	overlaps sync.Pool // Of *[]float32, all zero.
}

// A posting is a word's weight in one text. A word's postings are in slot order.
type posting struct {
	slot   int32
	weight float32
}

// NewTable returns an empty table for p's profiles.
func NewTable(p *Profiler) *Table {
	return &Table{profiler: p, postings: map[uint64][]posting{}}
}

// terms are what a profile is listed under: its words, and their sequence.
func (p *Profile) terms() []word { return append(slices.Clip(p.words), word{key: ^p.sequence}) }

// Add puts p in the next slot, counted from 0.
func (t *Table) Add(p *Profile) {
	for _, w := range p.terms() {
		t.postings[w.key] = append(t.postings[w.key], posting{int32(len(t.profiles)), w.weight})
	}
	t.profiles, t.sketches = append(t.profiles, p), append(t.sketches, p.sketch)
}

// Remove empties a slot for good.
func (t *Table) Remove(slot int) {
	for _, w := range t.profiles[slot].terms() {
		list := t.postings[w.key]
		if at := firstFrom(list, slot); len(list) > 1 {
			t.postings[w.key] = slices.Delete(list, at, at+1)
		} else {
			delete(t.postings, w.key)
		}
	}
	t.profiles[slot] = nil
}

func firstFrom(list []posting, slot int) int {
	at, _ := slices.BinarySearchFunc(list, int32(slot), func(p posting, slot int32) int { return cmp.Compare(p.slot, slot) })
	return at
}

type scored struct {
	slot  int32
	score float32
}

func byScore(a, b scored) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(a.slot, b.slot)
}

// Near returns the n slots, from the given one on, that are most like query, best
// first. It returns fewer only if there are no more. The cost is that of scanning
// 32 bytes a slot, plus a bounded amount that grows with n.
func (t *Table) Near(query *Profile, from, n int) []int {
	n = min(n, len(t.profiles))
	pool := append(t.byWords(query, from, n), t.bySketch(query, from, n)...)
	same := t.postings[^query.sequence]
	same = same[firstFrom(same, from):]
	for _, p := range same[:min(n, len(same))] {
		pool = append(pool, scored{slot: p.slot})
	}
	slices.SortFunc(pool, func(a, b scored) int { return cmp.Compare(a.slot, b.slot) })
	pool = slices.CompactFunc(pool, func(a, b scored) bool { return a.slot == b.slot })
	for i, candidate := range pool {
		pool[i].score = t.profiler.similarity(query, t.profiles[candidate.slot])
	}
	slices.SortFunc(pool, byScore)
	slots := make([]int, min(n, len(pool)))
	for i := range slots {
		slots[i] = int(pool[i].slot)
	}
	return slots
}

// byWords ranks by the cosine of the weighted words, as far as maxPostings allows.
func (t *Table) byWords(query *Profile, from, n int) []scored {
	type term struct {
		postings []posting
		weight   float32
	}
	terms := make([]term, len(query.words))
	for i, w := range query.words {
		list := t.postings[w.key]
		terms[i] = term{list[firstFrom(list, from):], w.weight}
	}
	slices.SortStableFunc(terms, func(a, b term) int { return len(a.postings) - len(b.postings) })

	buffer, _ := t.overlaps.Get().(*[]float32)
	if buffer == nil || len(*buffer) < len(t.profiles) {
		buffer = new(make([]float32, cap(t.profiles)))
	}
	defer t.overlaps.Put(buffer)
	overlaps, budget := *buffer, maxPostings
	for i, term := range terms {
		if budget -= len(term.postings); budget < 0 {
			terms = terms[:i]
			break
		}
		for _, p := range term.postings {
			overlaps[p.slot] += term.weight * p.weight
		}
	}
	best := leaders{n: n}
	for _, term := range terms {
		for _, p := range term.postings {
			if overlaps[p.slot] > best.floor {
				best.add(scored{p.slot, overlaps[p.slot]})
			}
			overlaps[p.slot] = 0
		}
	}
	return best.trim()
}

func (t *Table) bySketch(query *Profile, from, n int) []scored {
	best, farthest := leaders{n: n}, sketchBits+1
	sketches, probe := t.sketches[from:], query.sketch
	for i := range sketches {
		if distance := probe.distance(&sketches[i]); distance < farthest && t.profiles[from+i] != nil {
			best.add(scored{int32(from + i), float32(sketchBits + 1 - distance)})
			farthest = sketchBits + 1 - int(best.floor)
		}
	}
	return best.trim()
}

// leaders keeps the n highest of a stream of positive scores. Only scores above
// floor are worth adding.
type leaders struct {
	n     int
	items []scored
	floor float32
}

func (l *leaders) add(s scored) {
	if l.items = append(l.items, s); len(l.items) >= 2*l.n {
		l.trim()
	}
}

func (l *leaders) trim() []scored {
	if len(l.items) > l.n {
		slices.SortFunc(l.items, byScore)
		l.floor, l.items = l.items[l.n].score, l.items[:l.n]
	}
	return l.items
}
