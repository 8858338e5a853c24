package feature

// alignmentGroup describes the soft alignment: how near each word's vector is to any
// of the other text's, and how good the substitutions are.
var alignmentGroup = newTable("alignment", summarizeAlignment,
	ofEach("nearest", "the mean similarity of a content word to its nearest in the other text, rare words counting more",
		func(s *alignmentSummary, k int) float64 { return s.nearest[k].mean }),
	ofEach("nearest_loss", "how far in all the content words are from their nearest in the other text, rare words counting more",
		func(s *alignmentSummary, k int) float64 { return s.nearest[k].loss }),
	ofEach("worst_nearest", "the lowest similarity of a content word to its nearest in the other text",
		func(s *alignmentSummary, k int) float64 { return s.nearest[k].worst }),
	ofPair("cosine", "the cosine of the two texts' summed word vectors",
		func(s *alignmentSummary) float64 { return s.cosine }),
	ofPair("rest_cosine", "the cosine of the summed vectors of the words that the texts do not share",
		func(s *alignmentSummary) float64 { return s.restCosine }),
	ofPair("substitutions", "the number of content words that were replaced by another",
		func(s *alignmentSummary) float64 { return s.count }),
	ofPair("poor_substitutions", "the number of content words that were replaced by one of another meaning",
		func(s *alignmentSummary) float64 { return s.poor }),
	ofPair("worst_substitution", "the lowest similarity of a word to its replacement, or 1 if none was replaced",
		func(s *alignmentSummary) float64 { return s.worst.similarity }),
	ofPair("mean_substitution", "the mean similarity of a word to its replacement, or 1 if none was replaced",
		(*alignmentSummary).meanSubstitution),
	ofPair("worst_cosine", "the cosine of the vectors of the two words in the worst replacement, or 1 if there is none",
		func(s *alignmentSummary) float64 { return s.worst.cosine }),
	ofPair("worst_sibling", "how surely, from 0 to 1, the worst replacement is another thing of one kind, as Monday for Tuesday",
		func(s *alignmentSummary) float64 { return float64(s.worst.relation.Sibling) }),
	ofPair("worst_is_noun", "the share of the two words in the worst replacement that are nouns or names",
		func(s *alignmentSummary) float64 { return s.worstClasses[noun] + s.worstClasses[name] }),
	ofPair("worst_is_verb", "the share of the two words in the worst replacement that are verbs",
		func(s *alignmentSummary) float64 { return s.worstClasses[verb] }),
	ofPair("worst_is_modifier", "the share of the two words in the worst replacement that are adjectives or adverbs",
		func(s *alignmentSummary) float64 { return s.worstClasses[adjective] + s.worstClasses[adverb] }),
	ofPair("substitution_loss", "how much meaning the replacements lose: the sum of (1 - similarity) squared",
		func(s *alignmentSummary) float64 { return s.loss }),
)

type alignmentSummary struct {
	nearest            [2]nearness
	cosine, restCosine float64

	// Of the substitutions:
	count, poor, sum, loss float64
	worst                  comparison
	worstClasses           [classes]float64 // each class's share of the worst one's two words
}

func summarizeAlignment(p *Pair, s *alignmentSummary) {
	s.nearest = [2]nearness{p.x.nearness(p.y), p.y.nearness(p.x)}
	s.cosine = dotProduct(p.x.sum, p.y.sum)
	s.restCosine = dotProduct(p.x.sumUnshared(), p.y.sumUnshared())

	s.worst = comparison{similarity: 1, cosine: 1}
	for _, sub := range p.substitutions {
		// An antonym counts for nothing, unless something has cancelled it.
		l := p.x.links[sub.i]
		if l.match != unmatched {
			sub.similarity = l.credit()
		}

		s.count++
		s.poor += indicator(!l.covered())
		s.sum += sub.similarity
		s.loss += (1 - sub.similarity) * (1 - sub.similarity)
		if sub.similarity < s.worst.similarity {
			s.worst, s.worstClasses = sub.comparison, [classes]float64{}
			s.worstClasses[p.x.words[sub.i].class] += 0.5
			s.worstClasses[p.y.words[sub.j].class] += 0.5
		}
	}
}

func (s *alignmentSummary) meanSubstitution() float64 {
	if s.count == 0 {
		return 1
	}
	return s.sum / s.count
}

// sumUnshared sums the vectors of the words that the other text does not have itself.
func (s side) sumUnshared() []float32 {
	return s.sumVectors(func(i int) bool { return !s.links[i].literal() })
}

// A nearness describes a text's content words, each of weight w and of similarity b to
// its nearest in the other text.
type nearness struct {
	mean  float64 // Σwb / Σw
	loss  float64 // Σw(1 − b)
	worst float64 // min b
}

func (s side) nearness(other side) nearness {
	var total, found float64
	worst := 1.0
	for i := range s.words {
		w := &s.words[i]
		if w.class.isContent() {
			best := s.bestSimilarity(i, other)
			total += w.weight
			found += w.weight * best
			worst = min(worst, best)
		}
	}

	if total == 0 {
		return nearness{mean: indicator(s.letters == other.letters), worst: 1}
	}
	return nearness{mean: found / total, loss: total - found, worst: worst}
}

// bestSimilarity is 1 if other has word i anywhere, and otherwise the higher of its
// link's credit and its best cosine with a content word of other.
func (s side) bestSimilarity(i int, other side) float64 {
	w, best := &s.words[i], s.links[i].credit()
	for j := 0; j < len(other.words) && best < 1; j++ {
		o := &other.words[j]
		if same(w, o) {
			return 1
		}
		if o.class.isContent() {
			cosine, _ := s.cosine(w, o)
			best = max(best, cosine)
		}
	}
	return best
}
