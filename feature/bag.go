package feature

import (
	"cmp"
	"math"
	"slices"
)

// A bag is a multiset of hashes, sorted.
type bag []uint64

// bagOfGrams returns the bag of a sequence's runs of n items.
func bagOfGrams(sequence []uint64, n int) bag {
	grams := make(bag, max(0, len(sequence)-n+1))
	for i := range grams {
		for _, item := range sequence[i : i+n] {
			grams[i] = grams[i]*fibonacciMultiplier + item
		}
	}
	slices.Sort(grams)
	return grams
}

// cosine is that of the two bags' counts, or 0 if one is empty.
func (a bag) cosine(b bag) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return a.dot(b) / math.Sqrt(a.dot(a)*b.dot(b))
}

// dot is the dot product of the two bags' counts.
func (a bag) dot(b bag) float64 {
	sum, from, to := 0, 0, 0
	for _, item := range a {
		// b[from:to] becomes the copies of item.
		for from < len(b) && b[from] < item {
			from++
		}
		to = max(to, from)
		for to < len(b) && b[to] == item {
			to++
		}
		sum += to - from
	}
	return float64(sum)
}

// sharedItems counts the items of two sorted lists that can be paired off.
func sharedItems[T cmp.Ordered](a, b []T) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(a[0], b[0])
		switch {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			shared++
		}
	}
	return shared
}
