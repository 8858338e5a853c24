package feature

import (
	"math/bits"
	"slices"
	"sync"
)

// charGroup compares the n-grams of the texts' letters. It counts bytes, so a letter
// outside ASCII is several.
var charGroup = newTable("char", func(p *Pair, s *charSummary) { s.Pair = p },
	ofEach("1gram", "the share of the characters that the other text has", charPrecision(1)),
	ofEach("2gram", "the share of the runs of two characters that the other text has", charPrecision(2)),
	ofEach("3gram", "the share of the runs of three characters that the other text has", charPrecision(3)),
	ofEach("4gram", "the share of the runs of four characters that the other text has", charPrecision(4)),
	ofEach("6gram", "the share of the runs of six characters that the other text has", charPrecision(6)),
)

// A charSummary keeps the last precisions that were computed, which come in twos.
type charSummary struct {
	*Pair
	n          int
	precisions [2]float64
}

// charPrecision returns the function that gives a text's precision in n-grams of bytes.
func charPrecision(n int) func(*charSummary, int) float64 {
	return func(s *charSummary, k int) float64 {
		if s.n != n {
			c := counters.Get().(*counter)
			c.x, c.y = byteGrams(c.x[:0], s.x.letters, n), byteGrams(c.y[:0], s.y.letters, n)
			s.n, s.precisions = n, c.precisions(s.x.letters == s.y.letters)
			counters.Put(c)
		}
		return s.precisions[k]
	}
}

// byteGrams appends each run of n ≤ 8 bytes, packed into a number.
func byteGrams(dst []uint64, s string, n int) []uint64 {
	var gram uint64
	mask := uint64(1)<<(8*n) - 1
	for i := range len(s) {
		gram = gram<<8&mask | uint64(s[i])
		if i >= n-1 {
			dst = append(dst, gram)
		}
	}
	return dst
}

// wordGrams appends a hash of each run of n words.
func wordGrams(dst []uint64, words []word, n int) []uint64 {
	const rotation = 21 // odd, so that each place in a run is rotated differently

	for i := 0; i+n <= len(words); i++ {
		var gram uint64
		for k := i; k < i+n; k++ {
			gram = bits.RotateLeft64(gram, rotation) + uint64(words[k].key)
		}
		dst = append(dst, gram)
	}
	return dst
}

// fibonacciMultiplier is 2⁶⁴ over the golden ratio, for multiplicative hashing (Knuth,
// The Art of Computer Programming, section 6.4).
const fibonacciMultiplier = 0x9e3779b97f4a7c15

// A counter intersects two multisets in an open-addressed table. That is faster
// than merging sorted lists, and a Text need not store its n-grams.
type counter struct {
	x, y   []uint64
	keys   []uint64
	counts []int32 // 0 for an empty slot, and otherwise one more than the count
}

var counters = sync.Pool{New: func() any { return new(counter) }}

// shared returns the size of the intersection of x and y.
func (c *counter) shared() int {
	const slotsPerKey = 4 // at least, which keeps probes short

	width := bits.Len(uint(slotsPerKey * len(c.x)))
	size := 1 << width
	c.keys, c.counts = slices.Grow(c.keys[:0], size)[:size], slices.Grow(c.counts[:0], size)[:size]
	keys, counts := c.keys, c.counts
	clear(counts)
	shift := uint(64-width) % 64 // The remainder spares a test of the shift's size.
	slot := func(key uint64) int {
		at := int(key*fibonacciMultiplier>>shift) & (size - 1)
		for counts[at] != 0 && keys[at] != key {
			at = (at + 1) & (size - 1)
		}
		return at
	}

	for _, key := range c.x {
		at := slot(key)
		keys[at], counts[at] = key, max(counts[at], 1)+1
	}

	shared := 0
	for _, key := range c.y {
		at := slot(key)
		if counts[at] > 1 {
			counts[at]--
			shared++
		}
	}
	return shared
}

// precisions returns the share of x that y has, and the reverse. Texts too short
// to have an n-gram share all if they are equal, and otherwise nothing.
func (c *counter) precisions(equal bool) [2]float64 {
	if equal {
		return [2]float64{1, 1}
	}
	shared := c.shared()
	return [2]float64{ratio(shared, len(c.x)), ratio(shared, len(c.y))}
}
