// Package disjoint keeps track of which items have been joined.
package disjoint

import "slices"

// Sets is a union-find forest joined by size, so that look-ups take logarithmic
// time and write nothing. A root holds its set's size, negated.
type Sets []int

// New returns n items, each alone.
func New(n int) Sets { return slices.Repeat(Sets{-1}, n) }

// Root returns the item that stands for i's set.
func (s Sets) Root(i int) int {
	for s[i] >= 0 {
		i = s[i]
	}
	return i
}

// Together reports whether i and j are in one set.
func (s Sets) Together(i, j int) bool { return s.Root(i) == s.Root(j) }

// Join makes one set of those of i and j.
func (s Sets) Join(i, j int) {
	large, small := s.Root(i), s.Root(j)
	if s[large] > s[small] {
		large, small = small, large
	}
	if large != small {
		s[large], s[small] = s[large]+s[small], large
	}
}

// Size returns the number of items in i's set.
func (s Sets) Size(i int) int { return -s[s.Root(i)] }
