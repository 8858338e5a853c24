package simd

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// patterns give the values of a row. Those that repeat come nearest to overflowing,
// since a row and a weight are then parallel.
var patterns = []func(random *rand.Rand, i int) float32{
	func(random *rand.Rand, _ int) float32 { return float32(random.NormFloat64()) },
	func(random *rand.Rand, _ int) float32 { return float32(math.Pow(random.NormFloat64(), 5)) },
	func(*rand.Rand, int) float32 { return 0 },
	func(*rand.Rand, int) float32 { return 3 },
	func(*rand.Rand, int) float32 { return -3 },
	func(_ *rand.Rand, i int) float32 { return float32(i%2*2 - 1) },
	func(_ *rand.Rand, i int) float32 { return float32(max(1-i%BlockSize/2, 0)) * 5 },  // one pair
	func(_ *rand.Rand, i int) float32 { return float32(max(1-i%BlockSize, 0)) * -1e6 }, // one value
	func(_ *rand.Rand, i int) float32 { return float32(i%4/2) * 1e-6 },                 // one half
}

func patternedRows(random *rand.Rand, rows, width, first int) []float32 {
	x := make([]float32, rows*width)
	for i := range x {
		x[i] = patterns[(first+i/width)%len(patterns)](random, i)
	}
	return x
}

// at returns a rounded input, and its step.
func (q *QuantizedRows) at(row, i int) (value, step float64) {
	tile := q.data[(row/quantizedTileRows*q.blocks+i/BlockSize)*tileBlockBytes:]
	row %= quantizedTileRows
	step = float64(math.Float32frombits(binary.LittleEndian.Uint32(tile[tileStepsAt+4*row:])))
	return step * float64(signed(tile[row*BlockSize+i%BlockSize])), step
}

// at returns a rounded weight, and its step.
func (l *QuantizedLayer) at(output, i int) (value, step float64) {
	strip, column := output/StripWidth, output%StripWidth
	block := l.strips[(strip*l.blocks+i/BlockSize)*stripBlockBytes:]
	step = float64(l.finish[2*strip*StripWidth+column]) * float64(binary.LittleEndian.Uint16(block[stripStepsAt+4*column:]))
	return step * float64(int8(block[i%BlockSize/4*4*StripWidth+4*column+i%4])), step
}

// checkRounding checks that each value is within half a step, and that a block's step is
// no larger than its norm needs.
func checkRounding(t *testing.T, x []float32, width int, at func(row, i int) (value, step float64)) {
	t.Helper()
	for n, want := range x {
		var squares float64
		for _, value := range x[n/width*width:][:width] {
			squares += float64(value) * float64(value)
		}
		got, step := at(n/width, n%width)
		if !(math.Abs(got-float64(want)) <= 0.501*step && step <= math.Sqrt(squares)/89+1e-15) {
			t.Fatalf("row %d, column %d: %g became %g, with a step of %g", n/width, n%width, want, got, step)
		}
	}
}

func TestQuantizedProductIsExactOnTheRoundedValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for rows := 1; rows <= 14; rows++ {
		inputs, outputs := BlockSize*(1+rows%3), StripWidth*(1+rows%2)
		stride := outputs + 3
		weights, bias, x := patternedRows(random, outputs, inputs, 0), normalSingles(random, outputs, 1), patternedRows(random, rows, inputs, rows)
		layer := NewQuantizedLayer(make([]byte, QuantizedLayerBytes(outputs, inputs)), weights, bias)
		checkRounding(t, weights, inputs, layer.at)

		var q QuantizedRows
		q.Set(x, rows, inputs, inputs)
		for _, isPortable := range []bool{false, true} {
			got := make([]float32, (rows+1)*stride)
			if isPortable {
				clear(q.data)
				for r := range rows {
					quantizeRowPortable(q.data[r/quantizedTileRows*q.blocks*tileBlockBytes:], r%quantizedTileRows, x[r*inputs:][:inputs])
				}
				for o := 0; o < outputs; o += StripWidth {
					multiplyQuantizedPortable(got[o:], stride, &q, layer.strips[QuantizedLayerBytes(o, inputs):], (*[2 * StripWidth]float32)(layer.finish[2*o:]))
				}
			} else {
				layer.Apply(got, stride, &q)
			}
			checkRounding(t, x, inputs, q.at)

			for at, value := range got {
				var want, size float64 // Nothing is written beyond the rows and outputs.
				if r, o := at/stride, at%stride; r < rows && o < outputs {
					want, size = float64(bias[o]), math.Abs(float64(bias[o]))
					for i := range inputs {
						a, _ := q.at(r, i)
						w, _ := layer.at(o, i)
						want, size = want+a*w, size+math.Abs(a*w)
					}
				}
				if !(math.Abs(float64(value)-want) <= 1e-6*size) {
					t.Fatalf("%d rows, portable %t, row %d, output %d: got %g, want %g", rows, isPortable, at/stride, at%stride, value, want)
				}
			}
		}
	}
}

func TestAQuantizedRowDoesNotDependOnItsPlace(t *testing.T) {
	const rows, inputs = 11, 2 * BlockSize
	random := rand.New(rand.NewPCG(3, 4))
	layer := NewQuantizedLayer(make([]byte, QuantizedLayerBytes(StripWidth, inputs)), normalSingles(random, StripWidth*inputs, 1), make([]float32, StripWidth))
	x, together, alone := normalSingles(random, rows*inputs, 1), make([]float32, rows*StripWidth), make([]float32, rows*StripWidth)

	var q QuantizedRows
	q.Set(x, rows, inputs, inputs)
	layer.Apply(together, StripWidth, &q)
	for r := range rows {
		q.Set(x[r*inputs:], 1, inputs, inputs)
		layer.Apply(alone[r*StripWidth:], StripWidth, &q)
	}
	if !slices.Equal(together, alone) {
		t.Errorf("together %v, alone %v", together, alone)
	}
}

// The shape is that of MiniLM's widest layer, on a text of 16 pieces.
func BenchmarkProducts(b *testing.B) {
	const rows, inputs, outputs = 16, 384, 1536
	random := rand.New(rand.NewPCG(5, 6))
	weights, bias, x := normalSingles(random, outputs*inputs, 1), make([]float32, outputs), normalSingles(random, rows*inputs, 1)
	dst := make([]float32, rows*outputs)

	quantized, q := NewQuantizedLayer(make([]byte, QuantizedLayerBytes(outputs, inputs)), weights, bias), new(QuantizedRows)
	b.Run("quantized", func(b *testing.B) {
		for b.Loop() {
			q.Set(x, rows, inputs, inputs)
			quantized.Apply(dst, outputs, q)
		}
	})
	b.Run("float32", func(b *testing.B) {
		for b.Loop() {
			for o := 0; o < outputs; o += StripWidth {
				MultiplyStrip(Strip{dst[o:], outputs}, Strip{bias[o:], 0}, Strided{x, inputs, 1}, Strip{weights[o*inputs:], StripWidth}, rows, inputs)
			}
		}
	})
}
