// Package wordvec holds word vectors and compares them by cosine.
//
// [Read] and [ReadFile] take word2vec text and binary files, GloVe files and
// fastText .vec files, compressed with gzip or not, and tell them apart by
// their content. [Vectors.WriteCompact] writes a form a quarter of the size,
// which [FromCompact] uses in place, as from a go:embed string. Package
// embedded holds an English set in that form.
package wordvec

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/internal/textio"
	"github.com/paraphrase/paraphrase/text"
)

// blockRows is the number of rows allocated together. Blocks let a set grow
// with the data really read, without copying it or trusting a header.
const blockRows = 1024

// Vectors is an immutable list of words, each with a direction. Lengths are
// not kept. It is safe for concurrent use.
//
// Words are numbered from 0 in the order of their file, which in published
// sets is by falling frequency. A number that is out of range is a panic. The zero
// value has no words.
type Vectors struct {
	vocabulary
	dim  int
	name string
	hash func() string

	// Either blocks holds unit vectors, or they are codes times scales.
	blocks [][]float32
	codes  string // signed bytes, row after row
	scales string // a little-endian float32 for each row
}

// New returns the set in which words[i] has the vector rows[i]. It copies the
// rows, which must be finite and of one length.
func New(words []string, rows [][]float32) (*Vectors, error) {
	if len(words) != len(rows) {
		return nil, fmt.Errorf("wordvec: %d words but %d vectors", len(words), len(rows))
	}
	if len(rows) == 0 || len(rows[0]) == 0 {
		return nil, errors.New("wordvec: no vectors")
	}
	b := builder{dim: len(rows[0])}
	for i, row := range rows {
		if err := b.add([]byte(words[i]), row); err != nil {
			return nil, fmt.Errorf("wordvec: row %d: %w", i, err)
		}
	}
	return b.finish(""), nil
}

// Len returns the number of words.
func (v *Vectors) Len() int { return v.size() }

// Dim returns the number of components of each vector.
func (v *Vectors) Dim() int { return v.dim }

// Word returns word number i.
func (v *Vectors) Word(i int) string {
	v.check(i)
	return v.word(i)
}

// check is small enough to be inlined.
func (v *Vectors) check(i int) {
	if i < 0 || i >= len(v.starts)-1 {
		panic("wordvec: a word's number is out of range")
	}
}

// Index returns the number of a word, spelt exactly as in the set, and whether
// it is there. For a word that is listed twice it returns the first.
func (v *Vectors) Index(word string) (int, bool) { return v.find(word) }

// Unit returns the vector of word i at unit length; a zero vector stays zero.
// It overwrites dst if that has the capacity, and otherwise allocates.
func (v *Vectors) Unit(dst []float32, i int) []float32 {
	v.check(i)
	dst = slices.Grow(dst[:0], v.dim)[:v.dim]
	if v.blocks != nil {
		copy(dst, v.row(i))
		return dst
	}
	code, scale := v.code(i), v.scale(i)
	for k := range dst {
		dst[k] = float32(int8(code[k])) * scale
	}
	return dst
}

// Cosine returns the cosine of the vectors of words i and j, from -1 to 1,
// or 0 if either is zero. It is exactly symmetric.
func (v *Vectors) Cosine(i, j int) float64 {
	v.check(i)
	v.check(j)

	var cosine float64
	if v.blocks != nil {
		// The order of summation depends on the address of the first operand.
		cosine = gonum.Implementation{}.Dsdot(v.dim, v.row(min(i, j)), 1, v.row(max(i, j)), 1)
	} else {
		cosine = float64(simd.DotInt8(v.code(i), v.code(j))) * (float64(v.scale(i)) * float64(v.scale(j)))
	}
	switch {
	case cosine > 1, i == j && cosine > 0:
		return 1
	case cosine < -1:
		return -1
	}
	return cosine
}

// Identity returns the name of the set and a hash of its words and vectors.
// The hash depends on neither the name nor the format of the file.
func (v *Vectors) Identity() text.Identity {
	if v.hash == nil {
		return text.Identity{}
	}
	return text.Identity{Name: v.name, Hash: v.hash()}
}

func (v *Vectors) row(i int) []float32 {
	return v.blocks[i/blockRows][i%blockRows*v.dim:][:v.dim]
}

func (v *Vectors) code(i int) string { return v.codes[i*v.dim:][:v.dim] }

func (v *Vectors) scale(i int) float32 { return math.Float32frombits(uint32At(v.scales, 4*i)) }

// digest hashes each word with its unit vector.
func (v *Vectors) digest() string {
	h := sha256.New()
	var record []byte
	var unit []float32
	for i := range v.Len() {
		word := v.word(i)
		record = binary.AppendUvarint(record[:0], uint64(len(word)))
		record = append(record, word...)
		record = binary.AppendUvarint(record, uint64(v.dim))
		unit = v.Unit(unit, i)
		for _, x := range unit {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(x))
		}
		h.Write(record)
	}
	return hex.EncodeToString(h.Sum(nil))
}

// builder collects rows for a set of float32 vectors.
type builder struct {
	dim    int
	rows   int
	words  []byte // each followed by a line feed
	blocks [][]float32
}

func (b *builder) add(word []byte, row []float32) error {
	if len(word) == 0 || slices.Contains(word, '\n') {
		return fmt.Errorf("the word %s is empty or holds a line feed", textio.Excerpt(word))
	}
	if len(row) != b.dim {
		return fmt.Errorf("%s has %d components, not %d", textio.Excerpt(word), len(row), b.dim)
	}
	if uint64(len(b.words))+uint64(len(word)) >= math.MaxUint32 {
		return errors.New("the words take more than 4 GiB")
	}
	var squares float64
	for _, x := range row {
		squares += float64(x) * float64(x)
	}
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return fmt.Errorf("%s has a component that is not finite", textio.Excerpt(word))
	}
	var scale float64
	if squares > 0 {
		scale = 1 / math.Sqrt(squares)
	}
	if b.rows%blockRows == 0 {
		b.blocks = append(b.blocks, make([]float32, 0, min(b.rows, blockRows)*b.dim))
	}
	block := &b.blocks[len(b.blocks)-1]
	for _, x := range row {
		*block = append(*block, float32(float64(x)*scale))
	}
	b.words = append(append(b.words, word...), '\n')
	b.rows++
	return nil
}

func (b *builder) finish(name string) *Vectors {
	if name == "" {
		name = "vectors"
	}
	v := &Vectors{vocabulary: newVocabulary(string(b.words), b.rows), dim: b.dim, name: name, blocks: b.blocks}
	v.hash = sync.OnceValue(v.digest)
	return v
}
