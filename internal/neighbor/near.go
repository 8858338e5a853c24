package neighbor

import (
	"cmp"
	"slices"
	"sync"
)

const (
	// Each route gives poolFactor times the neighbours that are wanted, and at least minPool.
	poolFactor, minPool = 2, 64
	// maxPostings bounds the inverted index's work for one query. Terms are visited rarest
	// first, so what is left out is the commonest.
	maxPostings = 20000
)

// A Neighbor is a slot and the relevance of its text.
type Neighbor struct {
	Slot      int
	Relevance float64
}

// A Scope says which slots a search may return.
type Scope struct {
	// From and To bound the slots, as they would a slice.
	From, To int
	// Accept, if not nil, must be true of a slot. It is asked before a slot can take the
	// place of another, so it costs time but no recall.
	Accept func(slot int) bool
}

// All returns the scope of every slot.
func (t *Table) All() Scope { return Scope{To: t.Len()} }

func (t *Table) admits(s Scope, slot int) bool {
	return t.sizes[slot] != 0 && (s.Accept == nil || s.Accept(slot))
}

// Near returns the n slots that are most relevant, best first, and of equals the lower
// first. It returns fewer only if there are no more. The cost is that of scanning 64 bytes
// a slot, and the vectors of at most one in 32.
func (p *Probe) Near(n int, s Scope) []Neighbor {
	n = min(n, s.To-s.From)
	if n <= 0 {
		return nil
	}

	pool := p.byVector(n, anyCosine, s)
	if p.termShare > 0 {
		pool = append(pool, p.byTerms(max(poolFactor*n, minPool), s)...)
	}
	return p.rank(pool, n)
}

// Within is [Probe.Near] for the slots whose vectors have at least the given cosine with
// the query's. The higher that is, the less it costs.
func (p *Probe) Within(cosine float64, n int, s Scope) []Neighbor {
	pool, ok := p.byBands(float32(cosine), s)
	if !ok {
		pool = p.byVector(n, float32(cosine), s)
	}
	return p.rank(pool, n)
}

// rank returns the n most relevant of a pool, which may repeat a slot.
func (p *Probe) rank(pool []scored, n int) []Neighbor {
	slices.SortFunc(pool, func(a, b scored) int { return cmp.Compare(a.slot, b.slot) })
	pool = slices.CompactFunc(pool, func(a, b scored) bool { return a.slot == b.slot })
	for i, candidate := range pool {
		pool[i].score = p.score(int(candidate.slot))
	}
	slices.SortFunc(pool, byScore)

	neighbors := make([]Neighbor, min(n, len(pool)))
	for i := range neighbors {
		neighbors[i] = Neighbor{int(pool[i].slot), max(0, float64(pool[i].score))}
	}
	return neighbors
}

// scratch is the memory of one route. Its overlaps are all zero between uses.
type scratch struct {
	seen, list []sighting
	overlaps   []float32
	slots      []int32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// byTerms returns the n slots that share most with the query's rarest terms. The postings
// have no weights, so it takes all of a text's terms to weigh the same.
func (p *Probe) byTerms(n int, s Scope) []scored {
	t, memory := p.table, scratches.Get().(*scratch)
	if len(memory.overlaps) < s.To {
		memory.overlaps = make([]float32, cap(t.sizes))
	}

	memory.slots = memory.slots[:0]
	for _, l := range p.rarestLists() {
		start := len(memory.slots)
		memory.slots = t.appendSlots(memory.slots, l.postings, s.From, s.To)
		for _, slot := range memory.slots[start:] {
			memory.overlaps[slot] += l.weight
		}
	}

	best := newLeaders(n)
	for _, slot := range memory.slots {
		overlap := memory.overlaps[slot]
		memory.overlaps[slot] = 0
		if overlap == 0 {
			continue
		}
		candidate := scored{slot, overRoot(overlap, float32(t.sizes[slot]))}
		if candidate.score > best.floor && t.admits(s, int(slot)) {
			best.offer(candidate)
		}
	}
	scratches.Put(memory) // Not deferred, since a panic in Accept leaves overlaps behind.
	return best.sorted()
}

type weightedList struct {
	postings
	weight float32
}

// rarestLists returns the postings of the query's sequence, and of as many of its terms as
// maxPostings allows.
func (p *Probe) rarestLists() []weightedList {
	t := p.table
	lists := []weightedList{{t.postings[p.query.sequence], t.rarity(p.query.sequence)}}
	for i, term := range p.query.terms {
		lists = append(lists, weightedList{t.postings[term.key()], p.weights[i] * t.rarity(term.key())})
	}
	slices.SortStableFunc(lists, func(a, b weightedList) int { return cmp.Compare(a.live, b.live) })

	budget := maxPostings
	for i, l := range lists {
		budget -= int(l.live)
		if budget < 0 {
			return lists[:i]
		}
	}
	return lists
}
