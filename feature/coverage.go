package feature

// coverageGroup tells how much of each text the other has, rare words counting for
// more: word for word, and with credit for substitutes.
var coverageGroup = newTable("coverage", func(p *Pair, s *[2]coverage) { s[0], s[1] = p.x.coverage(), p.y.coverage() },
	ofEach("literal", "the share of the words that the other text has, rare words counting more",
		func(s *[2]coverage, k int) float64 { return ratio(s[k].all.literal, s[k].all.total) }),
	ofEach("literal_content", "the share of the content words that the other text has, rare words counting more",
		func(s *[2]coverage, k int) float64 { return ratio(s[k].content.literal, s[k].content.total) }),
	ofEach("missing_weight", "the words that the other text lacks, each weighted by its rarity",
		func(s *[2]coverage, k int) float64 { return s[k].all.total - s[k].all.literal }),
	ofEach("missing_words", "the number of content words that the other text lacks",
		func(s *[2]coverage, k int) float64 { return s[k].missingWords }),
	ofEach("soft", "the share of the words that the other text has or rewords, rare words counting more",
		func(s *[2]coverage, k int) float64 { return ratio(s[k].all.soft, s[k].all.total) }),
	ofEach("soft_content", "the share of the content words that the other text has or rewords, rare words counting more",
		func(s *[2]coverage, k int) float64 { return ratio(s[k].content.soft, s[k].content.total) }),
	ofEach("soft_missing_weight", "the content words that the other text neither has nor rewords, each weighted by its rarity",
		func(s *[2]coverage, k int) float64 { return s[k].content.total - s[k].content.soft }),
	ofEach("heaviest_missing", "the rarity of the most telling content word that the other text neither has nor rewords",
		func(s *[2]coverage, k int) float64 { return s[k].heaviestMissing }),
)

// A coverage says how much of one text the other has.
type coverage struct {
	all, content    weightSums // content is all, in a text with no content word
	missingWords    float64    // content words with no literal link
	heaviestMissing float64    // max weight·(1 − credit) over the content words
}

// weightSums add up the weights of some words.
type weightSums struct {
	total   float64 // Σ weight
	literal float64 // Σ weight over the words with a literal link
	soft    float64 // Σ weight·credit
}

func (s *weightSums) add(weight float64, l link) {
	s.total += weight
	s.literal += weight * indicator(l.literal())
	s.soft += weight * l.credit()
}

func (s side) coverage() coverage {
	var c coverage
	for i, l := range s.links {
		w := &s.words[i]
		c.all.add(w.weight, l)
		if w.class.isContent() {
			c.content.add(w.weight, l)
			c.missingWords += indicator(!l.literal())
			c.heaviestMissing = max(c.heaviestMissing, w.weight*(1-l.credit()))
		}
	}

	if c.content.total == 0 {
		c.content = c.all
	}
	return c
}
