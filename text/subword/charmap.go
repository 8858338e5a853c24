package subword

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A charMap is SentencePiece's compiled table of replacements, which usually gives
// NFKC and removes control characters. Its file has the size of a trie in bytes, the
// trie, and the replacements, each ending with a zero byte. The trie is a double array
// (Aoe 1989) in the layout of Yata's darts-clone.
type charMap struct {
	units        []trieUnit
	replacements []byte
}

// A trieUnit is a node of the trie, or the value of a node that ends a key.
type trieUnit uint32

// label is the byte that leads to the node. A value's label matches no byte.
func (u trieUnit) label() uint32 { return uint32(u) & (1<<31 | 0xff) }

func (u trieUnit) endsKey() bool { return u>>8&1 == 1 }

// offset, combined with the node's place by exclusive or, gives the base of its
// children. It is stored divided by 256 if bit 9 is set.
func (u trieUnit) offset() uint32 { return uint32(u >> 10 << (u & (1 << 9) >> 6)) }

func (u trieUnit) value() uint32 { return uint32(u) &^ (1 << 31) }

const (
	unitBytes = 4
	// maxClusterBytes is the longest grapheme cluster that the tokenizers library
	// looks up whole. It takes a longer one a character at a time.
	maxClusterBytes = 5
	// maxReplacementBytes bounds the growth of a text. NFKC's longest has 33.
	maxReplacementBytes = 64
)

func newCharMap(data []byte) (*charMap, error) {
	errDamaged := errors.New("the normalizer's precompiled_charsmap is damaged")
	if len(data) < unitBytes {
		return nil, errDamaged
	}
	size, data := binary.LittleEndian.Uint32(data), data[unitBytes:]
	if size == 0 || size%unitBytes != 0 || uint64(size) > uint64(len(data)) {
		return nil, errDamaged
	}

	m := &charMap{units: make([]trieUnit, size/unitBytes), replacements: bytes.Clone(data[size:])}
	for i := range m.units {
		m.units[i] = trieUnit(binary.LittleEndian.Uint32(data[i*unitBytes:]))
	}
	for replacement := range bytes.SplitSeq(m.replacements, []byte{0}) {
		if len(replacement) > maxReplacementBytes || !utf8.Valid(replacement) {
			return nil, errDamaged
		}
	}
	return m, nil
}

// unit returns a unit of the trie, or one that matches nothing if there is none there.
func (m *charMap) unit(at uint32) trieUnit {
	if uint64(at) >= uint64(len(m.units)) {
		return 1<<32 - 1
	}
	return m.units[at]
}

// lookUp returns the replacement for the shortest key that starts text. SentencePiece
// takes the longest, but the models' users run the tokenizers library, which does this.
func (m *charMap) lookUp(text []byte) (replacement []byte, ok bool) {
	base := m.units[0].offset()
	for _, b := range text {
		at := base ^ uint32(b)
		node := m.unit(at)
		if b == 0 || node.label() != uint32(b) {
			break
		}
		base = at ^ node.offset()
		if !node.endsKey() {
			continue
		}

		start := m.unit(base).value()
		if uint64(start) >= uint64(len(m.replacements)) || !utf8.RuneStart(m.replacements[start]) {
			break
		}
		replacement, _, _ = bytes.Cut(m.replacements[start:], []byte{0})
		return replacement, true
	}
	return nil, false
}

func (m *charMap) rewrite(dst *aligned, src aligned) {
	for at := 0; at < len(src.bytes); {
		end := at + clusterSize(src.bytes[at:])
		if end-at <= maxClusterBytes && m.replace(dst, src.slice(at, end)) {
			at = end
		}
		for at < end {
			_, size := utf8.DecodeRune(src.bytes[at:])
			char := src.slice(at, at+size)
			if !m.replace(dst, char) {
				dst.addText(char)
			}
			at += size
		}
	}
}

// replace appends the replacement for text, and reports whether there is one.
func (m *charMap) replace(dst *aligned, text aligned) bool {
	replacement, ok := m.lookUp(text.bytes)
	if ok {
		dst.addBytes(replacement, text.origin(0, len(text.bytes)))
	}
	return ok
}

// clusterSize returns the length of the grapheme cluster that starts text.
func clusterSize(text []byte) int {
	if len(text) == 1 || text[0] != '\r' && text[0] < utf8.RuneSelf && text[1] < utf8.RuneSelf {
		return 1
	}
	cluster, _, _, _ := uniseg.FirstGraphemeCluster(text, -1)
	return len(cluster)
}
