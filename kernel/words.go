package kernel

import (
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/internal/simd"
)

const wordPanel = simd.PanelWidth32

// A wordModel is the part of SPTK that compares words.
type wordModel struct {
	lexical    Lexical
	vectors    WordVectors
	dim        int
	custom     func(a, b string) float64
	threshold  float32
	cacheBytes int64
}

// unit returns the word's unit vector in the memory of buffer, or nil if it has none.
func (m *wordModel) unit(buffer []float32, word string) []float32 {
	if m.vectors != nil {
		if i, ok := m.vectors.Index(word); ok {
			return m.vectors.Unit(buffer[:0:m.dim], i)[:m.dim]
		}
	}
	return nil
}

// customSimilarity compares two words by the user's function.
func (m *wordModel) customSimilarity(a, b string) float32 {
	if a == b {
		return 1
	}
	similarity := float32(m.custom(a, b))
	if similarity < m.threshold {
		return 0
	}
	return similarity
}

// wordPanels holds unit vectors in the layout of simd.PanelCosines. Eval and the
// index both take their cosines from it, so both see the same bits and agree on
// which side of the threshold each lies.
type wordPanels struct {
	values []float32
	dim    int
}

func (p *wordPanels) reset(words, dim int) {
	p.values, p.dim = resize(p.values, roundUp(words, wordPanel)*dim), dim
}

// set stores vector i; nil stands for zeros.
func (p *wordPanels) set(i int, unit []float32) {
	start := i/wordPanel*wordPanel*p.dim + i%wordPanel
	if unit == nil {
		for d := range p.dim {
			p.values[start+d*wordPanel] = 0
		}
	}
	for d, x := range unit {
		p.values[start+d*wordPanel] = x
	}
}

// cosines fills dst[i:i+wordPanel] for the vectors from i, a multiple of wordPanel.
func (p *wordPanels) cosines(dst []float32, i int, unit []float32, threshold float32) {
	simd.PanelCosines((*[wordPanel]float32)(dst[i:]), p.values[i*p.dim:], unit, threshold)
}

// A vocabulary is the words of one class in an index, numbered in order of
// first appearance, so that the first trees need only the first words.
type vocabulary struct {
	words   []string
	numbers map[string]int32
	panels  wordPanels
}

func (v *vocabulary) add(word string) int32 {
	number, seen := v.numbers[word]
	if !seen {
		number = int32(len(v.words))
		v.numbers[word], v.words = number, append(v.words, word)
	}
	return number
}

func (v *vocabulary) loadVectors(model *wordModel) {
	v.panels.reset(len(v.words), model.dim)
	buffer := make([]float32, model.dim)
	for i, word := range v.words {
		v.panels.set(i, model.unit(buffer, word))
	}
}

// A similarityRow is the similarity of one word to the first words of a vocabulary.
type similarityRow struct {
	word   string
	unit   []float32
	values []float32
}

// fill computes rows that hold zeros, all in one pass over the vocabulary's vectors.
func (v *vocabulary) fill(rows []*similarityRow, model *wordModel) {
	longest := 0
	for _, row := range rows {
		switch {
		case model.custom != nil:
			for i, word := range v.words[:min(len(v.words), len(row.values))] {
				row.values[i] = model.customSimilarity(row.word, word)
			}
		case row.unit != nil:
			longest = max(longest, len(row.values))
		}
	}
	for i := 0; i < longest; i += wordPanel {
		for _, row := range rows {
			if row.unit != nil && i < len(row.values) {
				v.panels.cosines(row.values, i, row.unit, model.threshold)
			}
		}
	}
	for _, row := range rows {
		if i, ok := v.numbers[row.word]; ok && int(i) < len(row.values) {
			row.values[i] = 1
		}
	}
}

// A similarityCache keeps whole rows of similarities until it is full. Frequent
// words tend to come first, and never evicting makes no garbage.
type similarityCache struct {
	mu   sync.RWMutex
	rows map[classedWord][]float32
	room int64 // in bytes
}

type classedWord struct {
	class *vocabulary
	word  string
}

// get returns the word's row, or else whether the caller should compute the
// whole row and put it.
func (c *similarityCache) get(key classedWord) (row []float32, wanted bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.rows[key], c.room >= key.bytes()
}

func (c *similarityCache) put(key classedWord, row []float32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rows[key] == nil && c.room >= key.bytes() {
		key.word = strings.Clone(key.word) // it may be part of a long text
		c.rows[key] = row
		c.room -= key.bytes()
	}
}

func (w classedWord) bytes() int64 {
	const mapEntry = 96
	return int64(4*roundUp(len(w.class.words), wordPanel) + len(w.word) + mapEntry)
}
