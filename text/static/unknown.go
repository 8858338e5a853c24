package static

import (
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/paraphrase/paraphrase/text/subword"
)

// unknownSpelling is the piece that stands for a word which the vocabulary cannot spell.
const unknownSpelling = "[UNK]"

// isUnknownWord reports whether p is such a word. Unknown emoji and symbols keep their one
// learned vector, since they mostly decorate a text and seldom change its topic.
func (e *Encoder) isUnknownWord(input string, p subword.Piece) bool {
	return e.pieces[p.ID] == unknownSpelling && strings.ContainsFunc(input[p.Start:p.End], unicode.IsLetter)
}

// fillUnknown gives such a word a vector of signs that are drawn from its spelling, as in
// random indexing (Sahlgren 2005). It then matches itself and is nearly orthogonal to any
// other word, where one shared vector would make all texts in another script look equal.
func (e *Encoder) fillUnknown(vector []float32, word string) {
	spelling := fnv.New64a()
	spelling.Write([]byte(strings.ToLower(word)))
	source := rand.NewPCG(spelling.Sum64(), bits.Reverse64(spelling.Sum64()))

	e.measure.Do(func() { e.usualValue = e.rootMeanSquare() })
	for k := range vector {
		vector[k] = e.usualValue
		if source.Uint64()&1 == 0 {
			vector[k] = -e.usualValue
		}
	}
}

// rootMeanSquare is that of the values of the vectors, from an even sample of them.
func (e *Encoder) rootMeanSquare() float32 {
	const sampled = 256
	var squares, count float64
	for id := 0; id < len(e.scales); id += 1 + len(e.scales)/sampled {
		for _, b := range e.rows[id*e.dim : (id+1)*e.dim] {
			value := float64(e.scales[id] * float32(int8(b)))
			squares += value * value
			count++
		}
	}
	return float32(math.Sqrt(squares / count))
}
