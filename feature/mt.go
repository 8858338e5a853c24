package feature

import "slices"

// mtGroup is the metrics of machine translation, after Madnani, Tetreault and
// Chodorow (2012). METEOR and TER use the pair's greedy alignment in place of
// their own searches; TER counts one shift for each run that is out of order.
var mtGroup = newTable("mt", summarizeMT,
	ofEach("1gram", "the share of the words that the other text has",
		func(s *mtSummary, k int) float64 { return s.precision[1][k] }),
	ofEach("2gram", "the share of the runs of two words that the other text has",
		func(s *mtSummary, k int) float64 { return s.precision[2][k] }),
	ofEach("3gram", "the share of the runs of three words that the other text has",
		func(s *mtSummary, k int) float64 { return s.precision[3][k] }),
	ofEach("4gram", "the share of the runs of four words that the other text has",
		func(s *mtSummary, k int) float64 { return s.precision[4][k] }),
	ofEach("subsequence", "the share of the words that the other text has in the same order",
		func(s *mtSummary, k int) float64 { return ratio(s.subsequence, s.words[k]) }),
	ofEach("meteor", "the METEOR score, from 0 to 1: matched words, less a penalty if they are scattered",
		(*mtSummary).meteor),
	ofPair("wer", "the word error rate: words to insert, delete or replace, as a share of the longer text",
		func(s *mtSummary) float64 { return ratio(s.edits, s.longer()) }),
	ofPair("ter", "the translation edit rate: unmatched words and moved runs, over the longer text's length",
		func(s *mtSummary) float64 { return ratio(s.longer()-s.matched+s.shifts, s.longer()) }),
	ofPair("edits", "the number of words to insert, delete or replace to make one text the other",
		func(s *mtSummary) float64 { return float64(s.edits) }),
	ofPair("fragmentation", "how scattered the matched words are, from 0 to 1: unbroken runs over words",
		(*mtSummary).fragmentation),
)

// longestWordGram is that of BLEU (Papineni et al., 2002).
const longestWordGram = 4

// METEOR's parameters are those of Banerjee and Lavie (2005).
const (
	meteorRecallWeight = 9 // beside 1 for precision
	meteorPenalty      = 0.5
)

type mtSummary struct {
	words              [2]int
	precision          [longestWordGram + 1][2]float64 // by the n of the n-grams
	edits, subsequence int
	matched            int
	chunks, shifts     int // runs of matched words, and steps backwards in the other text
}

func summarizeMT(p *Pair, s *mtSummary) {
	x, y := p.x.words, p.y.words
	s.words = [2]int{len(x), len(y)}
	s.edits, s.subsequence = compareSequences(x, y)

	equal := slices.EqualFunc(x, y, func(a, b word) bool { return a.key == b.key })
	c := counters.Get().(*counter)
	defer counters.Put(c)
	for n := 1; n <= longestWordGram; n++ {
		c.x, c.y = wordGrams(c.x[:0], x, n), wordGrams(c.y[:0], y, n)
		s.precision[n] = c.precisions(equal)
	}

	previous := int32(none)
	for i, l := range p.x.links {
		if !l.covered() {
			continue
		}
		s.matched++
		continues := i > 0 && p.x.links[i-1].covered() && (l.to == previous+1 || l.to == previous)
		if !continues {
			s.chunks++
		}
		if l.to < previous {
			s.shifts++
		}
		previous = l.to
	}
	s.matched = min(s.matched, len(y)) // A phrase may match one word.
}

func (s *mtSummary) longer() int { return max(s.words[0], s.words[1]) }

func (s *mtSummary) fragmentation() float64 { return min(ratio(s.chunks, s.matched), 1) }

// meteor scores text k against the other. With precision P and recall R it is
//
//	10PR/(R + 9P) · (1 − 0.5·fragmentation³).
func (s *mtSummary) meteor(k int) float64 {
	hypothesis, reference := s.words[k], s.words[1-k]
	mean := ratio((meteorRecallWeight+1)*s.matched, meteorRecallWeight*reference+hypothesis)
	f := s.fragmentation()
	return mean * (1 - meteorPenalty*f*f*f)
}

// compareSequences returns the Levenshtein distance between two runs of words, and the
// length of their longest common subsequence, in O(nm) time and O(m) space.
func compareSequences(x, y []word) (edits, common int) {
	type cell struct{ edits, common int32 }

	// Before word i of x is read, row[j] compares x[:i] with y[:j].
	row := append(make([]cell, 0, usualLinks), make([]cell, len(y)+1)...)
	for j := range row {
		row[j].edits = int32(j)
	}

	for i := range x {
		diagonal := row[0]
		row[0].edits++
		for j := range y {
			next := cell{1 + min(diagonal.edits, row[j].edits, row[j+1].edits), max(row[j].common, row[j+1].common)}
			if same(&x[i], &y[j]) {
				next = cell{min(next.edits, diagonal.edits), max(next.common, diagonal.common+1)}
			}
			diagonal, row[j+1] = row[j+1], next
		}
	}
	return int(row[len(y)].edits), int(row[len(y)].common)
}
