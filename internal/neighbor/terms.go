package neighbor

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/internal/numberword"
)

// These were chosen on the development sets that docs/search.md names.
const (
	// stemLetters is how much of a word stands for all its forms, in any language. Words
	// with such stems ranked as well as character n-grams, at an eighth of their number.
	stemLetters = 4
	// maxTerms bounds a text's terms, and so its memory. The lightest are left out.
	maxTerms = 96
	// A term that first occurs at word i has its weight multiplied by
	// 1 + leadBonus / (1 + i / leadWords): a report says what it is about before its logs.
	leadBonus, leadWords = 3, 30
)

// A key is the hash of a word, a stem or a whole sequence of words.
type key uint32

// A term is a key in the high bits and a weight in the low ones. The weight is a power of
// the sixth root of two, from 1 to 36.
type term uint32

const (
	weightBits       = 5
	maxLevel         = 1<<weightBits - 1
	levelsPerOctave  = 6
	sequenceKeyFlag  = 1 << (32 - weightBits) // No term's key has it.
	hashStart        = 0xcbf29ce484222325     // of FNV-1a
	hashPrime        = 0x100000001b3
	goldenMultiplier = 0x9e3779b97f4a7c15 // 2⁶⁴ / φ, which spreads a hash into its high bits.
)

var weights = func() (table [maxLevel + 1]float32) {
	for level := range table {
		table[level] = float32(math.Exp2(float64(level) / levelsPerOctave))
	}
	return table
}()

func newTerm(k key, weight float64) term {
	return term(k)<<weightBits | term(min(math.Round(levelsPerOctave*math.Log2(weight)), maxLevel))
}

func (t term) key() key        { return key(t >> weightBits) }
func (t term) weight() float32 { return weights[t&maxLevel] }

func keyOf(hash uint64) key { return key(hash * goldenMultiplier >> (32 + weightBits)) }

func hashOf(letters []rune) uint64 {
	hash := uint64(hashStart)
	for _, r := range letters {
		hash = (hash ^ uint64(r)) * hashPrime
	}
	return hash
}

// A wording is the lexical half of a profile.
type wording struct {
	terms []term // Distinct, in order of key.
	words int32
	// sequence stands for all the words in order. Texts with the same words in another
	// order may differ in this alone.
	sequence key
}

// newWording weighs each term of a text by 1 + ln(count), and by how early it comes.
func newWording(text string) wording {
	var s splitter
	s.split(text)
	slices.Sort(s.found)

	var terms []term
	for rest := s.found; len(rest) > 0; {
		first, count := rest[0], 1
		for count < len(rest) && rest[count].key() == first.key() {
			count++
		}
		lead := 1 + leadBonus/(1+float64(first.position())/leadWords)
		terms, rest = append(terms, newTerm(first.key(), (1+math.Log(float64(count)))*lead)), rest[count:]
	}

	if len(terms) > maxTerms {
		slices.SortFunc(terms, func(a, b term) int { return cmp.Or(cmp.Compare(b&maxLevel, a&maxLevel), cmp.Compare(a, b)) })
		terms = terms[:maxTerms]
		slices.Sort(terms)
	}
	return wording{slices.Clone(terms), s.words, keyOf(s.sequence) | sequenceKeyFlag}
}

// An occurrence is a key in the high half, and the number of its word in the low half.
type occurrence uint64

func (o occurrence) key() key        { return key(o >> 32) }
func (o occurrence) position() int32 { return int32(o) }

// A splitter finds the terms of a text. A word gives itself and its stem, and a word in
// camel case also the stem of each later part. A script that has no spaces gives each
// character and each two in a row. A symbol, such as an emoji, is a word.
type splitter struct {
	found    []occurrence
	words    int32
	sequence uint64

	word  []rune // so far, in lower case
	parts []int  // where its later parts start
}

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func (s *splitter) split(text string) {
	var previous rune
	for _, r := range text {
		switch wide := r >= utf8.RuneSelf; {
		case wide && unicode.In(r, unspaced...):
			s.endWord()
			if unicode.In(previous, unspaced...) {
				s.add([]rune{previous, r})
			}
			s.addWord([]rune{r})
		case unicode.IsLetter(r), unicode.IsDigit(r), wide && len(s.word) > 0 && unicode.IsMark(r):
			if unicode.IsUpper(r) && unicode.IsLower(previous) {
				s.parts = append(s.parts, len(s.word))
			}
			s.word = append(s.word, unicode.ToLower(r))
		case wide && unicode.Is(unicode.So, r):
			s.endWord()
			s.addWord([]rune{r})
		default:
			s.endWord()
		}
		previous = r
	}
	s.endWord()
}

func (s *splitter) endWord() {
	if len(s.word) == 0 {
		return
	}

	word := inDigits(s.word)
	if !unicode.IsDigit(word[0]) {
		if len(word) > stemLetters {
			s.add(word[:stemLetters])
		}
		for i, start := range s.parts {
			end := min(start+stemLetters, len(word))
			if i+1 < len(s.parts) {
				end = min(end, s.parts[i+1])
			}
			s.add(word[start:end])
		}
	}
	s.addWord(word)
	s.word, s.parts = s.word[:0], s.parts[:0]
}

func (s *splitter) add(letters []rune) {
	s.found = append(s.found, occurrence(keyOf(hashOf(letters)))<<32|occurrence(s.words))
}

func (s *splitter) addWord(letters []rune) {
	s.add(letters)
	s.sequence = s.sequence*goldenMultiplier + hashOf(letters)
	s.words++
}

// numerals gives the digits of each number word, by its hash.
var numerals = func() map[uint64][]rune {
	table := map[uint64][]rune{}
	for _, values := range []map[string]float64{numberword.Cardinals, numberword.Ordinals} {
		for word, value := range values {
			table[hashOf([]rune(word))] = []rune(strconv.Itoa(int(value)))
		}
	}
	return table
}()

// inDigits spells "three", "third" and "3rd" as "3", and leaves other words alone.
func inDigits(word []rune) []rune {
	if digits, ok := numerals[hashOf(word)]; ok {
		return digits
	}

	const suffixLetters = 2
	if end := len(word) - suffixLetters; end > 0 && unicode.IsDigit(word[end-1]) {
		switch string(word[end:]) {
		case "st", "nd", "rd", "th":
			return word[:end]
		}
	}
	return word
}
