package wire

import (
	"encoding/binary"
	"math"
)

// An Encoder builds a payload. The zero value is empty and ready.
type Encoder struct{ data []byte }

// Payload returns the bytes appended so far.
func (e *Encoder) Payload() []byte { return e.data }

// Write appends p as it is, with no length, and never fails.
func (e *Encoder) Write(p []byte) (int, error) {
	e.data = append(e.data, p...)
	return len(p), nil
}

// Int appends v as a zig-zag varint. Counts are written with it too.
func (e *Encoder) Int(v int) { e.data = binary.AppendVarint(e.data, int64(v)) }

// Uint64 appends v in eight bytes.
func (e *Encoder) Uint64(v uint64) { e.data = binary.LittleEndian.AppendUint64(e.data, v) }

// Bool appends one byte.
func (e *Encoder) Bool(v bool) {
	var b byte
	if v {
		b = 1
	}
	e.data = append(e.data, b)
}

// Float appends v in eight bytes.
func (e *Encoder) Float(v float64) { e.Uint64(math.Float64bits(v)) }

// Bytes appends v's length and then v.
func (e *Encoder) Bytes(v []byte) {
	e.Int(len(v))
	e.data = append(e.data, v...)
}

// String appends v's length and then v.
func (e *Encoder) String(v string) {
	e.Int(len(v))
	e.data = append(e.data, v...)
}

// Ints appends a count and then each value.
func (e *Encoder) Ints(vs []int) { encodeList(e, vs, e.Int) }

// Floats appends a count and then each value.
func (e *Encoder) Floats(vs []float64) { encodeList(e, vs, e.Float) }

// Strings appends a count and then each value.
func (e *Encoder) Strings(vs []string) { encodeList(e, vs, e.String) }

// Float32s appends a count and then each value in four bytes.
func (e *Encoder) Float32s(vs []float32) {
	encodeList(e, vs, func(v float32) { e.data = binary.LittleEndian.AppendUint32(e.data, math.Float32bits(v)) })
}

func encodeList[T any](e *Encoder, vs []T, encode func(T)) {
	e.Int(len(vs))
	for _, v := range vs {
		encode(v)
	}
}
