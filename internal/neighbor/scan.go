package neighbor

import (
	"math/bits"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
)

const (
	// The shortlist has the nearest one in shortlistShare of the sketches, and at least
	// minShortlist. Among a million random vectors, where the nearest stand out least, about
	// one in fifty is needed.
	shortlistShare, minShortlist = 32, 512
	// minNearest is the fewest vectors that the scan makes sure of, since the terms may put a
	// farther one first.
	minNearest = 10
	// nearDeviations says, by reach, where the shortlist is left: a vector that is only just
	// among the nearest has its sketch within that 98 times in 100, and a nearer one more often.
	nearDeviations = 2
	// sureDeviations takes its place for a cosine that the caller has set.
	sureDeviations = 3.5
	// anyCosine is below every cosine, even after rounding.
	anyCosine = -2
)

// byVector returns a pool of slots: the n whose vectors are nearest, and the next nearest of
// those that it met on the way. All have at least the given cosine.
//
// It takes cosines in order of the sketches' distance, until the rest are too far to beat
// the n best so far.
func (p *Probe) byVector(n int, cosine float32, s Scope) []scored {
	const step, prefetchAhead = 64, 8
	t, memory := p.table, scratches.Get().(*scratch)
	defer scratches.Put(memory)

	farthest := maxDistance
	if cosine > anyCosine {
		farthest = min(farthest, reach(cosine, sureDeviations))
	}
	best, pool := newLeaders(max(n, minNearest)), newLeaders(max(poolFactor*n, minPool))
	list := p.shortlist(max(pool.n, minShortlist, (s.To-s.From)/shortlistShare), farthest, s, memory)

	floor := best.floor
	for i, candidate := range list {
		if i >= pool.n && i%step == 0 {
			best.trim()
			if best.floor > floor {
				floor, farthest = best.floor, reach(best.floor, nearDeviations)
			}
			if int(candidate.distance) > farthest {
				break
			}
		}

		if ahead := i + prefetchAhead; ahead < len(list) {
			simd.PrefetchString(t.vectorBytes(int(list[ahead].slot)))
			simd.Prefetch(t.scales[list[ahead].slot:][:1])
		}
		c := scored{candidate.slot, p.query.cosine(t.vector(int(candidate.slot)))}
		if c.score >= cosine {
			best.offer(c)
			pool.offer(c)
		}
	}
	return pool.sorted()
}

// block is the number of sketches that are scanned at once. Their distances stay in the first cache.
const block = 1024

// atMost returns, in places, the indexes of the distances that are at most limit. It has no
// branch on them, since no processor could predict one. Inlined, its counters would not stay in
// registers.
//
//go:noinline
func atMost(places *[block]uint16, distances []uint16, limit int) []uint16 {
	n := uint(0)
	for i, distance := range distances {
		places[n%block] = uint16(i)
		n += uint(int(distance)-limit-1) >> (bits.UintSize - 1)
	}
	return places[:n]
}

// A sighting is a slot and the distance of its sketch from the query's.
type sighting struct{ slot, distance int32 }

// shortlist returns the n slots whose sketches are nearest, and within the given distance,
// nearest first. The result lies in memory.
func (p *Probe) shortlist(n, farthest int, s Scope, memory *scratch) []sighting {
	var (
		t               = p.table
		signs, heavy    = newSketch(p.query.bytes)
		distances, near [block]uint16
		seen            = memory.seen[:0]
		// counts has the number seen at each distance, and within those up to farthest.
		counts [maxDistance + 1]int
		within int
	)
	for from := s.From; from < s.To; from += block {
		sketches := t.sketches[from:min(from+block, s.To)]
		simd.WeightedHamming(distances[:], sketches, &signs, &heavy)

		for _, i := range atMost(&near, distances[:len(sketches)], farthest) {
			if slot, distance := from+int(i), distances[i]; t.admits(s, slot) {
				seen = append(seen, sighting{int32(slot), int32(distance)})
				counts[distance]++
				within++
			}
		}
		for ; within >= n; farthest-- {
			within -= counts[farthest]
		}
	}

	// A counting sort. The nth lies just beyond farthest.
	total, places := 0, counts[:min(farthest+2, len(counts))]
	for distance, count := range places {
		places[distance], total = total, total+count
	}
	list := slices.Grow(memory.list[:0], total)[:total]
	for _, one := range seen {
		if int(one.distance) < len(places) {
			list[places[one.distance]] = one
			places[one.distance]++
		}
	}
	memory.seen, memory.list = seen, list
	return list[:min(n, total)]
}
