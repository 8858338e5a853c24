//go:build !purego

package model

import "github.com/paraphrase/paraphrase/internal/simd"

//go:noescape
func stepCellsAVX2(hidden *uint8, cells, gates *float32, n int)

func stepCellsFastest(hidden []uint8, cells, gates []float32) {
	if !simd.Enabled {
		stepCellsPortable(hidden, cells, gates)
		return
	}
	stepCellsAVX2(&hidden[0], &cells[0], &gates[0], len(cells))
}
