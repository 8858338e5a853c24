//go:build !amd64 || purego

package model

func stepCellsFastest(hidden []uint8, cells, gates []float32) {
	stepCellsPortable(hidden, cells, gates)
}
