package feature

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// maxCandidates bounds the partners that are considered for one word, so that
// a long text that repeats itself needs no quadratic sort.
const maxCandidates = 12

type candidate struct {
	rank float64
	i, j int32
}

// align links words one to one, greedily and in stages: the same words, then
// compounds and phrases, then words that are alike or opposed. Like text.Align
// it prefers a partner whose neighbours match too. The cost is O(nm).
func (p *Pair) align() {
	p.linkSameWords()
	p.linkCompounds(p.x, p.y)
	p.linkCompounds(p.y, p.x)
	p.linkPhrases(p.x, p.y)
	p.linkPhrases(p.y, p.x)
	p.linkAlikeWords()
	p.pairSlots()
	p.x.cancelNegations(p.y)
	p.y.cancelNegations(p.x)
}

func same(a, b *word) bool { return a.key == b.key || a.form == b.form }

func (s side) free(i int) bool { return s.links[i].match == unmatched }

func (s side) join(i int, other side, j int, m match, similarity float64) {
	s.links[i] = link{similarity, int32(j), m}
	other.links[j] = link{similarity, int32(i), m}
}

// takeBest links the candidates whose words are still free, best first.
func (p *Pair) takeBest(candidates []candidate, take func(i, j int)) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.rank != b.rank {
			return cmp.Compare(b.rank, a.rank)
		}
		return cmp.Or(cmp.Compare(a.i, b.i), cmp.Compare(a.j, b.j))
	})
	for _, c := range candidates {
		if i, j := int(c.i), int(c.j); p.x.free(i) && p.y.free(j) {
			take(i, j)
		}
	}
}

// candidates lists the partners that rank accepts for each free word of x,
// searching outward from the same relative position in y.
func (p *Pair) candidates(dst []candidate, rank func(i, j int) float64) []candidate {
	n, m := len(p.x.words), len(p.y.words)
	for i := range n {
		if !p.x.free(i) {
			continue
		}
		centre, limit := i*m/n, len(dst)+maxCandidates
		for step := 0; step <= 2*max(centre, m-centre) && len(dst) < limit; step++ {
			j := centre + step/2
			if step%2 == 1 {
				j = centre - 1 - step/2
			}
			if j < 0 || j >= m || !p.y.free(j) {
				continue
			}
			if r := rank(i, j); r > 0 {
				drift := math.Abs((float64(i)+0.5)/float64(n) - (float64(j)+0.5)/float64(m))
				dst = append(dst, candidate{r - 0.005*drift, int32(i), int32(j)})
			}
		}
	}
	return dst
}

func (p *Pair) linkSameWords() {
	x, y := p.x.words, p.y.words
	sameAt := func(i, j int) float64 {
		return flag(i >= 0 && j >= 0 && i < len(x) && j < len(y) && same(&x[i], &y[j]))
	}
	var buffer [64]candidate
	p.takeBest(p.candidates(buffer[:0], func(i, j int) float64 {
		if !same(&x[i], &y[j]) {
			return 0
		}
		return 1 + 0.02*(sameAt(i-1, j-1)+sameAt(i+1, j+1)) + 0.01*(sameAt(i-2, j-2)+sameAt(i+2, j+2))
	}), func(i, j int) { p.x.join(i, p.y, j, sameWord, 1) })
}

// linkCompounds links a word of s to the several of other that it joins or
// abbreviates: "login" to "log in", "UN" to "United Nations".
func (p *Pair) linkCompounds(s, other side) {
	const longestAcronym = 5
	for i := range s.words {
		w := &s.words[i]
		if !s.free(i) || w.class >= number || len(w.lemma) < 2 {
			continue
		}
		form := s.sentence.Tokens[w.first].Form
		acronym := len(w.lemma) <= longestAcronym && len(form) > 1 && form[0] != '.' && form[1] < 'a' && form == strings.ToUpper(form)
		for j := range other.words {
			if !other.free(j) || other.words[j].lemma[0] != w.lemma[0] {
				continue
			}
			end := other.spells(j, w.lemma)
			if end == j && acronym {
				end = other.abbreviates(j, strings.ReplaceAll(strings.ToLower(form), ".", ""))
			}
			for k := end - 1; k >= j; k-- {
				if other.free(k) {
					s.join(i, other, k, sameSpelling, spellingSimilarity)
				}
			}
			if end > j {
				break
			}
		}
	}
}

// spells returns the end of the two words at j if they join to make compound, or else j.
func (s side) spells(j int, compound string) int {
	if rest, ok := strings.CutPrefix(compound, s.words[j].lemma); ok && j+1 < len(s.words) && s.free(j+1) &&
		strings.TrimPrefix(rest, "-") == s.words[j+1].lemma {
		return j + 2
	}
	return j
}

// abbreviates returns the end of the words at j whose initials are acronym, or else j.
func (s side) abbreviates(j int, acronym string) int {
	for k := j; k < len(s.words) && k < j+2*len(acronym)+4; k++ {
		switch w := &s.words[k]; {
		case !w.class.isContent() && k > j:
		case !s.free(k) || !w.class.isContent() || w.lemma[0] != acronym[0]:
			return j
		case len(acronym) == 1:
			return k + 1
		default:
			acronym = acronym[1:]
		}
	}
	return j
}

// open reports whether a phrase has a word that says something and is still free.
func (s side) open(ph phrase) bool {
	return slices.ContainsFunc(ph.words[:], func(i int32) bool {
		return i != none && s.free(int(i)) && (s.words[i].class.isContent() || s.words[i].class == preposition)
	})
}

// linkPhrases links phrases of s to words or phrases of other: "call off" to "cancel".
func (p *Pair) linkPhrases(s, other side) {
	const minPhraseSimilarity = 0.6
	for _, ph := range s.phrases {
		if !s.open(ph) {
			continue
		}
		var best phrase
		kind, similarity := unmatched, minPhraseSimilarity
		consider := func(o phrase) {
			if o.entry == "" || o.entry == ph.entry && s.words[ph.words[0]].key == other.words[o.words[0]].key || !other.open(o) {
				return
			}
			if m, sim := judge(wordnet.Relate(ph.entry, ph.pos, o.entry, o.pos), assumedCosine); sim > similarity {
				best, kind, similarity = o, m, sim
			}
		}
		for j := range other.words {
			if w := &other.words[j]; w.class.isContent() && other.free(j) {
				consider(phrase{[maxPhrase]int32{int32(j), none, none}, w.entry, w.pos})
			}
		}
		for _, o := range other.phrases {
			consider(o)
		}
		switch {
		case kind == opposite && s.free(int(ph.words[0])) && other.free(int(best.words[0])):
			s.join(int(ph.words[0]), other, int(best.words[0]), opposite, similarity)
		case kind != opposite && kind != unmatched:
			s.linkPhrase(ph, link{similarity, best.words[0], kind})
			other.linkPhrase(best, link{similarity, ph.words[0], kind})
		}
	}
}

func (s side) linkPhrase(ph phrase, l link) {
	for _, i := range ph.words {
		if i != none && s.free(int(i)) {
			s.links[i] = l
		}
	}
}

// slotFit counts the signs, from 0 to 3, that word i of x and word j of y fill
// the same slot: linked neighbours on the left and on the right, and linked heads.
func (p *Pair) slotFit(i, j int) int {
	fit := 0
	for _, step := range [...]int{-1, 1} {
		a, b := p.x.neighbor(i, step), p.y.neighbor(j, step)
		if a == none && b == none || a != none && b != none && int(p.x.links[a].to) == b {
			fit++
		}
	}
	a, b := &p.x.words[i], &p.y.words[j]
	if a.role == b.role && (a.head == none && b.head == none || a.head != none && b.head != none && p.x.links[a.head].to == b.head) {
		fit++
	}
	return fit
}

// neighbor returns the nearest word in one direction that is not a determiner,
// an auxiliary, a negator or a filler.
func (s side) neighbor(i, step int) int {
	const reach = 6
	for k := i + step; k >= 0 && k < len(s.words); k += step {
		if c := s.words[k].class; c != determiner && c != auxiliary && c != negator && c != filler || (k-i)*step == reach {
			return k
		}
	}
	return none
}

func (p *Pair) linkAlikeWords() {
	x, y := p.x.words, p.y.words
	liken := func(i, j int) likeness {
		a, b := &x[i], &y[j]
		switch {
		case a.class.isContent() && b.class.isContent(), a.key == b.key:
			return p.x.liken(a, b)
		case a.class.isContent() && b.entry != "", b.class.isContent() && a.entry != "":
			return p.x.liken(a, b)
		case a.class == b.class && opposed[[2]wordnet.Key{a.key, b.key}] && p.slotFit(i, j) >= 2:
			return likeness{match: opposite, similarity: 0.5}
		}
		return likeness{}
	}
	var buffer [32]candidate
	p.takeBest(p.candidates(buffer[:0], func(i, j int) float64 {
		if l := liken(i, j); l.similarity >= minSimilarity {
			return l.similarity + 0.05*float64(p.slotFit(i, j))
		}
		return 0
	}), func(i, j int) {
		l := liken(i, j)
		p.x.join(i, p.y, j, l.match, l.similarity)
		if l.match != sameWord && x[i].class.isContent() && y[j].class.isContent() {
			p.substitutions = append(p.substitutions, substitution{int32(i), int32(j), l})
		}
	})
}

// pairSlots finds the content words that are unlike, yet replace one another.
func (p *Pair) pairSlots() {
	x, y := p.x.words, p.y.words
	taken := make([]bool, len(y))
	for i := range x {
		if !p.x.free(i) || !x[i].class.isContent() {
			continue
		}
		best, bestFit := none, 1
		for j := range y {
			if p.y.free(j) && y[j].class.isContent() && !taken[j] {
				if fit := p.slotFit(i, j); fit > bestFit {
					best, bestFit = j, fit
				}
			}
		}
		if best != none {
			taken[best] = true
			p.substitutions = append(p.substitutions, substitution{int32(i), int32(best), p.x.liken(&x[i], &y[best])})
		}
	}
}

// cancelNegations links "not safe" to "unsafe".
func (s side) cancelNegations(other side) {
	const reach, similarity = 4, 0.85
	for i := range s.words {
		if s.words[i].class != negator || !s.free(i) {
			continue
		}
		for k := i + 1; k < len(s.words) && k <= i+reach && !s.words[k].afterBreak; k++ {
			if l := s.links[k]; l.match == opposite && s.words[k].class.isContent() {
				s.join(k, other, int(l.to), negatedOpposite, similarity)
				s.links[i] = s.links[k]
				break
			}
		}
	}
}
