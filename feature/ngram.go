package feature

import (
	"math/bits"
	"slices"
	"sync"
)

var charGroup = &builtin{"char", both("1gram", "2gram", "3gram", "4gram", "6gram"), appendChar}

// appendChar gives the share of each text's byte n-grams that the other has.
func appendChar(dst []float64, p *Pair) []float64 {
	c := counters.Get().(*counter)
	defer counters.Put(c)
	for _, n := range [...]int{1, 2, 3, 4, 6} {
		c.x, c.y = byteGrams(c.x[:0], p.x.letters, n), byteGrams(c.y[:0], p.y.letters, n)
		dst = c.appendShares(dst, p.x.letters == p.y.letters)
	}
	return dst
}

func byteGrams(dst []uint64, s string, n int) []uint64 {
	var gram uint64
	mask := uint64(1)<<(8*n) - 1
	for i := range len(s) {
		if gram = gram<<8&mask | uint64(s[i]); i >= n-1 {
			dst = append(dst, gram)
		}
	}
	return dst
}

func wordGrams(dst []uint64, words []word, n int) []uint64 {
	for i := 0; i+n <= len(words); i++ {
		var gram uint64
		for k := i; k < i+n; k++ {
			gram = bits.RotateLeft64(gram, 21) + uint64(words[k].key)
		}
		dst = append(dst, gram)
	}
	return dst
}

// A counter intersects two multisets in an open-addressed table. That is faster
// than merging sorted lists, and a Text need not store its n-grams.
type counter struct {
	x, y   []uint64
	keys   []uint64
	counts []int32 // 0 for an empty slot, and otherwise one more than the count
}

var counters = sync.Pool{New: func() any { return new(counter) }}

func (c *counter) shared() int {
	width := bits.Len(uint(4 * len(c.x)))
	size := 1 << width
	c.keys, c.counts = slices.Grow(c.keys[:0], size)[:size], slices.Grow(c.counts[:0], size)[:size]
	keys, counts := c.keys, c.counts
	clear(counts)
	slot := func(key uint64) int {
		at := int(key * 0x9e3779b97f4a7c15 >> (64 - width))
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
		if at := slot(key); counts[at] > 1 {
			counts[at]--
			shared++
		}
	}
	return shared
}

// appendShares appends the share of x that y has and the reverse. Texts too short
// to have an n-gram share all if they are equal, and otherwise nothing.
func (c *counter) appendShares(dst []float64, equal bool) []float64 {
	if equal {
		return append(dst, 1, 1)
	}
	shared := c.shared()
	return appendBoth(dst, ratio(shared, len(c.x)), ratio(shared, len(c.y)))
}
