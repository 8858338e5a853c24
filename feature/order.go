package feature

import "slices"

// orderGroup describes how the shared words were rearranged. Here those are the content
// words and pronouns of the pair's permutation, and the ones that moved are those
// outside a longest run that kept its order.
var orderGroup = newTable("order", summarizeOrder,
	ofPair("inversions", "the share of the pairs of shared words whose order is reversed",
		func(s *orderSummary) float64 { return ratio(2*s.inversions, s.shared*(s.shared-1)) }),
	ofPair("moved", "the fewest shared words that must move to give both texts one order",
		func(s *orderSummary) float64 { return float64(s.moved) }),
	ofPair("moved_share", "the share of the shared words that moved",
		func(s *orderSummary) float64 { return ratio(s.moved, s.shared) }),
	ofPair("runs", "the number of places at which the order of the shared words breaks",
		func(s *orderSummary) float64 { return float64(s.breaks) }),
	ofPair("lone_words", "the number of words that moved without a neighbour",
		func(s *orderSummary) float64 { return float64(s.lone) }),
	ofPair("longest_move", "the most words that moved together",
		func(s *orderSummary) float64 { return float64(s.longestMove) }),
	ofPair("moved_names", "the number of words of names that moved",
		func(s *orderSummary) float64 { return s.movedOf[name] }),
	ofPair("moved_nouns", "the number of nouns that moved",
		func(s *orderSummary) float64 { return s.movedOf[noun] }),
	ofPair("moved_verbs", "the number of verbs that moved",
		func(s *orderSummary) float64 { return s.movedOf[verb] }),
	ofPair("moved_modifiers", "the number of adjectives and adverbs that moved",
		func(s *orderSummary) float64 { return s.movedOf[adjective] + s.movedOf[adverb] }),
	ofPair("moved_numbers", "how many numbers moved",
		func(s *orderSummary) float64 { return s.movedOf[number] }),
	ofPair("exchanges", "the number of pairs of words that traded places, other than neighbours and items of a list",
		func(s *orderSummary) float64 { return s.exchanges.distant }),
	ofPair("coordinated_exchanges", "the number of pairs of items of a list that traded places, as in cats and dogs",
		func(s *orderSummary) float64 { return s.exchanges.coordinated }),
	ofPair("exchanged_nominals", "the number of pairs of nouns, names, pronouns or numbers that traded places at a distance",
		func(s *orderSummary) float64 { return s.exchanges.nominals }),
	ofPair("exchanged_verbs", "the number of pairs of verbs that traded places at a distance",
		func(s *orderSummary) float64 { return s.exchanges.verbs }),
	ofPair("exchanged_modifiers", "the number of pairs of adjectives or adverbs that traded places at a distance",
		func(s *orderSummary) float64 { return s.exchanges.modifiers }),
	ofPair("adjacent_exchanges", "the number of pairs of neighbouring words that traded places",
		func(s *orderSummary) float64 { return s.exchanges.adjacent }),
	ofPair("displaced", "how often another word of its kind has taken a shared word's place beside a neighbour",
		func(s *orderSummary) float64 { return s.displaced }),
	ofPair("displaced_names", "how often another name, noun or pronoun has taken a shared name's place beside a neighbour",
		func(s *orderSummary) float64 { return s.displacedNames }),
	ofPair("changed_neighbors", "the number of shared words that kept neither of their neighbours",
		func(s *orderSummary) float64 { return s.changedNeighbors }),
	ofPair("changed_prepositions", "the number of shared words that took another word's preposition",
		func(s *orderSummary) float64 { return s.changedPrepositions }),
	ofPair("bigram_loss", "the breaks between runs of words that both texts have, over the texts' mean length",
		func(s *orderSummary) float64 { return s.bigramLoss }),
)

type orderSummary struct {
	shared, inversions, breaks int
	moved, lone, longestMove   int
	movedOf                    [classes]float64

	// The last three are kinds of distant exchange.
	exchanges struct{ coordinated, adjacent, distant, nominals, verbs, modifiers float64 }

	displaced, displacedNames             float64
	changedNeighbors, changedPrepositions float64
	bigramLoss                            float64
}

func summarizeOrder(p *Pair, s *orderSummary) {
	order := p.permutation(class.isMeaningful)
	s.countInversions(&order)
	s.countMoves(p, &order)
	s.countExchanges(p)
	s.countContexts(p)
	s.bigramLoss = p.bigramLoss()
}

// countInversions finds Kendall's tau distance between the two orders, in O(n²).
func (s *orderSummary) countInversions(order *permutation) {
	s.shared = len(order.words)
	for a, rank := range order.rank {
		for _, later := range order.rank[a+1:] {
			if later < rank {
				s.inversions++
			}
		}
		if a > 0 && !order.follows(a) {
			s.breaks++
		}
	}
}

// countMoves finds Ulam's distance between the two orders, and the blocks that moved.
func (s *orderSummary) countMoves(p *Pair, order *permutation) {
	block := 0
	for a, stays := range longestIncreasing(order.rank) {
		if stays {
			continue
		}
		s.moved++
		s.movedOf[p.x.words[order.words[a]].class]++

		if !order.follows(a) {
			block = 0
		}
		block++
		s.longestMove = max(s.longestMove, block)
		if block == 1 && !order.follows(a+1) {
			s.lone++
		}
	}
}

func (s *orderSummary) countExchanges(p *Pair) {
	counts := &s.exchanges
	for _, e := range p.exchanges {
		c := p.x.words[e.i].class
		switch {
		case e.coordinated:
			counts.coordinated++
		case e.adjacent:
			counts.adjacent++
		default:
			counts.distant++
			counts.nominals += indicator(c.isNominal())
			counts.verbs += indicator(c == verb)
			counts.modifiers += indicator(c.isModifier())
		}
	}
}

// countContexts counts the shared words whose surroundings changed. A word is displaced,
// once on each side, if another of its kind, not in the same list, has taken its place.
func (s *orderSummary) countContexts(p *Pair) {
	order := p.permutation(class.isStructural)
	for a, i := range order.words {
		w := &p.x.words[i]
		if !w.class.isMeaningful() {
			continue
		}

		left, right := order.occupant(a, leftward), order.occupant(a, rightward)
		s.changedNeighbors += indicator(left != a && right != a)
		s.changedPrepositions += indicator(p.changesPreposition(i))

		for _, b := range [...]int{left, right} {
			if b == none || b == a {
				continue
			}
			k := order.words[b]
			if sameKind(w.class, p.x.words[k].class) && !p.x.coordinated(int(min(i, k)), int(max(i, k))) {
				s.displaced++
				s.displacedNames += indicator(w.class == name)
			}
		}
	}
}

// changesPreposition reports whether word i follows different prepositions in the two
// texts, both of which have a link.
func (p *Pair) changesPreposition(i int32) bool {
	a, b := p.x.neighbor(int(i), leftward), p.y.neighbor(int(p.x.links[i].to), leftward)
	if a == none || b == none {
		return false
	}
	u, v := &p.x.words[a], &p.y.words[b]
	return u.class == preposition && v.class == preposition && u.key != v.key && !p.x.free(a) && !p.y.free(b)
}

// bigramLoss is max(words − 1 − bigrams, 0) over the texts' mean length, counting the
// words and bigrams that have literal links. It is 0 if those form one run.
func (p *Pair) bigramLoss() float64 {
	words, bigrams := 0, 0
	for i, l := range p.x.links {
		if !l.literal() {
			continue
		}
		words++
		if i > 0 && p.x.links[i-1].literal() && p.x.links[i-1].to == l.to-1 {
			bigrams++
		}
	}
	return ratio(2*max(words-1-bigrams, 0), len(p.x.words)+len(p.y.words))
}

// longestIncreasing marks the items of a longest increasing subsequence, by patience
// sorting, in O(n log n).
func longestIncreasing(values []int32) []bool {
	// tails[n] is the item with the least value that ends a subsequence of n+1 items.
	previous := make([]int32, len(values))
	tails := make([]int32, 0, len(values))
	for i, v := range values {
		at, _ := slices.BinarySearchFunc(tails, v, func(tail, v int32) int { return int(values[tail] - v) })
		previous[i] = none
		if at > 0 {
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
