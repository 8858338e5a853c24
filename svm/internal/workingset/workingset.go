// Package workingset chooses the two items that a step of sequential minimal
// optimisation changes, by the second-order rule of Fan, Chen and Lin (2005).
//
// Each function is one pass over the items. It has a twin in AVX2 instructions,
// which picks the same items.
package workingset

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/simd"
)

const (
	lanes = 4 // float64 values in an AVX2 register
	// shortest is the fewest items for which the vector loop repays its set-up.
	shortest = 2 * lanes
)

// Extremes is what a [Descend] pass finds. At is −1 if no entry can rise.
type Extremes struct {
	Highest, Lowest float64
	At              int // the first position of Highest
}

// Descend subtracts step·(a[k] − b[k]) from each f[k], and returns the
// largest f[k] + rise[k] and the smallest f[k] + fall[k]. The last two slices
// are offsets, of which −Inf (rise) or +Inf (fall) excludes an entry.
func Descend(f, a, b, rise, fall []float64, step float64) Extremes {
	n := len(f)
	a, b, rise, fall = a[:n], b[:n], rise[:n], fall[:n]
	e, from := Extremes{math.Inf(-1), math.Inf(1), -1}, 0
	if simd.Enabled && n >= shortest {
		from = n - n%lanes
		var found laneResults
		descendAVX2(&found, &f[0], &a[0], &b[0], &rise[0], &fall[0], from, step)
		e.Highest, e.At = found.best()
		e.Lowest = min(found.lowest[0], found.lowest[1], found.lowest[2], found.lowest[3])
	}
	for k := from; k < n; k++ {
		f[k] -= step * (a[k] - b[k])
		if v := f[k] + rise[k]; v > e.Highest {
			e.Highest, e.At = v, k
		}
		if v := f[k] + fall[k]; v < e.Lowest {
			e.Lowest = v
		}
	}
	return e
}

// Partner returns the first k that maximises d·|d| / c, where
// d = highest − (f[k] + fall[k]) and c = max(self + diagonal[k] − 2·row[k], floor),
// or −1 if fall excludes every entry. For a positive d that is twice the gain of
// an unbounded step on the pair.
func Partner(f, fall, diagonal, row []float64, highest, self, floor float64) int {
	n := len(f)
	fall, diagonal, row = fall[:n], diagonal[:n], row[:n]
	best, at, from := math.Inf(-1), -1, 0
	if simd.Enabled && n >= shortest {
		from = n - n%lanes
		var found laneResults
		partnerAVX2(&found, &f[0], &fall[0], &diagonal[0], &row[0], from, highest, self, floor)
		best, at = found.best()
	}
	for k := from; k < n; k++ {
		d, curvature := highest-(f[k]+fall[k]), self+diagonal[k]-2*row[k]
		if curvature < floor {
			curvature = floor
		}
		if gain := d * math.Abs(d) / curvature; gain > best {
			best, at = gain, k
		}
	}
	return at
}

// laneResults holds the result of each vector lane.
type laneResults struct {
	highest [lanes]float64
	block   [lanes]int64 // lane l found its highest at position block[l] + l
	lowest  [lanes]float64
}

func (l *laneResults) best() (value float64, at int) {
	value, at = math.Inf(-1), -1
	for lane, v := range l.highest {
		if k := int(l.block[lane]) + lane; v > value || v == value && k < at {
			value, at = v, k
		}
	}
	return value, at
}
