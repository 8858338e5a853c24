// Package safetensors reads and writes the file format of that name.
//
// A file has the length of its header in 8 little-endian bytes; the header, a JSON
// object that gives each tensor's type, shape and range of bytes; and those bytes.
package safetensors

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
)

const (
	lengthBytes = 8
	// maxHeaderBytes has room for 100,000 tensors. BERT-large has 400.
	maxHeaderBytes = 16 << 20
	// metadataKey is the header's one entry that is not a tensor.
	metadataKey = "__metadata__"
)

// An entry describes a tensor in the header. Offsets count from the header's end.
type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// A File gives access to the tensors of a file. It is safe for concurrent use.
type File struct {
	data    io.ReaderAt
	start   int64 // of the tensors' bytes
	entries map[string]entry
}

// Open reads the header of a file of the given size. It checks that the tensors lie
// within the file and do not overlap, so that they cannot claim more memory than that.
func Open(data io.ReaderAt, size int64) (*File, error) {
	header, err := readHeader(data, size)
	if err != nil {
		return nil, err
	}
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(header, &raw); err != nil {
		return nil, fmt.Errorf("the header is damaged: %w", err)
	}
	delete(raw, metadataKey)

	f := &File{data: data, start: lengthBytes + int64(len(header)), entries: make(map[string]entry, len(raw))}
	names := slices.Sorted(maps.Keys(raw))
	for _, name := range names {
		var e entry
		if err := json.Unmarshal(raw[name], &e); err != nil {
			return nil, fmt.Errorf("the header's entry %.80q is damaged: %w", name, err)
		}
		f.entries[name] = e
	}

	slices.SortStableFunc(names, func(a, b string) int {
		x, y := f.entries[a].Offsets, f.entries[b].Offsets
		return cmp.Or(cmp.Compare(x[0], y[0]), cmp.Compare(x[1], y[1]))
	})
	var used int64
	for _, name := range names {
		start, end := f.entries[name].Offsets[0], f.entries[name].Offsets[1]
		if start < used || end < start {
			return nil, fmt.Errorf("the tensor %.80q overlaps another, or has a negative size", name)
		}
		if end > size-f.start {
			return nil, fmt.Errorf("the file is cut short: the tensor %.80q ends beyond its %d bytes", name, size)
		}
		used = end
	}
	return f, nil
}

func readHeader(data io.ReaderAt, size int64) ([]byte, error) {
	var length [lengthBytes]byte
	if size <= lengthBytes {
		return nil, fmt.Errorf("the file has only %d bytes", size)
	}
	if _, err := data.ReadAt(length[:], 0); err != nil {
		return nil, err
	}
	if string(length[:]) == "version " {
		return nil, errors.New("the file is a Git LFS pointer, not the weights; run git lfs pull")
	}

	n := binary.LittleEndian.Uint64(length[:])
	if n > maxHeaderBytes || int64(n) > size-lengthBytes {
		return nil, fmt.Errorf("the file is cut short, or not in the safetensors format: it has %d bytes and claims a header of %d", size, n)
	}
	header := make([]byte, n)
	if _, err := io.ReadFull(io.NewSectionReader(data, lengthBytes, int64(n)), header); err != nil {
		return nil, err
	}
	return header, nil
}

// Has reports whether there is a tensor of that name.
func (f *File) Has(name string) bool {
	_, ok := f.entries[name]
	return ok
}

// A Tensor is an array of floating-point numbers in a file.
type Tensor struct {
	// Len is the number of values, and ValueBytes the size of each.
	Len, ValueBytes int

	data   io.ReaderAt
	start  int64
	decode func(dst []float32, raw []byte)
}

// Tensor returns the named tensor, which must have the given shape and hold 32-bit
// or 16-bit floating-point numbers.
func (f *File) Tensor(name string, shape ...int) (Tensor, error) {
	e, ok := f.entries[name]
	if !ok {
		return Tensor{}, fmt.Errorf("there is no tensor %q", name)
	}
	format, ok := formats[e.Type]
	if !ok {
		return Tensor{}, fmt.Errorf("the tensor %q has the type %.20q, and only F32, F16 and BF16 are read", name, e.Type)
	}
	if !slices.EqualFunc(e.Shape, shape, func(a int64, b int) bool { return a == int64(b) }) {
		return Tensor{}, fmt.Errorf("the tensor %q has the shape %v, and should have %v", name, e.Shape[:min(len(e.Shape), 8)], shape)
	}

	// Dividing cannot overflow, as multiplying could.
	size := e.Offsets[1] - e.Offsets[0]
	rest := size
	for _, extent := range e.Shape {
		if extent <= 0 || rest%extent != 0 {
			rest = 0
			break
		}
		rest /= extent
	}
	if rest != int64(format.valueBytes) || size > math.MaxInt {
		return Tensor{}, fmt.Errorf("the tensor %q has %d bytes, which does not fit its shape %v", name, size, shape)
	}
	return Tensor{int(size / rest), format.valueBytes, f.data, f.start + e.Offsets[0], format.decode}, nil
}

// ReadRaw fills raw with the bytes of the values from number first on.
func (t Tensor) ReadRaw(raw []byte, first int) error {
	if first < 0 || first+len(raw)/t.ValueBytes > t.Len {
		panic("safetensors: reading beyond a tensor")
	}
	n, err := t.data.ReadAt(raw, t.start+int64(first)*int64(t.ValueBytes))
	if n == len(raw) {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// Decode converts what ReadRaw gave.
func (t Tensor) Decode(dst []float32, raw []byte) { t.decode(dst[:len(raw)/t.ValueBytes], raw) }
