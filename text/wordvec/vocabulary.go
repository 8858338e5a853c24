package wordvec

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// vocabulary numbers words. It is an open-addressing table over one string:
// beside a map it is quicker to build, a quarter of the size, and holds no
// pointers for the garbage collector to follow.
type vocabulary struct {
	words  string   // each followed by a line feed
	starts []uint32 // where each word starts, then len(words)
	slots  []uint32 // a word's number plus one, or 0; at most half full
	seed   maphash.Seed
}

// newVocabulary indexes words, which must hold n line feeds.
func newVocabulary(words string, n int) vocabulary {
	v := vocabulary{
		words:  words,
		starts: make([]uint32, 1, n+1),
		slots:  make([]uint32, 2<<bits.Len(uint(n))),
		seed:   maphash.MakeSeed(),
	}
	start := 0
	for i := range n {
		end := start + strings.IndexByte(words[start:], '\n')
		v.starts = append(v.starts, uint32(end+1))
		if slot := v.slot(words[start:end]); *slot == 0 {
			*slot = uint32(i + 1)
		}
		start = end + 1
	}
	return v
}

func (v *vocabulary) size() int { return max(len(v.starts)-1, 0) }

func (v *vocabulary) word(i int) string { return v.words[v.starts[i] : v.starts[i+1]-1] }

func (v *vocabulary) find(word string) (int, bool) {
	if len(v.slots) == 0 {
		return 0, false
	}
	if number := *v.slot(word); number != 0 {
		return int(number - 1), true
	}
	return 0, false
}

// slot returns the slot that holds word, or the empty one where it belongs.
func (v *vocabulary) slot(word string) *uint32 {
	mask := uint64(len(v.slots) - 1)
	for at := maphash.String(v.seed, word); ; at++ {
		if slot := &v.slots[at&mask]; *slot == 0 || v.word(int(*slot-1)) == word {
			return slot
		}
	}
}
