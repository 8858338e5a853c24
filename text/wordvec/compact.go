package wordvec

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"
	"unsafe"
)

// The compact form is laid out for use in place. Numbers are little-endian.
//
//	magic      8 bytes
//	header     uint32 each: version, words, dimension, bytes of name, bytes of words
//	hash       the 32 bytes of Identity's hash, so that loading need not compute it
//	codes      an int8 for each component
//	scales     a float32 for each word: one over the length of its codes
//	name, then the words, each followed by a line feed
//	checksum   CRC-32C of all the above
const (
	compactMagic       = "\x89WORDVEC"
	compactVersion     = 1
	compactHeaderBytes = len(compactMagic) + 5*4
	compactMaxDim      = 1<<17 - 1 // dot products of codes fit an int32
)

// compactHeader holds the sizes that a compact file claims.
type compactHeader struct{ words, dim, nameBytes, wordBytes int64 }

func (h compactHeader) fileBytes() int64 {
	return int64(compactHeaderBytes) + sha256.Size + h.words*(h.dim+4) + h.nameBytes + h.wordBytes + 4
}

// WriteCompact writes the set at 8 bits a component, for [FromCompact] or
// [Read]. Rounding moves a cosine by about 0.001, so the written set has a
// hash of its own.
func (v *Vectors) WriteCompact(w io.Writer) error {
	if v.Len() == 0 {
		return errors.New("wordvec: there are no vectors to write")
	}
	if v.dim > compactMaxDim {
		return fmt.Errorf("wordvec: the compact form holds at most %d components, not %d", compactMaxDim, v.dim)
	}
	q := v.quantize()
	out := []byte(compactMagic)
	for _, n := range []int{compactVersion, q.Len(), q.dim, len(q.name), len(q.words)} {
		out = binary.LittleEndian.AppendUint32(out, uint32(n))
	}
	out, _ = hex.AppendDecode(out, []byte(q.digest())) // the digest is hexadecimal
	for _, section := range []string{q.codes, q.scales, q.name, q.words} {
		out = append(out, section...)
	}
	out = binary.LittleEndian.AppendUint32(out, checksum(out))
	if _, err := w.Write(out); err != nil {
		return fmt.Errorf("wordvec: %w", err)
	}
	return nil
}

// quantize scales each row so that its largest component is ±127, and rounds.
func (v *Vectors) quantize() *Vectors {
	if v.blocks == nil {
		return v
	}
	codes := make([]byte, 0, v.Len()*v.dim)
	scales := make([]byte, 0, v.Len()*4)
	for i := range v.Len() {
		largest := float64(math.SmallestNonzeroFloat32)
		for _, x := range v.row(i) {
			largest = max(largest, math.Abs(float64(x)))
		}
		var squares, scale float64
		for _, x := range v.row(i) {
			code := math.Round(float64(x) / largest * math.MaxInt8)
			squares += code * code
			codes = append(codes, byte(int8(code)))
		}
		if squares > 0 {
			scale = 1 / math.Sqrt(squares)
		}
		scales = binary.LittleEndian.AppendUint32(scales, math.Float32bits(float32(scale)))
	}
	return &Vectors{vocabulary: v.vocabulary, dim: v.dim, name: v.name, codes: string(codes), scales: string(scales)}
}

// FromCompact returns the set that [Vectors.WriteCompact] wrote as data. It
// verifies a checksum and indexes the words, but does not copy the vectors.
func FromCompact(data string) (*Vectors, error) {
	v, err := fromCompact(data)
	if err != nil {
		return nil, fmt.Errorf("wordvec: %w", err)
	}
	return v, nil
}

func fromCompact(data string) (*Vectors, error) {
	h, err := parseCompactHeader(data)
	if err != nil {
		return nil, err
	}
	if int64(len(data)) != h.fileBytes() {
		return nil, fmt.Errorf("the compact file is truncated or damaged: it should have %d bytes", h.fileBytes())
	}
	// The checksum only reads the bytes, and copying them would undo the saving.
	if end := len(data) - 4; checksum(unsafe.Slice(unsafe.StringData(data), end)) != uint32At(data, end) {
		return nil, errors.New("the compact file is damaged: its checksum is wrong")
	}
	rest := data[compactHeaderBytes:]
	next := func(n int64) (section string) {
		section, rest = rest[:n], rest[n:]
		return section
	}
	hash := hex.EncodeToString([]byte(next(sha256.Size)))
	v := &Vectors{dim: int(h.dim), hash: func() string { return hash }}
	v.codes = next(h.words * h.dim)
	v.scales = next(h.words * 4)
	v.name = next(h.nameBytes)
	words := next(h.wordBytes)
	if int64(strings.Count(words, "\n")) != h.words || !strings.HasSuffix(words, "\n") {
		return nil, fmt.Errorf("the compact file is damaged: it does not list %d words", h.words)
	}
	v.vocabulary = newVocabulary(words, int(h.words))
	for i := range v.Len() {
		if scale := v.scale(i); !(scale >= 0 && scale <= 1) {
			return nil, fmt.Errorf("the compact file is damaged: word %d has the scale %v", i, scale)
		}
	}
	return v, nil
}

func parseCompactHeader(data string) (compactHeader, error) {
	if !strings.HasPrefix(data, compactMagic) {
		return compactHeader{}, errors.New("the data is not in the compact form")
	}
	if len(data) < compactHeaderBytes {
		return compactHeader{}, errors.New("the compact file is truncated")
	}
	field := func(i int) int64 { return int64(uint32At(data, len(compactMagic)+4*i)) }
	if version := field(0); version != compactVersion {
		return compactHeader{}, fmt.Errorf("the compact file has format version %d and this library reads version %d; it is damaged or needs a newer library", version, compactVersion)
	}
	h := compactHeader{field(1), field(2), field(3), field(4)}
	if h.words == 0 || h.dim == 0 || h.dim > compactMaxDim {
		return h, fmt.Errorf("the compact file is damaged: it claims %d words of %d components", h.words, h.dim)
	}
	return h, nil
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func uint32At(s string, at int) uint32 {
	s = s[at : at+4]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}
