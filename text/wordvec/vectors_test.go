package wordvec

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func randomSet(n, dim int) (words []string, rows [][]float32) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		row := make([]float32, dim)
		for k := range row {
			row[k] = float32(random.NormFloat64() * float64(i))
		}
		words, rows = append(words, fmt.Sprint("w", i)), append(rows, row)
	}
	return words, rows
}

func plainCosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for k := range a {
		x, y := float64(a[k]), float64(b[k])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if ab == 0 {
		return 0
	}
	return ab / math.Sqrt(aa*bb)
}

func compactOf(t testing.TB, words []string, rows [][]float32) string {
	t.Helper()
	v, err := New(words, rows)
	if err != nil {
		t.Fatal(err)
	}
	var data strings.Builder
	if err := v.WriteCompact(&data); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestCosineAndIndex(t *testing.T) {
	words, rows := randomSet(2*blockRows+5, 75) // the first row is zero
	exact, err := New(words, rows)
	if err != nil {
		t.Fatal(err)
	}
	compact, err := FromCompact(compactOf(t, words, rows))
	if err != nil {
		t.Fatal(err)
	}
	for v, tolerance := range map[*Vectors]float64{exact: 1e-7, compact: 5e-3} {
		for i, word := range words {
			if got, ok := v.Index(word); !ok || got != i || v.Word(i) != word {
				t.Fatalf("%s is at %d, %v", word, got, ok)
			}
			j := i * 7 % len(words)
			got := v.Cosine(i, j)
			if want := plainCosine(rows[i], rows[j]); math.Abs(got-want) > tolerance || got != v.Cosine(j, i) {
				t.Fatalf("cosine of %d and %d: got %v and %v, want %v", i, j, got, v.Cosine(j, i), want)
			}
			if units := plainCosine(v.Unit(nil, i), v.Unit(nil, j)); math.Abs(got-units) > 1e-6 {
				t.Fatalf("cosine of %d and %d is %v, but %v by Unit", i, j, got, units)
			}
			if self := v.Cosine(i, i); self != float64(min(i, 1)) {
				t.Fatalf("cosine of %d with itself: %v", i, self)
			}
		}
		if _, ok := v.Index("W1"); ok {
			t.Error("found a word that is not there")
		}
	}
	if got := compact.Identity().Hash; got != compact.digest() || got == exact.Identity().Hash {
		t.Errorf("the stored hash %s is not that of the rounded vectors", got)
	}
}

func TestRepeatedWordFindsTheFirst(t *testing.T) {
	v := mustRead(t, "a 1 0\nb 0 1\nb 1 1\n", Settings{})
	if i, _ := v.Index("b"); i != 1 || v.Len() != 3 {
		t.Errorf("got word %d of %d, want 1 of 3", i, v.Len())
	}
}

func TestNewRejectsBadRows(t *testing.T) {
	for name, c := range map[string]struct {
		words []string
		rows  [][]float32
	}{
		"nothing":    {},
		"counts":     {[]string{"a"}, nil},
		"ragged":     {[]string{"a", "b"}, [][]float32{{1}, {1, 2}}},
		"empty word": {[]string{""}, [][]float32{{1}}},
		"line feed":  {[]string{"a\nb"}, [][]float32{{1}}},
		"NaN":        {[]string{"a"}, [][]float32{{float32(math.NaN())}}},
	} {
		if _, err := New(c.words, c.rows); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestCompactDetectsAnyDamage(t *testing.T) {
	words, rows := randomSet(4, 3)
	data := compactOf(t, words, rows)
	for i := range len(data) {
		flipped := []byte(data)
		flipped[i] ^= 0x10
		for _, damaged := range []string{string(flipped), data[:i], data + "x"} {
			if _, err := FromCompact(damaged); err == nil {
				t.Fatalf("damage at byte %d passed FromCompact", i)
			}
			if _, err := Read(strings.NewReader(damaged), Settings{}); err == nil {
				t.Fatalf("damage at byte %d passed Read", i)
			}
		}
	}
	v := mustRead(t, gzipped(data), Settings{First: 2, Name: "two"})
	if _, ok := v.Index("w2"); ok || v.Len() != 2 || v.Identity().Name != "two" {
		t.Errorf("got %d words named %q", v.Len(), v.Identity().Name)
	}
}

func FuzzFromCompact(f *testing.F) {
	words, rows := randomSet(3, 2)
	data := compactOf(f, words, rows)
	f.Add([]byte(data[:len(data)-4]))
	f.Fuzz(func(t *testing.T, body []byte) {
		sealed := binary.LittleEndian.AppendUint32(body[:len(body):len(body)], checksum(body))
		if v, err := FromCompact(string(sealed)); err == nil {
			checkUsable(t, v)
		}
	})
}
