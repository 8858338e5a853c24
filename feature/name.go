package feature

// nameGroup compares proper nouns.
var nameGroup = newTable("name", func(p *Pair, s *classSummary) { s.summarize(p, name) },
	ofEach("missing", "the number of words of names that the other text lacks",
		func(s *classSummary, k int) float64 { return float64(len(s.missing[k])) }),
	ofEach("missing_whole", "the number of names of which the other text has no word",
		func(s *classSummary, k int) float64 { return float64(len(s.side(k).wholeNames(s.missing[k]))) }),
	ofPair("shared", "the number of words of names that both texts have",
		(*classSummary).shared),
	ofPair("replaced", "the number of words of names that have another name in their place",
		(*classSummary).replaced),
	ofPair("one_quotes", "1 if only one text has quotation marks",
		func(s *classSummary) float64 { return indicator(s.x.quotes != s.y.quotes) }),
)

// wholeNames returns the runs of missing words that make up a whole name, so that
// "Ada Lovelace" is not missing beside "Lovelace".
func (s side) wholeNames(missing []int) [][]int {
	continuesName := func(i int) bool {
		return i > 0 && i < len(s.words) && s.words[i-1].class == name && s.words[i].class == name && !s.words[i].afterBreak
	}

	var names [][]int
	for len(missing) > 0 {
		n := 1
		for n < len(missing) && missing[n] == missing[n-1]+1 && continuesName(missing[n]) {
			n++
		}
		if !continuesName(missing[0]) && !continuesName(missing[n-1]+1) {
			names = append(names, missing[:n])
		}
		missing = missing[n:]
	}
	return names
}
