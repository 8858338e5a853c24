// Package neighbor is the cheap first stage of searching and mining: it ranks the
// texts of a collection by how likely they are to paraphrase a query.
//
// Two routes fill a pool. An inverted index finds texts that share rare words, and
// a scan of 256-bit sketches of sentence vectors finds those that say the same in
// other words; texts with the very same words always join them. The pool is then
// ordered by how well the texts' words cover each other.
package neighbor

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/internal/numberword"
	"github.com/paraphrase/paraphrase/internal/simd"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

const (
	sketchBits = 256
	// unknownRank is the frequency rank given to a word that has no vector.
	unknownRank = 60000
	// maxWords bounds a profile: a long text is represented by its rarest words.
	maxWords = 64
)

// A sketch holds the signs of a vector's projections on random directions. The
// share of bits in which two differ estimates their angle over π (Charikar 2002).
type sketch [sketchBits / 64]uint64

func (s *sketch) distance(t *sketch) int {
	return bits.OnesCount64(s[0]^t[0]) + bits.OnesCount64(s[1]^t[1]) + bits.OnesCount64(s[2]^t[2]) + bits.OnesCount64(s[3]^t[3])
}

type word struct {
	key    uint64  // The lemma's hash.
	row    int32   // Of its vector, or -1.
	weight float32 // The squares of a profile's weights sum to 1.
}

// A Profile is what the first stage knows of a text.
type Profile struct {
	words  []word // Distinct, the heaviest first.
	sketch sketch
	// sequence is a hash of all the words in order. Texts with the same words in
	// another order, or the same rarest words, differ in this alone.
	sequence uint64
}

// A Profiler makes profiles. It is safe for concurrent use.
type Profiler struct {
	vectors    *wordvec.Vectors
	directions string // One row of signed bytes, ±1, for each bit of a sketch.
}

// NewProfiler returns a profiler over vectors that are listed by falling frequency.
func NewProfiler(vectors *wordvec.Vectors) *Profiler {
	directions, random := make([]byte, sketchBits*vectors.Dim()), rand.NewPCG(1, 1)
	for i := range directions {
		directions[i] = byte(random.Uint64()&2) - 1
	}
	return &Profiler{vectors, string(directions)}
}

// Profile describes s by its distinct lemmas, each weighing ln(rank + 2).
func (p *Profiler) Profile(s text.Sentence) *Profile {
	words := make([]word, 0, len(s.Tokens))
	var sequence uint64
	for _, token := range s.Tokens {
		if !token.IsPunctuation() {
			w := p.word(token)
			words, sequence = append(words, w), sequence*0x9e3779b97f4a7c15+w.key
		}
	}
	slices.SortFunc(words, func(a, b word) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.key, b.key)) })
	words = slices.Compact(words)
	words = slices.Clone(words[:min(len(words), maxWords)])
	var squares float64
	for _, w := range words {
		squares += float64(w.weight * w.weight)
	}
	for i := range words {
		words[i].weight /= float32(math.Sqrt(squares))
	}
	return &Profile{words, p.sketch(words), sequence}
}

func (p *Profiler) word(token text.Token) word {
	lemma := inDigits(token.Lemma)
	row, known := p.vectors.Index(lemma)
	if !known && lemma == token.Lemma {
		row, known = p.vectors.Index(strings.ToLower(token.Form))
	}
	rank := row
	if !known {
		// An annotator is unsure of the lemma of a word that it has never met.
		row, rank, lemma = -1, unknownRank, strings.TrimSuffix(lemma, "s")
	}
	hash := fnv.New64a()
	hash.Write([]byte(lemma))
	return word{hash.Sum64(), int32(row), float32(math.Log(float64(rank + 2)))}
}

// inDigits spells "three", "third" and "3rd" as "3", and leaves other lemmas alone.
func inDigits(lemma string) string {
	for _, table := range []map[string]float64{numberword.Cardinals, numberword.Ordinals} {
		if value, ok := table[lemma]; ok {
			return strconv.Itoa(int(value))
		}
	}
	switch suffix := strings.TrimLeft(lemma, "0123456789"); suffix {
	case "st", "nd", "rd", "th":
		return cmp.Or(strings.TrimSuffix(lemma, suffix), lemma)
	}
	return lemma
}

// sketch sums the words' weighted unit vectors. A word without one gets a random
// vector of its own, so that texts of unknown words are still told apart.
func (p *Profiler) sketch(words []word) sketch {
	dim := p.vectors.Dim()
	sum, unit := make([]float32, dim), make([]float32, dim)
	for _, w := range words {
		if w.row >= 0 {
			unit = p.vectors.Unit(unit, int(w.row))
		} else {
			random, size := rand.NewPCG(w.key, 1), float32(1/math.Sqrt(float64(dim)))
			for i := range unit {
				unit[i] = size * (float32(random.Uint64()&2) - 1)
			}
		}
		for i, v := range unit {
			sum[i] += w.weight * v
		}
	}
	largest, quantized := max(slices.Max(sum), -slices.Min(sum), 1e-9), make([]byte, dim)
	for i, v := range sum {
		quantized[i] = byte(int8(127 * v / largest))
	}
	var s sketch
	vector := string(quantized)
	for bit := range sketchBits {
		if simd.DotInt8(vector, p.directions[bit*dim:(bit+1)*dim]) > 0 {
			s[bit/64] |= 1 << (bit % 64)
		}
	}
	return s
}

// similarity is the mean of the two texts' coverage of each other. A word is
// covered as far as the best cosine with a word of the other text, or fully by the
// same lemma, and counts by its weight. The same sequence of words ranks above all else.
func (p *Profiler) similarity(a, b *Profile) float32 {
	if a.sequence == b.sequence {
		return 2
	}
	var (
		bestOfB        [maxWords]float32
		covered, total [2]float32
	)
	for _, x := range a.words {
		var best float32
		for j, y := range b.words {
			var s float32
			if x.key == y.key {
				s = 1
			} else if x.row >= 0 && y.row >= 0 {
				s = float32(p.vectors.Cosine(int(x.row), int(y.row)))
			}
			if s > best {
				best = s
			}
			if s > bestOfB[j] {
				bestOfB[j] = s
			}
		}
		covered[0], total[0] = covered[0]+x.weight*best, total[0]+x.weight
	}
	for j, y := range b.words {
		covered[1], total[1] = covered[1]+y.weight*bestOfB[j], total[1]+y.weight
	}
	if total[0] == 0 || total[1] == 0 {
		return 0
	}
	return (covered[0]/total[0] + covered[1]/total[1]) / 2
}
