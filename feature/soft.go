package feature

import "slices"

var alignmentGroup = &builtin{
	"alignment",
	slices.Concat(
		both("nearest", "nearest_loss", "worst_nearest"),
		[]string{
			"cosine", "rest_cosine", "substitutions", "poor_substitutions", "worst_substitution", "mean_substitution",
			"worst_cosine", "worst_sibling", "worst_is_noun", "worst_is_verb", "worst_is_modifier", "substitution_loss",
		},
	),
	appendAlignment,
}

// appendAlignment describes the soft alignment: how near each word's vector is
// to any of the other text's, and how good the substitutions are.
func appendAlignment(dst []float64, p *Pair) []float64 {
	x, y := p.x.nearest(p.y), p.y.nearest(p.x)
	for k := range x {
		dst = appendBoth(dst, x[k], y[k])
	}
	restX := p.x.sumVectors(func(i int) bool { return !p.x.links[i].literal() })
	restY := p.y.sumVectors(func(i int) bool { return !p.y.links[i].literal() })
	dst = append(dst, dotProduct(p.x.sum, p.y.sum), dotProduct(restX, restY))

	worst := likeness{similarity: 1, cosine: 1}
	var count, poor, sum, loss float64
	worstA, worstB := classes, classes
	for _, s := range p.substitutions {
		if l := p.x.links[s.i]; l.match != unmatched {
			s.similarity = l.credit()
		}
		count++
		poor += flag(!p.x.links[s.i].covered())
		sum += s.similarity
		loss += (1 - s.similarity) * (1 - s.similarity)
		if s.similarity < worst.similarity {
			worst, worstA, worstB = s.likeness, p.x.words[s.i].class, p.y.words[s.j].class
		}
	}
	mean := 1.0
	if count > 0 {
		mean = sum / count
	}
	is := func(a, b class) float64 {
		return (flag(worstA == a || worstA == b) + flag(worstB == a || worstB == b)) / 2
	}
	return append(dst, count, poor, worst.similarity, mean, worst.cosine, float64(worst.relation.Sibling),
		is(noun, name), is(verb, verb), is(adjective, adverb), loss)
}

// nearest matches each content word to the most similar one of other, and returns
// the weighted mean similarity, the weight that is lost, and the least similarity.
func (s side) nearest(other side) [3]float64 {
	var total, found float64
	worst := 1.0
	for i, l := range s.links {
		w := &s.words[i]
		if !w.class.isContent() {
			continue
		}
		best := l.credit()
		for j := 0; j < len(other.words) && best < 1; j++ {
			if o := &other.words[j]; same(w, o) {
				best = 1
			} else if o.class.isContent() {
				cosine, _ := s.cosine(w, o)
				best = max(best, cosine)
			}
		}
		total, found, worst = total+w.weight, found+w.weight*best, min(worst, best)
	}
	if total == 0 {
		return [...]float64{flag(s.letters == other.letters), 0, 1}
	}
	return [...]float64{found / total, total - found, worst}
}

var wordNetGroup = &builtin{
	"wordnet",
	[]string{"synonyms", "related", "hypernyms", "siblings", "vector_only", "respelled", "antonyms", "antonym_strength", "opposed_function_words"},
	appendWordNet,
}

// appendWordNet counts the relations between the words that differ.
func appendWordNet(dst []float64, p *Pair) []float64 {
	var counts [negatedOpposite + 1]float64
	var hypernyms, siblings, strength, functional float64
	for i, l := range p.x.links {
		if p.x.words[i].class.isContent() {
			counts[l.match]++
		} else {
			functional += flag(l.match == opposite)
		}
	}
	for _, s := range p.substitutions {
		if s.match != synonymous {
			hypernyms += float64(s.relation.Hypernym)
			siblings += float64(s.relation.Sibling)
		}
		if p.x.links[s.i].match == opposite {
			strength = max(strength, float64(s.relation.Antonym)*float64(1+p.slotFit(int(s.i), int(s.j)))/4)
		}
	}
	return append(dst, counts[synonymous], counts[related], hypernyms, siblings, counts[nearby], counts[sameSpelling],
		counts[opposite], strength, functional)
}
