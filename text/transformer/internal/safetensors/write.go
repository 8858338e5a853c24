package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"slices"
)

// An Array is a tensor in memory.
type Array struct {
	Name   string
	Shape  []int64
	Values []float32
}

// Marshal returns a file that holds the arrays as 32-bit numbers.
func Marshal(arrays []Array) ([]byte, error) {
	var (
		data    []byte
		entries = map[string]entry{}
	)
	for _, a := range arrays {
		start := len(data)
		var err error
		data, err = binary.Append(data, binary.LittleEndian, a.Values)
		if err != nil {
			return nil, err
		}
		entries[a.Name] = entry{"F32", a.Shape, [2]int64{int64(start), int64(len(data))}}
	}

	header, err := json.Marshal(entries)
	if err != nil {
		return nil, err
	}
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, data), nil
}
