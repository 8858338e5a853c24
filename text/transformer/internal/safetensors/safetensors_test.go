package safetensors

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
)

func fileOf(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

// read returns the tensor "a".
func read(file []byte, shape ...int) ([]float32, error) {
	f, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	tensor, err := f.Tensor("a", shape...)
	if err != nil {
		return nil, err
	}
	raw, values := make([]byte, tensor.Len*tensor.ValueBytes), make([]float32, tensor.Len)
	err = tensor.ReadRaw(raw, 0)
	tensor.Decode(values, raw)
	return values, err
}

var (
	want  = []float32{1, -2.5}
	files = [][]byte{
		fileOf(`{"__metadata__": {"format": "pt"}, "a": {"dtype": "F32", "shape": [1, 2], "data_offsets": [0, 8]}}  `, "\x00\x00\x80\x3f\x00\x00\x20\xc0"),
		fileOf(`{"a": {"dtype": "F16", "shape": [1, 2], "data_offsets": [1, 5]}, "b": {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]}}`, "b\x00\x3c\x00\xc1"),
		fileOf(`{"a": {"dtype": "BF16", "shape": [1, 2], "data_offsets": [0, 4]}}`, "\x80\x3f\x20\xc0"),
	}
)

func TestEachTypeOfNumber(t *testing.T) {
	written, err := Marshal([]Array{{"b", []int64{1}, []float32{7}}, {"a", []int64{1, 2}, want}})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range append(files, written) {
		if got, err := read(file, 1, 2); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", file, got, err)
		}
	}
}

func TestEveryHalf(t *testing.T) {
	for bits := range 1 << 16 {
		exponent, fraction := bits>>10&31, float64(bits&1023)/1024
		want := math.Ldexp(1+fraction, exponent-15)
		switch exponent {
		case 0:
			want = math.Ldexp(fraction, -14)
		case 31:
			want = math.Inf(1)
		}
		want *= float64(1 - bits>>15*2)

		var got [1]float32
		decodeHalves(got[:], []byte{byte(bits), byte(bits >> 8)})
		isNaN := exponent == 31 && fraction != 0
		if math.IsNaN(float64(got[0])) != isNaN || !isNaN && float64(got[0]) != want {
			t.Fatalf("%#04x: got %g, want %g", bits, got[0], want)
		}
	}
}

func TestNoClaimIsTrusted(t *testing.T) {
	entry := func(rest string) []byte { return fileOf(`{"a": {"dtype": "F32", `+rest+`}}`, "12345678") }
	for _, c := range []struct {
		file  []byte
		shape []int
		want  string
	}{
		{nil, nil, "only 0 bytes"},
		{[]byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"), nil, "claims a header"},
		{[]byte("\x03\x00\x00\x00\x00\x00\x00\x00{}"), nil, "claims a header"},
		{fileOf(`[1]`, ""), nil, "header is damaged"},
		{fileOf(`{}`, ""), nil, `no tensor "a"`},
		{entry(`"shape": "2"`), nil, `entry "a"`},
		{entry(`"shape": [3], "data_offsets": [0, 12]`), []int{3}, "cut short"},
		{entry(`"shape": [2], "data_offsets": [-8, 0]`), []int{2}, "overlaps"},
		{entry(`"shape": [2], "data_offsets": [8, 0]`), []int{2}, "negative"},
		{entry(`"shape": [2], "data_offsets": [0, 8]}, "b": {"data_offsets": [4, 8]`), []int{2}, "overlaps"},
		{entry(`"shape": [2], "data_offsets": [0, 8]`), []int{1, 2}, "should have [1 2]"},
		{entry(`"shape": [2], "data_offsets": [0, 8], "dtype": "I32"`), []int{2}, `"I32"`},
		{entry(`"shape": [1], "data_offsets": [0, 8]`), []int{1}, "does not fit"},
		{entry(`"shape": [65536, 65536, 65536, 65536], "data_offsets": [0, 0]`), []int{65536, 65536, 65536, 65536}, "does not fit"},
	} {
		if _, err := read(c.file, c.shape...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an error about %s", c.file, err, c.want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, file := range files {
		f.Add(file, 1, 2)
	}
	f.Fuzz(func(t *testing.T, file []byte, rows, columns int) {
		values, err := read(file, rows, columns)
		if err == nil && (len(values) != rows*columns || 2*len(values) > len(file)) {
			t.Errorf("got %d values of the shape [%d %d], from %d bytes", len(values), rows, columns, len(file))
		}
	})
}
