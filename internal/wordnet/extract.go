package wordnet

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
)

// An Extract is a hash table from words to entries. It starts with buckets+1
// little-endian 32-bit offsets. A bucket is a run of records, each a 3-byte
// fingerprint, a count, and that many neighbours of 3 bytes: a 16-bit synset
// number, then 3 bits of kind, 2 of part of speech and 3 of share.
type Extract string

const (
	bucketBits   = 13
	buckets      = 1 << bucketBits
	headerSize   = 4
	neighborSize = 3
)

// Kind tells how a word reaches a synset.
type Kind uint8

// The kinds of neighbour.
const (
	Own         Kind = iota // a sense of the word
	Near                    // similar to, or grouped with, a sense
	Derivative              // a sense of a word with the same root
	Parent                  // a hypernym
	Grandparent             // a hypernym's hypernym
	Mention                 // a sense of a word in the definition
	Opposite                // an antonym
)

// A Neighbor is a synset that a word reaches through one of its senses.
type Neighbor struct {
	Synset uint16
	Kind   Kind
	POS    POS     // of the sense
	Share  float64 // of the sense, from 0 to 1
}

// shares are the values to which a neighbour's share is rounded.
var shares = [8]float32{1, 0.7, 0.5, 0.3, 0.18, 0.1, 0.05, 0.02}

func (e Entry) synset() uint16 { return uint16(e[0]) | uint16(e[1])<<8 }
func (e Entry) kind() Kind     { return Kind(e[2] >> 5) }

func (e Entry) share(pos POS) float32 {
	if POS(e[2]>>3&3) != pos {
		return shares[e[2]&7] * otherPOS
	}
	return shares[e[2]&7]
}

// A Key is the hash of a word or phrase. The zero Key is the empty phrase.
type Key uint64

// KeyOf returns the key of a lower-case lemma. The words of a phrase are separated
// by single spaces.
func KeyOf(lemma string) Key { return Key(0).Add(lemma) }

// Add returns the key of the phrase with a word appended.
func (k Key) Add(word string) Key {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	if k == 0 {
		k = offset
	} else {
		k = (k ^ ' ') * prime
	}
	for i := range len(word) {
		k = (k ^ Key(word[i])) * prime
	}
	return k
}

func (k Key) split() (bucket int, fingerprint uint32) {
	h := uint64(k^k>>32) * 0x9e3779b97f4a7c15
	return int(h >> (64 - bucketBits)), uint32(h>>(64-bucketBits-24)) & 0xffffff
}

func (x Extract) uint32At(i int) uint32 {
	return uint32(x[i]) | uint32(x[i+1])<<8 | uint32(x[i+2])<<16 | uint32(x[i+3])<<24
}

// Lookup returns the entry with the given key. About one unknown word in two
// million is taken for a known one.
func (x Extract) Lookup(k Key) Entry {
	entry, _ := x.find(k)
	return entry
}

// find tells an empty entry from a missing one.
func (x Extract) find(k Key) (entry Entry, found bool) {
	if x == "" {
		return "", false
	}

	bucket, fingerprint := k.split()
	for at, end := int(x.uint32At(4*bucket)), int(x.uint32At(4*bucket+4)); at < end; {
		header := x.uint32At(at)
		next := at + headerSize + neighborSize*int(header>>24)
		if header&0xffffff == fingerprint {
			return Entry(x[at+headerSize : next]), true
		}
		at = next
	}
	return "", false
}

// An Edition is an extract and, optionally, a patch whose entries replace its own.
// An empty entry in the patch removes a word. Only entries of one edition may be
// related to each other.
type Edition struct{ Base, Patch Extract }

// Lookup returns the entry with the given key.
func (e Edition) Lookup(k Key) Entry {
	entry, patched := e.Patch.find(k)
	if patched {
		return entry
	}
	return e.Base.Lookup(k)
}

// Encode builds an extract from each word's neighbours.
func Encode(words map[string][]Neighbor) (Extract, error) {
	var records [buckets][]byte
	for _, word := range slices.Sorted(maps.Keys(words)) {
		neighbors := slices.Clone(words[word])
		if len(neighbors) > math.MaxUint8 {
			return "", fmt.Errorf("wordnet: %q has %d neighbours, and at most %d fit", word, len(neighbors), math.MaxUint8)
		}
		slices.SortFunc(neighbors, func(a, b Neighbor) int {
			return cmp.Or(cmp.Compare(a.Synset, b.Synset), cmp.Compare(a.flags(), b.flags()))
		})
		bucket, fingerprint := KeyOf(word).split()
		record := binary.LittleEndian.AppendUint32(records[bucket], fingerprint|uint32(len(neighbors))<<24)
		for _, n := range neighbors {
			record = append(binary.LittleEndian.AppendUint16(record, n.Synset), n.flags())
		}
		records[bucket] = record
	}
	offset := 4 * (buckets + 1)
	out := binary.LittleEndian.AppendUint32(nil, uint32(offset))
	for _, record := range records {
		offset += len(record)
		out = binary.LittleEndian.AppendUint32(out, uint32(offset))
	}
	return Extract(append(out, slices.Concat(records[:]...)...)), nil
}

func (n Neighbor) flags() byte {
	level := 0
	for level+1 < len(shares) && n.Share*n.Share < float64(shares[level]*shares[level+1]) {
		level++
	}
	return byte(n.Kind)<<5 | byte(n.POS)<<3 | byte(level)
}
