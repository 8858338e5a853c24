package feature

import (
	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/text"
)

// The aligner's settings were set by judgement on development pairs.
const (
	maxCandidates     = 12   // partners that are considered for one word
	minLinkSimilarity = 0.35 // of two different words
	slotWeight        = 0.05 // is added to a candidate's rank for each sign of slotFit

	minAntonymFit             = 2   // the slotFit of two function words that are opposed
	functionAntonymSimilarity = 0.5 // and their similarity
	minSubstitutionFit        = 2   // the slotFit of two unlike words that replace each other

	neighborReach = 6 // words that are searched for a neighbour
	negationReach = 4 // words from a negator to the antonym that it cancels
	// cancelledSimilarity is that of an antonym that a negation or a swap cancels.
	cancelledSimilarity = 0.85
)

// usualLinks is the number of links in a stage for which no memory is allocated.
const usualLinks = 64

// align links words one to one, greedily and in stages: the same words, then
// compounds and phrases, then words that are similar or opposed. The cost is O(nm).
func (p *Pair) align() {
	p.linkSameWords()
	p.linkLiterals()
	p.x.linkCompounds(p.y)
	p.y.linkCompounds(p.x)
	p.x.linkPhrases(p.y)
	p.y.linkPhrases(p.x)
	p.linkSimilarWords()

	p.findSlotSubstitutions()
	p.x.cancelNegations(p.y)
	p.y.cancelNegations(p.x)
}

// linkSameWords prefers, for a repeated word, the partner whose neighbours match too.
func (p *Pair) linkSameWords() {
	x, y := p.x.words, p.y.words
	aligner := text.Aligner{
		Similarity:    func(i, j int) float64 { return indicator(same(&x[i], &y[j])) },
		MaxCandidates: maxCandidates,
	}
	for _, l := range aligner.Append(make([]text.Link, 0, usualLinks), len(x), len(y)) {
		p.x.join(l.A, p.y, l.B, sameWord, 1)
	}
}

// linkSimilarWords prefers the partner that fills the same slot.
func (p *Pair) linkSimilarWords() {
	x, y := p.x.words, p.y.words
	aligner := text.Aligner{
		Similarity: func(i, j int) float64 {
			if !p.y.free(j) {
				return 0
			}
			similarity := p.compareAt(i, j).similarity
			if similarity < minLinkSimilarity {
				return 0
			}
			return similarity
		},
		Context:       func(i, j int) float64 { return slotWeight * float64(p.slotFit(i, j)) },
		Skip:          func(i int) bool { return !p.x.free(i) },
		MaxCandidates: maxCandidates,
	}

	for _, l := range aligner.Append(make([]text.Link, 0, usualLinks), len(x), len(y)) {
		c := p.compareAt(l.A, l.B)
		p.x.join(l.A, p.y, l.B, c.match, c.similarity)
		if c.match != sameWord && x[l.A].class.isContent() && y[l.B].class.isContent() {
			p.substitutions = append(p.substitutions, substitution{int32(l.A), int32(l.B), c})
		}
	}
}

// compareAt compares word i of x with word j of y. A function word can match a content
// word only through WordNet, and oppose another function word only in the same slot.
func (p *Pair) compareAt(i, j int) comparison {
	a, b := &p.x.words[i], &p.y.words[j]
	switch {
	case a.class.isContent() && b.class.isContent(), a.key == b.key,
		a.class.isContent() && b.entry != "", b.class.isContent() && a.entry != "":
		return p.x.compare(a, b)
	case a.class == b.class && p.x.lexicon.areAntonyms[[2]wordnet.Key{a.key, b.key}] && p.slotFit(i, j) >= minAntonymFit:
		return comparison{match: opposite, similarity: functionAntonymSimilarity}
	}
	return comparison{}
}

// maxSlotFit is the number of signs that slotFit looks for.
const maxSlotFit = 3

// slotFit counts the signs that word i of x and word j of y fill the same slot: linked
// neighbours on the left, the same on the right, and one role under linked heads. Two
// missing neighbours or heads count as linked.
func (p *Pair) slotFit(i, j int) int {
	linked := func(a, b int) bool {
		return a == none && b == none || a != none && b != none && int(p.x.links[a].to) == b
	}

	fit := 0
	for _, step := range [...]int{leftward, rightward} {
		if linked(p.x.neighbor(i, step), p.y.neighbor(j, step)) {
			fit++
		}
	}
	a, b := &p.x.words[i], &p.y.words[j]
	if a.role == b.role && linked(int(a.head), int(b.head)) {
		fit++
	}
	return fit
}

// The steps by which to move through a text.
const (
	leftward  = -1
	rightward = 1
)

// neighbor returns the nearest word in one direction that is not a determiner, an
// auxiliary, a negator or a filler, or none at the end of the text.
func (s side) neighbor(i, step int) int {
	for k := i + step; k >= 0 && k < len(s.words); k += step {
		c := s.words[k].class
		if c != determiner && c != auxiliary && c != negator && c != filler || (k-i)*step == neighborReach {
			return k
		}
	}
	return none
}

// findSlotSubstitutions finds the content words that are too unlike to be linked, yet
// replace one another.
func (p *Pair) findSlotSubstitutions() {
	x, y := p.x.words, p.y.words
	taken := make([]bool, len(y))
	for i := range x {
		if !p.x.free(i) || !x[i].class.isContent() {
			continue
		}

		best, bestFit := none, 0
		for j := range y {
			if !p.y.free(j) || !y[j].class.isContent() || taken[j] {
				continue
			}
			fit := p.slotFit(i, j)
			if fit > bestFit {
				best, bestFit = j, fit
			}
		}

		if bestFit >= minSubstitutionFit {
			taken[best] = true
			p.substitutions = append(p.substitutions, substitution{int32(i), int32(best), p.x.compare(&x[i], &y[best])})
		}
	}
}

// cancelNegations links "not safe" to "unsafe".
func (s side) cancelNegations(other side) {
	for i := range s.words {
		if s.words[i].class != negator || !s.free(i) {
			continue
		}
		for k := i + 1; k < len(s.words) && k <= i+negationReach && !s.words[k].afterBreak; k++ {
			if s.links[k].match == opposite && s.words[k].class.isContent() {
				s.join(k, other, int(s.links[k].to), negatedOpposite, cancelledSimilarity)
				s.links[i] = s.links[k]
				break
			}
		}
	}
}
