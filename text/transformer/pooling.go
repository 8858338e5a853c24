package transformer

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
