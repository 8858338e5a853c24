package model

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// A Lexicon numbers a fixed list of words. It is an open hash table over one
// string, which is far quicker to build than a map and holds no pointers.
type Lexicon struct {
	text   string   // every word, each followed by a newline
	starts []uint32 // of each word, then len(text)
	slots  []uint32 // word number + 1, or 0
	seed   maphash.Seed
}

// NewLexicon indexes the words of text, each of which ends in a newline.
func NewLexicon(text string) *Lexicon {
	n := strings.Count(text, "\n")
	l := &Lexicon{text, make([]uint32, 1, n+1), make([]uint32, 1<<bits.Len(uint(2*n))), maphash.MakeSeed()}
	mask := uint64(len(l.slots) - 1)
	start := 0
	for i := range n {
		end := start + strings.IndexByte(text[start:], '\n')
		slot := maphash.String(l.seed, text[start:end]) & mask
		for l.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		l.slots[slot] = uint32(i + 1)
		start = end + 1
		l.starts = append(l.starts, uint32(start))
	}
	return l
}

// Len returns the number of words.
func (l *Lexicon) Len() int { return len(l.starts) - 1 }

// Word returns word i.
func (l *Lexicon) Word(i int) string { return l.text[l.starts[i] : l.starts[i+1]-1] }

// Find returns the number of a word, or -1.
func (l *Lexicon) Find(word []byte) int {
	mask := uint64(len(l.slots) - 1)
	for slot := maphash.Bytes(l.seed, word) & mask; ; slot = (slot + 1) & mask {
		if i := int(l.slots[slot]) - 1; i < 0 || l.Word(i) == string(word) {
			return i
		}
	}
}
