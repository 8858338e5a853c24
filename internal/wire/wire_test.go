package wire

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

var sample = Format{Kind: "sample", Version: 2}

func save(t *testing.T, f Format, fill func(*Encoder)) []byte {
	t.Helper()
	var e Encoder
	fill(&e)
	var file bytes.Buffer
	if err := f.Write(&file, &e); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRoundTripWithNesting(t *testing.T) {
	inner := save(t, sample, func(e *Encoder) { e.Strings([]string{"", "東京"}) })
	file := save(t, Format{Kind: "sample", Version: 1}, func(e *Encoder) {
		e.Ints([]int{-3, 1 << 30})
		_, _ = e.Write(inner)
		e.Floats([]float64{0.1})
		e.Float32s([]float32{-2})
		e.Bool(true)
	})
	stream := bytes.NewReader(append(file, "next"...))
	d, err := sample.Read(stream)
	if err != nil {
		t.Fatal(err)
	}
	ints := d.Ints()
	nested, err := sample.Read(d)
	if err != nil {
		t.Fatal(err)
	}
	same := slices.Equal(ints, []int{-3, 1 << 30}) && slices.Equal(nested.Strings(), []string{"", "東京"}) &&
		slices.Equal(d.Floats(), []float64{0.1}) && slices.Equal(d.Float32s(), []float32{-2}) && d.Bool()
	if !same || d.Finish() != nil || d.Version() != 1 || stream.Len() != len("next") {
		t.Fatalf("same %v, error %v, version %d, %d bytes left", same, d.Err(), d.Version(), stream.Len())
	}
}

func TestDamageIsDetected(t *testing.T) {
	file := save(t, sample, func(e *Encoder) { e.String("some content") })
	for i := range file {
		flipped := slices.Clone(file)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{flipped, file[:i]} {
			if _, err := sample.Read(bytes.NewReader(damaged)); !errors.Is(err, ErrDamaged) {
				t.Errorf("Read, byte %d: %v", i, err)
			}
			if _, err := sample.Open(damaged); !errors.Is(err, ErrDamaged) {
				t.Errorf("Open, byte %d: %v", i, err)
			}
		}
	}
}

func TestHeaderIsChecked(t *testing.T) {
	file := save(t, sample, func(e *Encoder) { e.String("some content") })
	for want, f := range map[string]Format{
		"newer release": {Kind: "sample", Version: 1},
		`not a "other"`: {Kind: "other", Version: 2},
		"limit of 5":    {Kind: "sample", Version: 2, MaxBytes: 5},
	} {
		if _, err := f.Open(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFieldsAreChecked(t *testing.T) {
	for want, fill := range map[string]func(*Encoder){
		"claims":     func(e *Encoder) { e.Int(math.MaxInt32) },
		"not finite": func(e *Encoder) { e.Floats([]float64{math.NaN()}) },
		"follow":     func(e *Encoder) { e.Floats(nil); e.Int(1) },
	} {
		var e Encoder
		fill(&e)
		d := NewDecoder(e.Payload())
		d.Floats()
		if err := d.Finish(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
