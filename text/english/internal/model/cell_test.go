package model

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase/internal/simd"
)

func TestStepCellsAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	const n = 40
	cells, wantCells := make([]float32, n), make([]float32, n)
	hidden, wantHidden := make([]uint8, n), make([]uint8, n)
	for range 2000 {
		gates := make([]float32, 3*n)
		for i := range gates {
			gates[i] = float32(random.NormFloat64())
		}
		stepCells(hidden, cells, gates)
		stepCellsPortable(wantHidden, wantCells, gates)
		if !slices.Equal(cells, wantCells) || !slices.Equal(hidden, wantHidden) || slices.Max(hidden) > simd.MaxByteInput {
			t.Fatalf("got %v, %v, want %v, %v", cells, hidden, wantCells, wantHidden)
		}
	}
}
