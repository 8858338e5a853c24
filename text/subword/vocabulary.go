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
	slots   []slot
	longest int // in bytes
}

// A slot is 0 if it is free. Otherwise its low bits are a piece's number plus 1, and the
// rest are from the piece's hash, so that most misses never look at a spelling.
type slot uint32

const numberBits slot = 2*maxPieces - 1

func (s slot) id() int { return int(s&numberBits) - 1 }

func (s slot) mayHold(h hash) bool { return s^slot(h) <= numberBits }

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
	v := &vocabulary{pieces: pieces, slots: make([]slot, 1<<bits.Len(uint(2*len(pieces))))}
	for id, piece := range pieces {
		if len(piece) > maxPieceBytes {
			return nil, fmt.Errorf("piece %d has %d bytes, and the limit is %d", id, len(piece), maxPieceBytes)
		}
		v.longest = max(v.longest, len(piece))

		h := extend(emptyHash, piece)
		at := v.home(h)
		for v.slots[at] != 0 && (!v.slots[at].mayHold(h) || pieces[v.slots[at].id()] != piece) {
			at = v.next(at)
		}
		v.slots[at] = slot(h)&^numberBits | slot(id+1)
	}
	return v, nil
}

func (v *vocabulary) home(h hash) int { return int(h^h>>16) & (len(v.slots) - 1) }

func (v *vocabulary) next(at int) int { return (at + 1) & (len(v.slots) - 1) }

// find looks up prefix + rest, whose hash is h.
func (v *vocabulary) find(h hash, prefix string, rest []byte) (id int, ok bool) {
	for at := v.home(h); v.slots[at] != 0; at = v.next(at) {
		if !v.slots[at].mayHold(h) {
			continue
		}
		id := v.slots[at].id()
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
