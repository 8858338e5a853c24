package subword

import (
	"fmt"
	"math/bits"
)

// Bounds on a vocabulary. The largest published ones have half a million pieces,
// none of them above 100 bytes.
const (
	maxPieces     = 1 << 22
	maxPieceBytes = 1 << 10
)

// A vocabulary finds a piece's number from its spelling. It is a hash table with
// linear probing, at most half full. Unlike a map, it is built without allocating
// for each piece, and its hash can be extended a byte at a time, which is how both
// algorithms try the prefixes of a word.
type vocabulary struct {
	pieces  []string
	slots   []int32 // a piece's number plus 1, or 0 if free
	longest int     // in bytes
}

// A hash is a 32-bit FNV-1a hash (Fowler, Noll and Vo).
type hash uint32

const (
	emptyHash hash = 2166136261
	hashPrime hash = 16777619
)

func extend[Bytes string | []byte](h hash, b Bytes) hash {
	for i := range len(b) {
		h = (h ^ hash(b[i])) * hashPrime
	}
	return h
}

// newVocabulary numbers the pieces in order. Of two with one spelling, the later is found.
func newVocabulary(pieces []string) (*vocabulary, error) {
	if len(pieces) == 0 || len(pieces) > maxPieces {
		return nil, fmt.Errorf("the vocabulary has %d pieces, and needs 1 to %d", len(pieces), maxPieces)
	}
	v := &vocabulary{pieces: pieces, slots: make([]int32, 1<<bits.Len(uint(2*len(pieces))))}
	for id, piece := range pieces {
		if len(piece) > maxPieceBytes {
			return nil, fmt.Errorf("piece %d has %d bytes, and the limit is %d", id, len(piece), maxPieceBytes)
		}
		v.longest = max(v.longest, len(piece))

		at := v.home(extend(emptyHash, piece))
		for v.slots[at] != 0 && pieces[v.slots[at]-1] != piece {
			at = v.next(at)
		}
		v.slots[at] = int32(id + 1)
	}
	return v, nil
}

func (v *vocabulary) home(h hash) int { return int(h^h>>16) & (len(v.slots) - 1) }

func (v *vocabulary) next(slot int) int { return (slot + 1) & (len(v.slots) - 1) }

// find looks up prefix + rest, whose hash is h.
func (v *vocabulary) find(h hash, prefix string, rest []byte) (id int, ok bool) {
	for at := v.home(h); v.slots[at] != 0; at = v.next(at) {
		id := int(v.slots[at] - 1)
		piece := v.pieces[id]
		if len(piece) == len(prefix)+len(rest) && piece[len(prefix):] == string(rest) && piece[:len(prefix)] == prefix {
			return id, true
		}
	}
	return 0, false
}

func (v *vocabulary) id(piece string) (id int, ok bool) {
	return v.find(extend(emptyHash, piece), piece, nil)
}
