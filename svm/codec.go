package svm

import (
	"fmt"
	"math"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/sparse"
)

// Codec converts items to bytes and back, so that a model can save its support
// vectors. tree.Codec is one, for trees, and [RowCodec] another.
type Codec[T any] interface {
	Marshal(item T) ([]byte, error)
	// Unmarshal must return an error, not panic, on bytes it cannot read.
	Unmarshal(data []byte) (T, error)
}

var _ Codec[[]float64] = RowCodec[[]float64]{}

// RowCodec is the [Codec] for dense or sparse vectors. It loses no precision.
type RowCodec[R Row] struct{}

// Marshal encodes row, which must be valid and finite.
func (c RowCodec[R]) Marshal(row R) ([]byte, error) {
	var e wire.Encoder
	encodeRow(&e, row)
	if _, err := c.Unmarshal(e.Payload()); err != nil {
		return nil, fmt.Errorf("svm: the row %.40s is malformed or not finite", fmt.Sprint(row))
	}
	return e.Payload(), nil
}

// Unmarshal decodes what Marshal returned.
func (RowCodec[R]) Unmarshal(data []byte) (R, error) {
	d := wire.NewDecoder(data)
	row := decodeRow[R](d)
	if err := d.Finish(); err != nil {
		var none R
		return none, fmt.Errorf("svm: reading a row: %w", err)
	}
	return row, nil
}

func encodeRow[R Row](e *wire.Encoder, row R) {
	switch row := any(row).(type) {
	case []float64:
		e.Floats(row)
	case sparse.Vector:
		e.Int(len(row.Indexes))
		for _, i := range row.Indexes {
			e.Int(int(i))
		}
		e.Floats(row.Values)
	}
}

func decodeRow[R Row](d *wire.Decoder) R {
	var result R
	switch row := any(&result).(type) {
	case *[]float64:
		*row = d.Floats()
	case *sparse.Vector:
		for _, i := range d.Ints() {
			if d.Check(i >= 0 && i <= math.MaxInt32, "an index is out of range") {
				row.Indexes = append(row.Indexes, int32(i))
			}
		}
		row.Values = d.Floats()
		d.Fail(row.Validate())
	}
	return result
}
