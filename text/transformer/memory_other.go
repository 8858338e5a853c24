//go:build !linux

package transformer

func newWeightMemory(size int) []byte { return make([]byte, size) }
