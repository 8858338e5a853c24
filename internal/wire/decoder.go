package wire

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

// A Decoder reads back what an Encoder wrote. After the first fault every method
// returns a zero value, so a caller reads all its fields and then calls Finish.
// Counts are checked against the bytes that remain, and a number that is not
// finite is a fault.
type Decoder struct {
	data    []byte
	version int
	err     error
}

// NewDecoder reads a bare payload, one with no envelope.
func NewDecoder(payload []byte) *Decoder { return &Decoder{data: payload} }

// Version returns the format version that the payload was saved in.
func (d *Decoder) Version() int { return d.version }

// Err returns the first fault so far.
func (d *Decoder) Err() error { return d.err }

// Finish returns the first fault, or an error if part of the payload is unread.
func (d *Decoder) Finish() error {
	d.Check(len(d.data) == 0, "bytes follow the last field")
	return d.err
}

// Check records a fault unless ok, and reports whether all is still well.
func (d *Decoder) Check(ok bool, fault string) bool {
	if !ok {
		d.Fail(fmt.Errorf("%w: %s", ErrDamaged, fault))
	}
	return d.err == nil
}

// Fail records err unless it is nil or a fault came before it.
func (d *Decoder) Fail(err error) {
	if d.err == nil && err != nil {
		d.err, d.data = err, nil
	}
}

// Read consumes raw bytes, such as a nested envelope.
func (d *Decoder) Read(p []byte) (int, error) {
	if d.err != nil {
		return 0, d.err
	}
	if len(d.data) == 0 {
		return 0, io.EOF
	}
	return copy(p, d.take(min(len(p), len(d.data)))), nil
}

func (d *Decoder) take(n int) []byte {
	if !d.Check(n <= len(d.data), "a field is cut short") {
		return make([]byte, n)
	}
	field := d.data[:n:n]
	d.data = d.data[n:]
	return field
}

// Rest returns the bytes that are still unread, without consuming them.
func (d *Decoder) Rest() []byte { return d.data }

// Skip consumes n bytes of Rest.
func (d *Decoder) Skip(n int) { d.take(n) }

// Int reads an integer.
func (d *Decoder) Int() int {
	v, n := binary.Varint(d.data)
	if !d.Check(n > 0 && v == int64(int(v)), "an integer is malformed") {
		return 0
	}
	d.take(n)
	return int(v)
}

// Count reads the length of a list whose items take at least itemSize bytes
// each, and checks that so many can follow.
func (d *Decoder) Count(itemSize int) int {
	n := d.Int()
	if n < 0 || n > len(d.data)/itemSize {
		d.Check(false, fmt.Sprintf("a list claims %d items, and %d bytes remain", n, len(d.data)))
		return 0
	}
	return n
}

// Uint64 reads eight bytes.
func (d *Decoder) Uint64() uint64 { return binary.LittleEndian.Uint64(d.take(8)) }

// Bool reads one byte.
func (d *Decoder) Bool() bool {
	b := d.take(1)[0]
	return d.Check(b <= 1, "a flag is neither 0 nor 1") && b == 1
}

// Float reads a finite number.
func (d *Decoder) Float() float64 { return d.finite(math.Float64frombits(d.Uint64())) }

func (d *Decoder) finite(v float64) float64 {
	if !d.Check(math.Abs(v) <= math.MaxFloat64, "a number is not finite") {
		return 0
	}
	return v
}

// Bytes reads a byte string. The result shares the payload's memory.
func (d *Decoder) Bytes() []byte { return d.take(d.Count(1)) }

// String reads a string.
func (d *Decoder) String() string { return string(d.Bytes()) }

// Ints reads a list of integers.
func (d *Decoder) Ints() []int { return decodeList(d, 1, d.Int) }

// Floats reads a list of finite numbers.
func (d *Decoder) Floats() []float64 { return decodeList(d, 8, d.Float) }

// Strings reads a list of strings.
func (d *Decoder) Strings() []string { return decodeList(d, 1, d.String) }

// Float32s reads a list of finite four-byte numbers.
func (d *Decoder) Float32s() []float32 {
	return decodeList(d, 4, func() float32 {
		return float32(d.finite(float64(math.Float32frombits(binary.LittleEndian.Uint32(d.take(4))))))
	})
}

func decodeList[T any](d *Decoder, itemSize int, decode func() T) []T {
	vs := make([]T, d.Count(itemSize))
	for i := range vs {
		if vs[i] = decode(); d.err != nil {
			return nil
		}
	}
	return vs
}
