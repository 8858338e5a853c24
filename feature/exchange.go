package feature

import "slices"

// A permutation is the words that both texts have, as items numbered in x's order.
type permutation struct {
	words []int32 // each item's word in x
	rank  []int32 // each item's place among the items in y
	at    []int32 // the inverse of rank
}

// permutation returns the words of x, of the classes that are kept, that are linked
// both ways to a fair substitute or an antonym.
func (p *Pair) permutation(keep func(class) bool) permutation {
	// One allocation holds the three lists and the item of each word of x.
	n := len(p.x.words)
	space := make([]int32, 4*n)
	s := permutation{words: space[:0:n], rank: space[n : n : 2*n], at: space[2*n : 2*n : 3*n]}
	item := space[3*n:]

	for i, l := range p.x.links {
		item[i] = none
		if (l.covered() || l.match == opposite) && int(p.y.links[l.to].to) == i && keep(p.x.words[i].class) {
			item[i] = int32(len(s.words))
			s.words = append(s.words, int32(i))
		}
	}

	s.rank = s.rank[:len(s.words)]
	for j, l := range p.y.links {
		if l.to != none && item[l.to] != none && int(p.x.links[l.to].to) == j {
			s.rank[item[l.to]] = int32(len(s.at))
			s.at = append(s.at, item[l.to])
		}
	}
	return s
}

// occupant returns the item that has taken item a's place in y, judging by a's
// neighbour in x in the direction of step. It is a itself if the two are still together.
func (s *permutation) occupant(a, step int) int {
	slot := a // at an end of the text
	beside := a + step
	if beside >= 0 && beside < len(s.words) {
		slot = int(s.rank[beside]) - step
	}

	if slot < 0 || slot >= len(s.words) {
		return none
	}
	return int(s.at[slot])
}

// follows reports whether item a comes straight after item a−1 in y too.
func (s *permutation) follows(a int) bool {
	return a > 0 && a < len(s.rank) && s.rank[a] == s.rank[a-1]+1
}

// An exchange is two words of x, of one kind, that each stand in y where the other did.
type exchange struct {
	i, k        int32
	coordinated bool // as in "cats and dogs"
	adjacent    bool
}

// findExchanges judges a word's place first with prepositions and conjunctions as
// neighbours, and then without them.
func (p *Pair) findExchanges() {
	for _, keep := range [...]func(class) bool{class.isStructural, class.isMeaningful} {
		s := p.permutation(keep)
		for a := range s.words {
			for _, step := range [...]int{leftward, rightward} {
				b := s.occupant(a, step)
				if b <= a || s.rank[a] < s.rank[b] {
					continue
				}
				transposed := b == a+1 && s.rank[a] == s.rank[b]+1
				if transposed || s.occupant(b, step) == a {
					p.addExchange(s.words[a], s.words[b])
				}
			}
		}
	}
}

// addExchange records that words i and k of x have traded places, if they are of one
// kind and have not taken their prepositions along, as in "to Paris from Rome".
func (p *Pair) addExchange(i, k int32) {
	first, second := &p.x.words[i], &p.x.words[k]
	switch {
	case !first.class.isMeaningful(), !sameKind(first.class, second.class), first.key == second.key,
		p.keepsPreposition(i) && p.keepsPreposition(k) && first.role != second.role,
		slices.ContainsFunc(p.exchanges, func(e exchange) bool { return e.i == i || e.k == k }):
		return
	}

	coordinated := p.x.coordinated(int(i), int(k)) && p.y.coordinated(int(p.x.links[k].to), int(p.x.links[i].to))
	p.exchanges = append(p.exchanges, exchange{i: i, k: k, coordinated: coordinated, adjacent: k == i+1})
}

// keepsPreposition reports whether word i follows the same preposition in both texts.
func (p *Pair) keepsPreposition(i int32) bool {
	a, b := p.x.neighbor(int(i), leftward), p.y.neighbor(int(p.x.links[i].to), leftward)
	return a != none && b != none && p.x.words[a].class == preposition && p.x.words[a].key == p.y.words[b].key
}

// coordinated reports whether words i and k, in that order, are items of one list: by
// the parse, or because a comma or conjunction parts them and no new phrase begins.
func (s side) coordinated(i, k int) bool {
	a, b := &s.words[i], &s.words[k]
	if int(b.head) == i && s.sentence.Tokens[b.last].Relation == "conj" {
		return true
	}

	listed := false
	for n := i + 1; n <= k; n++ {
		w := &s.words[n]
		if n < k && (w.class == preposition || w.class == auxiliary || w.class == verb && a.class != verb) {
			return false
		}
		listed = listed || w.afterBreak || w.class == conjunction
	}
	return listed
}
