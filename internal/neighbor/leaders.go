package neighbor

import (
	"cmp"
	"math"
	"slices"
)

type scored struct {
	slot  int32
	score float32
}

// byScore puts the higher score first, and then the lower slot.
func byScore(a, b scored) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return cmp.Compare(a.slot, b.slot)
}

// leaders keeps the n highest of a stream of scores.
type leaders struct {
	n     int
	items []scored
	// floor is a score that n of the items reach.
	floor float32
}

func newLeaders(n int) *leaders { return &leaders{n: n, floor: -math.MaxFloat32} }

func (l *leaders) offer(s scored) {
	if s.score <= l.floor {
		return
	}
	l.items = append(l.items, s)
	if len(l.items) >= 2*l.n {
		l.trim()
	}
}

// trim drops all but the leaders, and raises the floor.
func (l *leaders) trim() {
	if len(l.items) > l.n {
		slices.SortFunc(l.items, byScore)
		l.floor, l.items = l.items[l.n-1].score, l.items[:l.n]
	}
}

// sorted returns the leaders, best first.
func (l *leaders) sorted() []scored {
	slices.SortFunc(l.items, byScore)
	return l.items[:min(l.n, len(l.items))]
}
