package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/internal/simd"
)

const wordPanel = simd.PanelWidth32

const (
	defaultThreshold      = 0.01 // KeLP's
	defaultWordCacheBytes = 64 << 20
)

// A wordModel is the part of SPTK that compares words.
type wordModel struct {
	lexical     Lexical
	vectors     WordVectors
	dim         int
	classedKeys bool // the vectors' keys are word::class
	foldCase    bool
	composition Composition
	custom      func(a, b string) float64
	threshold   float32
	cacheBytes  int64
}

func newWordModel(s SPTKSettings) (*wordModel, error) {
	m := &wordModel{
		lexical: s.Lexical, vectors: s.Vectors, foldCase: s.FoldCase, composition: s.Composition, custom: s.Similarity,
		threshold: defaultThreshold, cacheBytes: cmp.Or(s.CacheBytes, defaultWordCacheBytes),
	}
	if m.lexical == nil {
		m.lexical = LeafPOS
	}
	if s.Threshold != nil {
		m.threshold = float32(*s.Threshold)
	}

	vectors := reflect.ValueOf(s.Vectors)
	switch {
	case s.Threshold != nil && !(0 <= *s.Threshold && *s.Threshold <= 1):
		return nil, fmt.Errorf("kernel: Threshold is %v; it must be from 0 to 1", *s.Threshold)
	case s.CacheBytes < 0:
		return nil, fmt.Errorf("kernel: CacheBytes is %d; it must not be negative", s.CacheBytes)
	case s.Composition < NoComposition || s.Composition > Dilation:
		return nil, fmt.Errorf("kernel: Composition has the unknown value %d", s.Composition)
	case s.Vectors == nil && s.Composition != NoComposition:
		return nil, errors.New("kernel: Composition needs Vectors")
	case s.Vectors == nil:
		return m, nil
	case s.Similarity != nil:
		return nil, errors.New("kernel: both Vectors and Similarity are set; choose one")
	case vectors.Kind() == reflect.Pointer && vectors.IsNil():
		return nil, fmt.Errorf("kernel: Vectors holds a nil %T", s.Vectors)
	case s.Vectors.Dim() < 1:
		return nil, errors.New("kernel: Vectors has no components")
	}
	m.dim, m.classedKeys = s.Vectors.Dim(), hasClassedKeys(s.Vectors)
	return m, nil
}

// hasClassedKeys reports whether most of the first keys are word::class.
func hasClassedKeys(vectors WordVectors) bool {
	const sample = 100
	list, ok := vectors.(interface {
		Len() int
		Word(i int) string
	})
	if !ok {
		return false
	}
	keys, classed := min(list.Len(), sample), 0
	for i := range keys {
		if strings.Contains(list.Word(i), "::") {
			classed++
		}
	}
	return 2*classed > keys
}

// find returns the number of a word's vector, and whether it has one.
func (m *wordModel) find(word, class string) (int, bool) {
	if m.vectors == nil {
		return 0, false
	}
	if m.classedKeys {
		i, ok := m.findKey(word + "::" + strings.TrimPrefix(class, "REL-"))
		if ok {
			return i, true
		}
	}
	return m.findKey(word)
}

func (m *wordModel) findKey(key string) (int, bool) {
	i, ok := m.vectors.Index(key)
	if !ok && m.foldCase {
		return m.vectors.Index(strings.ToLower(key))
	}
	return i, ok
}

// unit returns the unit vector of a lexical node's word in the memory of buffer,
// or nil if it has none.
func (m *wordModel) unit(buffer []float32, k kind, word string) []float32 {
	if k.role == composedRole {
		return m.composedUnit(buffer, word)
	}
	return m.wordUnit(buffer, word, k.name)
}

func (m *wordModel) wordUnit(buffer []float32, word, class string) []float32 {
	i, ok := m.find(word, class)
	if !ok {
		return nil
	}
	unit := m.vectors.Unit(buffer[:0:m.dim], i)[:m.dim]
	if m.composition != NoComposition {
		return append(buffer[:0], unit...) // Composing writes to it, and Unit may have lent its own.
	}
	return unit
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
	kind    kind
	words   []string
	counts  []int // how often each word occurs in the index
	numbers map[string]int32
	panels  wordPanels
}

// A countedWord is a word with its number of occurrences.
type countedWord struct {
	word  string
	count int
}

func (v *vocabulary) add(w countedWord) int32 {
	number, seen := v.numbers[w.word]
	if !seen {
		number = int32(len(v.words))
		v.numbers[w.word], v.words, v.counts = number, append(v.words, w.word), append(v.counts, 0)
	}
	v.counts[number] += w.count
	return number
}

// occursOnce reports whether only one node of the index has the word. When the
// queries are the indexed trees, its similarities are then needed only once.
func (v *vocabulary) occursOnce(word string) bool {
	number, seen := v.numbers[word]
	return seen && v.counts[number] == 1
}

func (v *vocabulary) loadVectors(model *wordModel) {
	v.panels.reset(len(v.words), model.dim)
	buffer := make([]float32, model.dim)
	for i, word := range v.words {
		v.panels.set(i, model.unit(buffer, v.kind, word))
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
