package boost

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// An Example is one training row.
type Example struct {
	Features []float64
	Target   float64 // the probability of the positive class
	Weight   float64
	Offset   float64 // log odds that the trees add to
	Discount float64 // the share of the trees' sum that is left out for this row
}

// Settings control Train. None has a default.
type Settings struct {
	Trees, Depth int
	Rate         float64
	L2           float64 // on a leaf's value
	MinHessian   float64 // in a leaf
	Rows         float64 // the share that each tree sees
	Columns      float64 // the share that each split sees
	// Monotone is 1 for a feature that may only raise the score, -1 for one that
	// may only lower it, and otherwise 0. Nil constrains none.
	Monotone []int
	Seed     uint64
}

const maxBins = 64

type gradient struct{ g, h float64 }

type trainer struct {
	Settings
	cuts      [][]float32 // for each feature, the upper bound of each bin but the last
	bins      [][]uint8   // by feature, then row
	gradients []gradient
	scratch   []gradient
	random    *rand.Rand
	forest    Forest
}

// Train fits trees by Newton steps on histograms of the features, as XGBoost does
// (Chen and Guestrin, 2016). A monotone split bounds all the values below it by
// the midpoint of its two sides. The cost is O(trees · depth · rows · columns).
func Train(ctx context.Context, examples []Example, s Settings) (*Forest, error) {
	if len(examples) == 0 {
		return nil, errors.New("boost: no examples")
	}
	t := &trainer{Settings: s, gradients: make([]gradient, len(examples)), random: rand.New(rand.NewPCG(s.Seed, 0))}
	if t.Monotone == nil {
		t.Monotone = make([]int, len(examples[0].Features))
	}
	t.bin(examples)
	scores := make([]float64, len(examples))
	for i, e := range examples {
		scores[i] = e.Offset
	}
	var rows []int32
	for range s.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows = rows[:0]
		for i, e := range examples {
			if t.random.Float64() < s.Rows {
				p, scale := 1/(1+math.Exp(-scores[i])), 1-e.Discount
				t.gradients[i] = gradient{e.Weight * scale * (p - e.Target), e.Weight * scale * scale * p * (1 - p)}
				rows = append(rows, int32(i))
			}
		}
		root := len(t.forest.nodes)
		t.forest.nodes, t.forest.roots = append(t.forest.nodes, node{}), append(t.forest.roots, int32(root))
		const maxStep = 4
		t.grow(root, rows, s.Depth, -maxStep, maxStep)
		tree := Forest{t.forest.nodes, []int32{int32(root)}}
		for i, e := range examples {
			scores[i] += (1 - e.Discount) * tree.Score(e.Features)
		}
	}
	return &t.forest, nil
}

// bin cuts each feature at its quantiles, midway between two values that occur.
func (t *trainer) bin(examples []Example) {
	values := make([]float32, len(examples))
	for f := range examples[0].Features {
		for i, e := range examples {
			values[i] = float32(e.Features[f])
		}
		sorted := slices.Sorted(slices.Values(values))
		var cuts []float32
		for i, last := 1, 0; i < len(sorted) && len(cuts) < maxBins-1; i++ {
			if sorted[i] != sorted[i-1] && (last == 0 || i-last >= (len(sorted)-last)/(maxBins-len(cuts))) {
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
}

type split struct {
	gain, middle float64
	feature, bin int
}

// step returns the best value within bounds for a leaf, and the fall in loss.
func (t *trainer) step(sum gradient, low, high float64) (value, gain float64) {
	value = min(max(-sum.g/(sum.h+t.L2), low), high)
	return value, -(sum.g*value + 0.5*(sum.h+t.L2)*value*value)
}

func (t *trainer) grow(at int, rows []int32, depth int, low, high float64) {
	var total gradient
	t.scratch = t.scratch[:0]
	for _, i := range rows {
		g := t.gradients[i]
		total, t.scratch = gradient{total.g + g.g, total.h + g.h}, append(t.scratch, g)
	}
	value, gain := t.step(total, low, high)
	best := split{gain: gain + 1e-9, feature: -1}
	if depth > 0 && total.h >= 2*t.MinHessian {
		for f := range t.bins {
			if t.random.Float64() < t.Columns {
				t.search(&best, f, rows, total, low, high)
			}
		}
	}
	if best.feature < 0 {
		t.forest.nodes[at].value = float32(Round(t.Rate * value))
		return
	}
	n := 0
	for k, i := range rows {
		if int(t.bins[best.feature][i]) <= best.bin {
			rows[k], rows[n] = rows[n], i
			n++
		}
	}
	leftLow, leftHigh, rightLow, rightHigh := low, high, low, high
	switch t.Monotone[best.feature] {
	case 1:
		leftHigh, rightLow = best.middle, best.middle
	case -1:
		leftLow, rightHigh = best.middle, best.middle
	}
	left := len(t.forest.nodes)
	t.forest.nodes = append(t.forest.nodes, node{}, node{})
	t.grow(left, rows[:n], depth-1, leftLow, leftHigh)
	t.grow(left+1, rows[n:], depth-1, rightLow, rightHigh)
	share := float64(n) / float64(len(rows))
	mean := share*float64(t.forest.nodes[left].value) + (1-share)*float64(t.forest.nodes[left+1].value)
	t.forest.nodes[at] = node{t.cuts[best.feature][best.bin], float32(Round(mean)), int32(best.feature), int32(left)}
}

// search improves best with a split on feature f, if it can.
func (t *trainer) search(best *split, f int, rows []int32, total gradient, low, high float64) {
	var histogram [maxBins]gradient
	bins, gradients := t.bins[f], t.scratch[:len(rows)]
	for k, i := range rows {
		cell := &histogram[bins[i]%maxBins]
		cell.g += gradients[k].g
		cell.h += gradients[k].h
	}
	var left gradient
	for bin := range t.cuts[f] {
		left = gradient{left.g + histogram[bin].g, left.h + histogram[bin].h}
		right := gradient{total.g - left.g, total.h - left.h}
		if left.h <= 0 || right.h <= 1e-9 || left.h < t.MinHessian || right.h < t.MinHessian {
			continue
		}
		a, gainA := t.step(left, low, high)
		b, gainB := t.step(right, low, high)
		if gainA+gainB > best.gain && float64(t.Monotone[f])*(b-a) >= 0 {
			*best = split{gainA + gainB, (a + b) / 2, f, bin}
		}
	}
}
