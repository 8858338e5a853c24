package boost

import (
	"context"
	"math/rand/v2"
	"slices"
)

const (
	// maxBins is the number of quantiles of a feature among which a split is sought.
	maxBins = 64
	// maxStep bounds a leaf's Newton step, in log odds, where the curvature is slight.
	maxStep = 4
	// negligible is the gain, or curvature, that rounding alone could give.
	negligible = 1e-9
)

// A gradient is the first and second derivatives of the loss, of one row or summed.
type gradient struct{ g, h float64 }

// A grower adds trees to a forest.
type grower struct {
	Settings
	cuts      [][]float32 // for each feature, the upper bound of each bin but the last
	bins      [][]uint8   // by feature, then row
	gradients []gradient  // by row
	gathered  []gradient  // those of the node being split, in the order of its rows
	random    *rand.Rand
	forest    *Forest
}

// An interval bounds the values of the leaves below a node.
type interval struct{ low, high float64 }

// A split sends the rows whose feature is in bins up to bin to the left.
type split struct {
	gain, middle float64
	feature, bin int
}

// bin cuts each feature at its quantiles, midway between two values that occur.
func (t *grower) bin(ctx context.Context, examples []Example) error {
	values := make([]float32, len(examples))
	for f := range t.forest.width {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i, e := range examples {
			values[i] = float32(e.Features[f])
		}
		sorted := slices.Sorted(slices.Values(values))

		var cuts []float32
		for i, last := 1, 0; i < len(sorted) && len(cuts) < maxBins-1; i++ {
			full := last == 0 || i-last >= (len(sorted)-last)/(maxBins-len(cuts))
			if full && sorted[i] != sorted[i-1] {
				cuts, last = append(cuts, sorted[i-1]+(sorted[i]-sorted[i-1])/2), i
			}
		}

		bins := make([]uint8, len(values))
		for i, v := range values {
			bin, _ := slices.BinarySearch(cuts, v)
			bins[i] = uint8(bin)
		}
		t.cuts, t.bins = append(t.cuts, cuts), append(t.bins, bins)
	}
	return nil
}

// addTree fits a tree to the gradients of the rows, which it reorders, and returns its root.
func (t *grower) addTree(rows []int32) int32 {
	root := len(t.forest.nodes)
	t.forest.nodes, t.forest.roots = append(t.forest.nodes, node{}), append(t.forest.roots, int32(root))
	t.grow(root, rows, t.Depth, interval{-maxStep, maxStep})
	return int32(root)
}

// step returns the best value within bounds for a leaf, and the fall in loss.
func (t *grower) step(sum gradient, bounds interval) (value, gain float64) {
	value = min(max(-sum.g/(sum.h+t.L2), bounds.low), bounds.high)
	return value, -(sum.g*value + 0.5*(sum.h+t.L2)*value*value)
}

// grow makes the node at the given index a leaf, or a split with its subtrees.
func (t *grower) grow(at int, rows []int32, depth int, bounds interval) {
	var total gradient
	t.gathered = t.gathered[:0]
	for _, i := range rows {
		g := t.gradients[i]
		total, t.gathered = gradient{total.g + g.g, total.h + g.h}, append(t.gathered, g)
	}

	value, gain := t.step(total, bounds)
	best := split{gain: gain + negligible, feature: -1}
	if depth > 0 && total.h >= 2*t.MinHessian {
		for f := range t.bins {
			if t.random.Float64() < t.Columns {
				t.search(&best, f, rows, total, bounds)
			}
		}
	}
	if best.feature < 0 {
		t.forest.nodes[at].value = float32(round(t.Rate * value))
		return
	}

	n := 0
	for k, i := range rows {
		if int(t.bins[best.feature][i]) <= best.bin {
			rows[k], rows[n] = rows[n], i
			n++
		}
	}
	leftBounds, rightBounds := bounds, bounds
	switch direction := t.Monotone[best.feature]; {
	case direction > 0:
		leftBounds.high, rightBounds.low = best.middle, best.middle
	case direction < 0:
		leftBounds.low, rightBounds.high = best.middle, best.middle
	}

	left := len(t.forest.nodes)
	t.forest.nodes = append(t.forest.nodes, node{}, node{})
	t.grow(left, rows[:n], depth-1, leftBounds)
	t.grow(left+1, rows[n:], depth-1, rightBounds)

	share := float64(n) / float64(len(rows))
	mean := share*float64(t.forest.nodes[left].value) + (1-share)*float64(t.forest.nodes[left+1].value)
	t.forest.nodes[at] = node{t.cuts[best.feature][best.bin], float32(round(mean)), int32(best.feature), int32(left)}
}

// search improves best with a split on feature f, if it can.
func (t *grower) search(best *split, f int, rows []int32, total gradient, bounds interval) {
	var histogram [maxBins]gradient
	bins, gradients := t.bins[f], t.gathered[:len(rows)]
	for k, i := range rows {
		sum := &histogram[bins[i]%maxBins] // The remainder spares a bounds check.
		sum.g += gradients[k].g
		sum.h += gradients[k].h
	}

	var left gradient
	for bin := range t.cuts[f] {
		left = gradient{left.g + histogram[bin].g, left.h + histogram[bin].h}
		right := gradient{total.g - left.g, total.h - left.h}
		if min(left.h, right.h) < max(t.MinHessian, negligible) {
			continue
		}
		a, gainA := t.step(left, bounds)
		b, gainB := t.step(right, bounds)
		if gainA+gainB > best.gain && float64(t.Monotone[f])*(b-a) >= 0 {
			*best = split{gainA + gainB, (a + b) / 2, f, bin}
		}
	}
}
