// Package sparse holds vectors and matrices that are mostly zeros. Time and
// memory follow the stored entries, never the largest index.
package sparse

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// Vector is a sparse vector: Values[k] stands at position Indexes[k]. Indexes
// count from 0 and strictly increase. The zero Vector is all zeros.
//
// The arithmetic methods expect a vector that passes [Vector.Validate].
type Vector struct {
	Indexes []int32
	Values  []float64
}

// FromDense returns the non-zero entries of x.
func FromDense(x []float64) Vector {
	var v Vector
	for i, value := range x {
		if value != 0 {
			v.Indexes = append(v.Indexes, int32(i))
			v.Values = append(v.Values, value)
		}
	}
	return v
}

// FromMap returns the entries of m in order of index.
func FromMap(m map[int32]float64) Vector {
	v := Vector{Indexes: slices.Sorted(maps.Keys(m)), Values: make([]float64, len(m))}
	for k, i := range v.Indexes {
		v.Values[k] = m[i]
	}
	return v
}

// Validate reports slices of unequal length, an index that is negative or out
// of order, and a value that is not finite.
func (v Vector) Validate() error {
	if len(v.Indexes) != len(v.Values) {
		return fmt.Errorf("sparse: %d indexes but %d values", len(v.Indexes), len(v.Values))
	}
	previous := int32(-1)
	for k, i := range v.Indexes {
		switch {
		case i < 0:
			return fmt.Errorf("sparse: index %d is negative", i)
		case i <= previous:
			return fmt.Errorf("sparse: index %d follows %d; indexes must increase", i, previous)
		case !(math.Abs(v.Values[k]) <= math.MaxFloat64):
			return fmt.Errorf("sparse: the value at index %d is %v", i, v.Values[k])
		}
		previous = i
	}
	return nil
}

// Dim returns the length of the shortest dense vector that holds v.
func (v Vector) Dim() int {
	if len(v.Indexes) == 0 {
		return 0
	}
	return int(v.Indexes[len(v.Indexes)-1]) + 1
}

// At returns the value at position i, in logarithmic time.
func (v Vector) At(i int) float64 {
	if i < 0 || i > math.MaxInt32 {
		return 0
	}
	if k, ok := slices.BinarySearch(v.Indexes, int32(i)); ok {
		return v.Values[k]
	}
	return 0
}

// Dot returns the inner product of v and w.
func (v Vector) Dot(w Vector) float64 {
	var sum float64
	for p, q := 0, 0; p < len(v.Indexes) && q < len(w.Indexes); {
		switch i, j := v.Indexes[p], w.Indexes[q]; {
		case i < j:
			p++
		case i > j:
			q++
		default:
			sum += v.Values[p] * w.Values[q]
			p++
			q++
		}
	}
	return sum
}

// DotDense returns the inner product of v and x, taking x to be zero beyond
// its length.
func (v Vector) DotDense(x []float64) float64 {
	var sum float64
	values := v.Values[:len(v.Indexes)]
	for k, i := range v.Indexes {
		if uint(i) >= uint(len(x)) {
			break
		}
		sum += values[k] * x[i]
	}
	return sum
}

// AddTo adds scale times v to dst. It panics if dst is shorter than
// [Vector.Dim].
func (v Vector) AddTo(dst []float64, scale float64) {
	values := v.Values[:len(v.Indexes)]
	for k, i := range v.Indexes {
		dst[i] += scale * values[k]
	}
}

// Norm returns the Euclidean length of v.
func (v Vector) Norm() float64 {
	var sum float64
	for _, value := range v.Values {
		sum += value * value
	}
	return math.Sqrt(sum)
}

// SquaredDistance returns the squared Euclidean distance from v to w. It sums
// differences, so close vectors lose no digits.
func (v Vector) SquaredDistance(w Vector) float64 {
	var sum float64
	for p, q := 0, 0; p < len(v.Indexes) || q < len(w.Indexes); {
		var d float64
		switch {
		case q == len(w.Indexes) || p < len(v.Indexes) && v.Indexes[p] < w.Indexes[q]:
			d = v.Values[p]
			p++
		case p == len(v.Indexes) || w.Indexes[q] < v.Indexes[p]:
			d = w.Values[q]
			q++
		default:
			d = v.Values[p] - w.Values[q]
			p++
			q++
		}
		sum += d * d
	}
	return sum
}
