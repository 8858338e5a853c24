package feature

import "slices"

var orderGroup = &builtin{
	"order",
	[]string{
		"inversions", "moved", "moved_share", "runs", "lone_words", "longest_move", "moved_names", "moved_nouns", "moved_verbs", "moved_modifiers", "moved_numbers",
		"exchanges", "coordinated_exchanges", "exchanged_nominals", "exchanged_verbs", "exchanged_modifiers", "adjacent_exchanges",
		"displaced", "displaced_names", "changed_neighbors", "changed_prepositions", "bigram_loss",
	},
	appendOrder,
}

// An exchange is two words of x, of one kind, that each stand in y where the other did.
type exchange struct {
	i, k        int32
	coordinated bool // as in "cats and dogs"
	adjacent    bool
}

// A sequence is the words that both texts have, in the order of each.
type sequence struct {
	words []int32 // of x
	rank  []int32 // of each in y
	at    []int32 // the inverse of rank
}

// sequence returns the linked words of x whose class is kept.
func (p *Pair) sequence(keep func(class) bool) sequence {
	n := len(p.x.words)
	space := make([]int32, 4*n)
	s, place := sequence{space[:0:n], space[n : n : 2*n], space[2*n : 2*n : 3*n]}, space[3*n:]
	for i, l := range p.x.links {
		place[i] = none
		if (l.covered() || l.match == opposite) && int(p.y.links[l.to].to) == i && keep(p.x.words[i].class) {
			place[i] = int32(len(s.words))
			s.words = append(s.words, int32(i))
		}
	}
	s.rank = s.rank[:len(s.words)]
	for j, l := range p.y.links {
		if l.to != none && place[l.to] != none && int(p.x.links[l.to].to) == j {
			s.rank[place[l.to]] = int32(len(s.at))
			s.at = append(s.at, place[l.to])
		}
	}
	return s
}

func meaningful(c class) bool { return c.isContent() || c == pronoun }
func structural(c class) bool { return meaningful(c) || c == preposition || c == conjunction }

// occupant returns the item that stands in y beside the neighbour that item a has
// in x, on the left for a step of -1 and on the right for 1.
func (s sequence) occupant(a, step int) int {
	slot := a // at an end of the text
	if beside := a + step; beside >= 0 && beside < len(s.words) {
		slot = int(s.rank[beside]) - step
	}
	if slot < 0 || slot >= len(s.words) {
		return none
	}
	return int(s.at[slot])
}

func sameKind(a, b class) bool {
	return a == b || a.isNominal() && b.isNominal() && a != number && b != number
}

func (p *Pair) findExchanges() {
	for _, keep := range [...]func(class) bool{structural, meaningful} {
		s := p.sequence(keep)
		for a, i := range s.words {
			for _, step := range [...]int{-1, 1} {
				b := s.occupant(a, step)
				if b <= a {
					continue
				}
				k, adjacent := s.words[b], b == a+1 && s.rank[a] == s.rank[b]+1
				if !adjacent && s.occupant(b, step) != a || s.rank[a] < s.rank[b] {
					continue
				}
				first, second := &p.x.words[i], &p.x.words[k]
				if p.keepsPreposition(i) && p.keepsPreposition(k) && first.role != second.role {
					continue
				}
				known := func(e exchange) bool { return e.i == i || e.k == k }
				if meaningful(first.class) && sameKind(first.class, second.class) && first.key != second.key && !slices.ContainsFunc(p.exchanges, known) {
					coordinated := p.x.coordinated(int(i), int(k)) && p.y.coordinated(int(p.x.links[k].to), int(p.x.links[i].to))
					p.exchanges = append(p.exchanges, exchange{i, k, coordinated, k == i+1})
				}
			}
		}
	}
}

// keepsPreposition reports whether word i follows the same preposition in both texts.
func (p *Pair) keepsPreposition(i int32) bool {
	a, b := p.x.neighbor(int(i), -1), p.y.neighbor(int(p.x.links[i].to), -1)
	return a != none && b != none && p.x.words[a].class == preposition && p.x.words[a].key == p.y.words[b].key
}

// coordinated reports whether words i and k, in that order, are items of one list.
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

// appendOrder describes how the shared words were rearranged, without the parse.
func appendOrder(dst []float64, p *Pair) []float64 {
	s := p.sequence(meaningful)
	n := len(s.words)
	inversions, runs := 0, 0
	for a, rank := range s.rank {
		for _, later := range s.rank[a+1:] {
			if later < rank {
				inversions++
			}
		}
		if a > 0 && rank != s.rank[a-1]+1 {
			runs++
		}
	}
	var moved [classes]float64
	total, lone, block, longest := 0, 0, 0, 0
	for a, stays := range longestRise(s.rank) {
		if stays {
			continue
		}
		moved[p.x.words[s.words[a]].class]++
		total++
		if a == 0 || s.rank[a] != s.rank[a-1]+1 {
			block = 0
		}
		block++
		if longest = max(longest, block); block == 1 && (a == n-1 || s.rank[a+1] != s.rank[a]+1) {
			lone++
		}
	}
	dst = append(dst, ratio(2*inversions, n*(n-1)), float64(total), ratio(total, n), float64(runs), float64(lone), float64(longest),
		moved[name], moved[noun], moved[verb], moved[adjective]+moved[adverb], moved[number])
	return p.appendContexts(p.appendExchanges(dst))
}

func (p *Pair) appendExchanges(dst []float64) []float64 {
	var free, coordinated, adjacent, nominals, verbs, modifiers float64
	for _, e := range p.exchanges {
		switch c := p.x.words[e.i].class; {
		case e.coordinated:
			coordinated++
		case e.adjacent:
			adjacent++
		default:
			free++
			nominals += flag(c.isNominal())
			verbs += flag(c == verb)
			modifiers += flag(c == adjective || c == adverb)
		}
	}
	return append(dst, free, coordinated, nominals, verbs, modifiers, adjacent)
}

// appendContexts counts the shared words whose surroundings changed. A word is
// displaced if another of its kind, not in the same list, has taken its place.
func (p *Pair) appendContexts(dst []float64) []float64 {
	var displaced, names, neighbors, prepositions float64
	s := p.sequence(structural)
	for a, i := range s.words {
		w := &p.x.words[i]
		if !meaningful(w.class) {
			continue
		}
		left, right := s.occupant(a, -1), s.occupant(a, 1)
		neighbors += flag(left != a && right != a)
		for _, b := range [...]int{left, right} {
			if b == none || b == a {
				continue
			}
			if k := s.words[b]; sameKind(w.class, p.x.words[k].class) && !p.x.coordinated(int(min(i, k)), int(max(i, k))) {
				displaced++
				names += flag(w.class == name)
			}
		}
		before, other := p.x.neighbor(int(i), -1), p.y.neighbor(int(p.x.links[i].to), -1)
		if before != none && other != none {
			u, v := &p.x.words[before], &p.y.words[other]
			prepositions += flag(u.class == preposition && v.class == preposition && u.key != v.key && !p.x.free(before) && !p.y.free(other))
		}
	}
	words, bigrams := 0, 0
	for i, l := range p.x.links {
		if l.literal() {
			words++
			if i > 0 && p.x.links[i-1].literal() && p.x.links[i-1].to == l.to-1 {
				bigrams++
			}
		}
	}
	return append(dst, displaced, names, neighbors, prepositions, ratio(2*max(words-1-bigrams, 0), len(p.x.words)+len(p.y.words)))
}

// longestRise marks the items of a longest increasing subsequence, in O(n log n).
func longestRise(values []int32) []bool {
	previous := make([]int32, len(values))
	tails := make([]int32, 0, len(values))
	for i, v := range values {
		at, _ := slices.BinarySearchFunc(tails, v, func(tail, v int32) int { return int(values[tail] - v) })
		if previous[i] = none; at > 0 {
			previous[i] = tails[at-1]
		}
		if at == len(tails) {
			tails = append(tails, 0)
		}
		tails[at] = int32(i)
	}
	marks := make([]bool, len(values))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i != none; i = previous[i] {
			marks[i] = true
		}
	}
	return marks
}
