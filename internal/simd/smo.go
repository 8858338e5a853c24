package simd

import "math"

// Extremes is what a [DescendSMO] pass finds. At is −1 if no entry can rise.
type Extremes struct {
	Highest, Lowest float64
	At              int // the first position of Highest
}

// DescendSMO subtracts step·(a[k] − b[k]) from each f[k], and returns the
// largest f[k] + rise[k] and the smallest f[k] + fall[k]. The last two slices
// are masks: 0 admits an entry, and −Inf (rise) or +Inf (fall) excludes it.
func DescendSMO(f, a, b, rise, fall []float64, step float64) Extremes {
	n := len(f)
	a, b, rise, fall = a[:n], b[:n], rise[:n], fall[:n]
	e, from := Extremes{math.Inf(-1), math.Inf(1), -1}, 0
	if Enabled && n >= 8 {
		from = n &^ 3
		var lanes smoLanes
		descendSMO(&lanes, &f[0], &a[0], &b[0], &rise[0], &fall[0], from, step)
		e.Highest, e.At = lanes.best()
		e.Lowest = min(lanes.lowest[0], lanes.lowest[1], lanes.lowest[2], lanes.lowest[3])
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

// PartnerSMO returns the first k that maximises d·|d| / c, where
// d = highest − (f[k] + fall[k]) and c = max(self + diagonal[k] − 2·row[k], floor),
// or −1 if the mask excludes every entry.
func PartnerSMO(f, fall, diagonal, row []float64, highest, self, floor float64) int {
	n := len(f)
	fall, diagonal, row = fall[:n], diagonal[:n], row[:n]
	best, at, from := math.Inf(-1), -1, 0
	if Enabled && n >= 8 {
		from = n &^ 3
		var lanes smoLanes
		partnerSMO(&lanes, &f[0], &fall[0], &diagonal[0], &row[0], from, highest, self, floor)
		best, at = lanes.best()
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

// smoLanes holds the result of each of four vector lanes.
type smoLanes struct {
	highest [4]float64
	block   [4]int64 // lane l found its highest at position block[l] + l
	lowest  [4]float64
}

func (l *smoLanes) best() (value float64, at int) {
	value, at = math.Inf(-1), -1
	for lane, v := range l.highest {
		if k := int(l.block[lane]) + lane; v > value || v == value && k < at {
			value, at = v, k
		}
	}
	return value, at
}
