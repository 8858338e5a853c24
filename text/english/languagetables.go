package english

import (
	"math"
	"strings"
	"sync"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

// symbols counts the letters and the boundary of a word.
const symbols = 'z' - 'a' + 2

// A language holds what is known of English and its neighbours.
type language struct {
	lexicon *model.Lexicon
	listed  map[string]float64
	// bits[a][b][c] is −log₂ P(c | a, b) among the common words.
	bits [symbols][symbols][symbols]float32
}

// trigrams yields each three neighbouring symbols of a word. Any byte but a letter is a boundary.
func trigrams[Word string | []byte](word Word, yield func(a, b, c byte)) {
	var a, b byte
	for i := range len(word) + 1 {
		var c byte
		if i < len(word) && 'a' <= word[i] && word[i] <= 'z' {
			c = word[i] - 'a' + 1
		}
		yield(a, b, c)
		a, b = b, c
	}
}

// surprise returns the mean information of a word's letters and its end, in bits.
func (l *language) surprise(word []byte) float64 {
	var sum float32
	trigrams(word, func(a, b, c byte) { sum += l.bits[a][b][c] })
	return float64(sum) / float64(len(word)+1)
}

// loadLanguage returns nil if the embedded model is damaged, which [New] reports.
var loadLanguage = sync.OnceValue(func() *language {
	m, err := loadModel()
	if err != nil {
		return nil
	}

	l := &language{lexicon: m.Lexicon, listed: map[string]float64{}}
	for _, list := range []struct {
		lines  []string
		weight float64
	}{{foreignWords, weightForeign}, {sharedWords, weightShared}, {grammarWords, weightGrammar}} {
		for word := range strings.FieldsSeq(strings.Join(list.lines, " ")) {
			l.listed[word] = list.weight
		}
	}

	// The counts of trigrams are smoothed by adding a tenth to each (Lidstone's law).
	const smoothing = 0.1
	for i := range min(commonWords, l.lexicon.Len()) {
		trigrams(l.lexicon.Word(i), func(a, b, c byte) { l.bits[a][b][c]++ })
	}
	for a := range l.bits {
		for b := range l.bits[a] {
			row, total := &l.bits[a][b], symbols*smoothing
			for _, count := range row {
				total += float64(count)
			}
			for c, count := range row {
				row[c] = float32(math.Log2(total / (float64(count) + smoothing)))
			}
		}
	}
	return l
})
