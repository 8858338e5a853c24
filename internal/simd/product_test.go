package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMultiplyStrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for rows := 1; rows <= 14; rows++ {
		depth := 1 + random.IntN(20)
		a := Strided{normalSingles(random, 400, 1), depth + 1, 1}
		if rows%2 == 0 {
			a.Row, a.Column = 1, rows+2
		}
		b, start := Strip{normalSingles(random, depth*19, 1), 19}, Strip{normalSingles(random, rows*17, 1), rows % 3 / 2 * 17}

		for name, multiply := range map[string]func(dst, start *Strip, a *Strided, b *Strip, rows, depth int){"fast": multiplyStrip, "portable": multiplyStripPortable} {
			dst := Strip{make([]float32, (rows+1)*18), 18}
			multiply(&dst, &start, &a, &b, rows, depth)
			for at, got := range dst.Data {
				var want float64
				if i, j := at/dst.Stride, at%dst.Stride; i < rows && j < StripWidth {
					want = float64(start.row(i)[j])
					for k := range depth {
						want += float64(a.Data[i*a.Row+k*a.Column]) * float64(b.row(k)[j])
					}
				}
				if !(math.Abs(float64(got)-want) < 1e-5) {
					t.Fatalf("%s, %d rows, element %d: got %g, want %g", name, rows, at, got, want)
				}
			}
		}
	}
}

func TestTranspose(t *testing.T) {
	const width, stride = 24, 27
	src := normalSingles(rand.New(rand.NewPCG(3, 4)), StripWidth*stride, 1)
	want := make([]float32, width*StripWidth)
	for at := range want {
		want[at] = src[at%StripWidth*stride+at/StripWidth]
	}
	for name, transpose := range map[string]func(dst, src []float32, stride int){"fast": Transpose, "portable": transposePortable} {
		got := make([]float32, len(want))
		transpose(got, src, stride)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
