package feature

import "slices"

var mtGroup = &builtin{
	"mt",
	slices.Concat(both("1gram", "2gram", "3gram", "4gram", "subsequence", "meteor"), []string{"wer", "ter", "edits", "fragmentation"}),
	appendMT,
}

// appendMT gives the metrics of machine translation, after Madnani, Tetreault and
// Chodorow (2012). METEOR and TER use the pair's greedy alignment in place of
// their own searches; TER counts one shift for each run that is out of order.
func appendMT(dst []float64, p *Pair) []float64 {
	x, y := p.x.words, p.y.words
	equal := slices.EqualFunc(x, y, func(a, b word) bool { return a.key == b.key })
	c := counters.Get().(*counter)
	defer counters.Put(c)
	for n := 1; n <= 4; n++ {
		c.x, c.y = wordGrams(c.x[:0], x, n), wordGrams(c.y[:0], y, n)
		dst = c.appendShares(dst, equal)
	}
	edits, common := compareSequences(x, y)
	dst = appendBoth(dst, ratio(common, len(x)), ratio(common, len(y)))

	matched, runs, shifts, previous := 0, 0, 0, int32(none)
	for i, l := range p.x.links {
		if !l.covered() {
			continue
		}
		if matched++; i == 0 || !p.x.links[i-1].covered() || l.to != previous+1 && l.to != previous {
			runs++
		}
		if l.to < previous {
			shifts++
		}
		previous = l.to
	}
	matched = min(matched, len(y))
	fragmentation := min(ratio(runs, matched), 1)
	meteor := func(hypothesis, reference int) float64 {
		return ratio(10*matched, 9*reference+hypothesis) * (1 - 0.5*fragmentation*fragmentation*fragmentation)
	}
	dst = appendBoth(dst, meteor(len(x), len(y)), meteor(len(y), len(x)))
	longer := max(len(x), len(y))
	return append(dst, ratio(edits, longer), ratio(longer-matched+shifts, longer), float64(edits), fragmentation)
}

// compareSequences returns the edit distance between two runs of words, and the
// length of their longest common subsequence, in O(nm) time and O(m) space.
func compareSequences(x, y []word) (edits, common int) {
	type cell struct{ edits, common int32 }
	row := make([]cell, len(y)+1, max(len(y)+1, 64))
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
