package safetensors

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// formats lists the types of number that can be read, by their names in a header.
var formats = map[string]struct {
	valueBytes int
	decode     func(dst []float32, raw []byte)
}{
	"F32":  {4, decodeSingles},
	"F16":  {2, decodeHalves},
	"BF16": {2, decodeBrainFloats},
}

var isLittleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func decodeSingles(dst []float32, raw []byte) {
	if isLittleEndian {
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(dst))), 4*len(dst)), raw)
		return
	}
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i : 4*i+4]))
	}
}

// A brain float is the upper half of a float32.
func decodeBrainFloats(dst []float32, raw []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:2*i+2])) << 16)
	}
}

// decodeHalves reads IEEE 754's binary16: a sign, 5 bits of exponent with a bias of
// 15, and 10 bits of fraction.
func decodeHalves(dst []float32, raw []byte) {
	const (
		signBit, exponentBits = 0x8000, 0x7c00
		widening              = 23 - 10
		rebias                = (127 - 15) << 23
		singleExponentBits    = 0x7f800000
		leastHalf             = 0x1p-24
	)
	for i := range dst {
		half := uint32(binary.LittleEndian.Uint16(raw[2*i : 2*i+2]))
		size := half &^ signBit

		var bits uint32
		switch size & exponentBits {
		case 0: // zero or subnormal
			bits = math.Float32bits(float32(size) * leastHalf)
		case exponentBits: // infinite or not a number
			bits = size<<widening | singleExponentBits
		default:
			bits = size<<widening + rebias
		}
		dst[i] = math.Float32frombits(bits | half&signBit<<16)
	}
}
