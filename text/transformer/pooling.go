package transformer

import "math"

// A Pooling is a way to make a text's vector of the vectors of its positions, markers included.
type Pooling string

// The ways of pooling, by their names in sentence-transformers.
const (
	PoolMean  Pooling = "mean" // their mean
	PoolFirst Pooling = "cls"  // the first, which belongs to the marker that starts the text
	PoolMax   Pooling = "max"  // the greatest value in each dimension
)

func (p Pooling) known() bool { return p == PoolMean || p == PoolFirst || p == PoolMax }

// pool sets dst from rows that are as long as it.
func (p Pooling) pool(dst, rows []float32) {
	width := copy(dst, rows)
	switch p {
	case PoolMean:
		count := len(rows) / width
		for rows = rows[width:]; len(rows) > 0; rows = rows[width:] {
			addScaled(dst, 1, rows[:width])
		}
		scale(dst, 1/float32(count))
	case PoolMax:
		for rows = rows[width:]; len(rows) > 0; rows = rows[width:] {
			for i, value := range rows[:width] {
				dst[i] = max(dst[i], value)
			}
		}
	}
}

// addScaled adds weight·x to dst.
func addScaled(dst []float32, weight float32, x []float32) {
	dst = dst[:len(x)]
	for i, value := range x {
		dst[i] += weight * value
	}
}

func scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

func norm(x []float32) float64 {
	var squares float64
	for _, value := range x {
		squares += float64(value) * float64(value)
	}
	return math.Sqrt(squares)
}

// finite reports whether no value is infinite or not a number.
func finite(x []float32) bool {
	// Only an exponent of all ones carries into the sign bit.
	const exponentBits, exponentUnit = 0x7f800000, 1 << 23
	var carries uint32
	for _, value := range x {
		carries |= math.Float32bits(value)&exponentBits + exponentUnit
	}
	return carries>>31 == 0
}
