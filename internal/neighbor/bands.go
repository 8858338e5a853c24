package neighbor

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"github.com/paraphrase/paraphrase/internal/simd"
)

const (
	// A sketch is cut into bands of bandBits, each of which is the key of a hash table.
	bandBits  = 16
	bandCount = sketchBits / bandBits
	// missChance is how often the bands may miss a vector that only just has the cosine that is
	// asked for. maxFlips bounds the bits of a band that are tried both ways to achieve that.
	missChance, maxFlips = 0.002, 4
	// A scan is quicker than the bands among fewer than minBanded slots, or if their buckets hold
	// more than one in bucketShare, as they do where all vectors are much alike.
	minBanded, bucketShare = 4096, 12
)

// bands find the vectors that are very near a query without a scan, since their sketches equal
// the query's in some band, or nearly. This is multi-probe locality-sensitive hashing (Lv,
// Josephson, Wang, Charikar and Li 2007). It takes 8 MB, and 128 bytes a slot.
type bands struct {
	// A bucket is a list, newest first. Each link is 1 more than a slot, or 0 at the end.
	heads [bandCount][1 << bandBits]int32
	next  [][bandCount]int32
}

// NewBandedTable returns a table in which [Probe.Within] is much quicker for a high cosine, at
// some cost in memory.
func NewBandedTable() Table { return Table{bands: new(bands)} }

func bandOf(s *sketch, band int) uint16 {
	return uint16(s[band*bandBits/64] >> (band * bandBits % 64))
}

func (b *bands) add(s *sketch) {
	var links [bandCount]int32
	for band := range links {
		head := &b.heads[band][bandOf(s, band)]
		links[band], *head = *head, int32(len(b.next)+1)
	}
	b.next = append(b.next, links)
}

// doubtfulBits returns, for each band, the bits that must be tried both ways to find the vectors
// that have the given cosine with a rotated query. It reports false if there are too many.
//
// As in reach, a bit whose component is y differs with probability Φ(−ρ|y| / √(1 − ρ²)). A band
// finds the vector if all its other bits agree, so the least certain ones are chosen.
func doubtfulBits(rotated []float32, cosine float32) (masks [bandCount]uint16, ok bool) {
	var squares float64
	for _, y := range rotated {
		squares += float64(y * y)
	}
	if squares == 0 || cosine <= 0 {
		return masks, false
	}
	rho := min(float64(cosine), highestCosine)
	scale := rho / math.Sqrt(2*(1-rho*rho)*squares/sketchBits)

	var agree [bandCount][bandBits]float64
	for bit, y := range rotated {
		agree[bit/bandBits][bit%bandBits] = (1 + math.Erf(scale*math.Abs(float64(y)))) / 2
	}

	// Each step frees one more bit of one band, in turn.
	var finds [bandCount]float64
	miss := 1.0
	for band := range agree {
		finds[band] = floats.Prod(agree[band][:])
		miss *= 1 - finds[band]
	}
	for step := 0; step < maxFlips*bandCount && miss > missChance; step++ {
		band := step % bandCount
		weakest := floats.MinIdx(agree[band][:])
		before := finds[band]
		finds[band] /= agree[band][weakest]
		miss *= (1 - finds[band]) / (1 - before)
		agree[band][weakest], masks[band] = 1, masks[band]|1<<weakest
	}
	return masks, miss <= missChance
}

// byBands is byVector for a high cosine, and may repeat a slot. It reports false if a scan
// would be quicker.
func (p *Probe) byBands(cosine float32, s Scope) (pool []scored, ok bool) {
	t := p.table
	if t.bands == nil || s.To-s.From < minBanded {
		return nil, false
	}
	rotated := rotate(p.query.bytes)[:sketchBits]
	masks, ok := doubtfulBits(rotated, cosine)
	if !ok {
		return nil, false
	}

	signs, heavy := sketchOf(rotated)
	farthest, budget := reach(cosine, sureDeviations), (s.To-s.From)/bucketShare
	for band, mask := range masks {
		// flips runs through the subsets of mask.
		flips := uint16(0)
		for range 1 << bits.OnesCount16(mask) {
			for link := t.bands.heads[band][bandOf(&signs, band)^flips]; int(link) > s.From; link = t.bands.next[link-1][band] {
				budget--
				if budget < 0 {
					return nil, false
				}

				var distance [1]uint16
				slot := int(link - 1)
				simd.WeightedHamming(distance[:], t.sketches[slot:slot+1], &signs, &heavy)
				if int(distance[0]) > farthest || slot >= s.To || !t.admits(s, slot) {
					continue
				}
				if c := p.query.cosine(t.vector(slot)); c >= cosine {
					pool = append(pool, scored{int32(slot), c})
				}
			}
			flips = (flips - mask) & mask
		}
	}
	return pool, true
}
