package kernel

import (
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/internal/simd"
)

var _ Indexer[[]float64] = denseKernel{}

type denseKernel struct{ curve }

func (k denseKernel) Eval(a, b []float64) float64 {
	if len(a) != len(b) {
		return math.NaN()
	}
	var sum float64
	if k.radial {
		for d, x := range a {
			sum += (x - b[d]) * (x - b[d])
		}
	} else {
		for d, x := range a {
			sum += x * b[d]
		}
	}
	return k.at(sum)
}

func (k denseKernel) Index(items [][]float64) Index[[]float64] {
	const width = simd.PanelWidth
	plain := newEvalIndex(k, items)
	if len(items) < width/4 || slices.ContainsFunc(items, func(x []float64) bool { return len(x) != len(items[0]) }) {
		return plain
	}
	dim := len(items[0])
	panels := make([]float64, roundUp(len(items), width)*dim)
	for i, item := range items {
		start := i/width*width*dim + i%width
		for d, x := range item {
			panels[start+d*width] = x
		}
	}
	return &denseIndex{plain, k.curve, dim, panels}
}

// A denseIndex holds a copy of its items in the layout of simd.PanelDots.
type denseIndex struct {
	evalIndex[[]float64]
	curve  curve
	dim    int
	panels []float64
}

func (x *denseIndex) Row(dst, query []float64, from int) {
	const width = simd.PanelWidth
	if len(query) != x.dim {
		x.evalIndex.Row(dst, query, from)
		return
	}
	checkRange(from, len(dst), x.Len())
	for rest := dst; len(rest) > 0; {
		skip, count := from%width, width
		panel := x.panels[(from-skip)*x.dim:]
		if skip == 0 && len(rest) >= width {
			x.compare((*[width]float64)(rest), panel, query)
		} else {
			var values [width]float64
			x.compare(&values, panel, query)
			count = copy(rest, values[skip:])
		}
		rest, from = rest[count:], from+count
	}
	x.curve.apply(dst)
}

func (x *denseIndex) compare(dst *[simd.PanelWidth]float64, panel, query []float64) {
	if x.curve.radial {
		simd.PanelDistances(dst, panel, query)
	} else {
		simd.PanelDots(dst, panel, query)
	}
}
