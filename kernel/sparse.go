package kernel

import (
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/sparse"
)

var _ Indexer[sparse.Vector] = sparseKernel{}

type sparseKernel struct{ curve }

func (k sparseKernel) Eval(a, b sparse.Vector) float64 {
	switch {
	case isInvalid(a) || isInvalid(b):
		return math.NaN()
	case k.radial:
		return k.at(a.SquaredDistance(b))
	}
	return k.at(a.Dot(b))
}

func isInvalid(v sparse.Vector) bool { return v.Validate() != nil }

func (k sparseKernel) Index(items []sparse.Vector) Index[sparse.Vector] {
	x := &sparseIndex{evalIndex: newEvalIndex(k, items), curve: k.curve, columns: map[int32]int32{}}
	if slices.ContainsFunc(items, isInvalid) {
		return x.evalIndex
	}
	var entryColumns []int32
	for _, item := range items {
		x.squares = append(x.squares, item.Dot(item))
		for _, position := range item.Indexes {
			column, seen := x.columns[position]
			if !seen {
				column = int32(len(x.starts))
				x.columns[position] = column
				x.starts = append(x.starts, 0)
			}
			x.starts[column]++
			entryColumns = append(entryColumns, column)
		}
	}
	// Counts become ends, and filling each column backwards makes them starts.
	x.starts = append(x.starts, 0)
	for column := 1; column < len(x.starts); column++ {
		x.starts[column] += x.starts[column-1]
	}
	entry := len(entryColumns)
	x.owners, x.values = make([]int32, entry), make([]float64, entry)
	for i, item := range slices.Backward(items) {
		for _, value := range slices.Backward(item.Values) {
			entry--
			start := &x.starts[entryColumns[entry]]
			*start--
			x.owners[*start], x.values[*start] = int32(i), value
		}
	}
	return x
}

// A sparseIndex is an inverted index: a row visits only the entries whose
// position the query also has.
type sparseIndex struct {
	evalIndex[sparse.Vector]
	curve   curve
	columns map[int32]int32 // by position in a vector
	starts  []int           // column c is entries starts[c] to starts[c+1]
	owners  []int32         // each entry's item, increasing within a column
	values  []float64
	squares []float64 // each item's squared length
}

func (x *sparseIndex) Row(dst []float64, query sparse.Vector, from int) {
	if isInvalid(query) {
		x.evalIndex.Row(dst, query, from)
		return
	}
	checkRange(from, len(dst), x.Len())
	clear(dst)
	for k, position := range query.Indexes {
		if column, ok := x.columns[position]; ok {
			start, end := x.starts[column], x.starts[column+1]
			addColumn(dst, x.owners[start:end], x.values[start:end], query.Values[k], from)
		}
	}
	if x.curve.radial {
		x.dotsToDistances(dst, query, from)
	}
	x.curve.apply(dst)
}

func addColumn(dst []float64, owners []int32, values []float64, weight float64, from int) {
	if from > 0 {
		skip, _ := slices.BinarySearch(owners, int32(from))
		owners, values = owners[skip:], values[skip:]
	}
	values = values[:len(owners)]
	for k, owner := range owners {
		j := int(owner) - from
		if uint(j) >= uint(len(dst)) {
			break
		}
		dst[j] += weight * values[k]
	}
}

// dotsToDistances uses |a-b|² = |a|² + |b|² - 2a·b, except where that overflows
// or cancels more than four digits.
func (x *sparseIndex) dotsToDistances(dst []float64, query sparse.Vector, from int) {
	querySquare := query.Dot(query)
	for j, square := range x.squares[from : from+len(dst)] {
		both := querySquare + square
		distance := both - 2*dst[j]
		if distance > 1e-4*both && isFinite(distance) {
			dst[j] = distance
		} else {
			dst[j] = query.SquaredDistance(x.items[from+j])
		}
	}
}
