package neighbor

import "math"

// These were chosen on the development sets that docs/search.md names.
const (
	// The terms' share of relevance rises from shortShare to longShare as texts grow from
	// shortWords to longWords. One vector stands well for a sentence. For a report it stands
	// mostly for the template and the logs, which are common and so count little as terms.
	shortShare, longShare = 0.15, 0.6
	shortWords, longWords = 20, 80
	// orderShare is the part of the terms' cosine that only the same words in the same order
	// earn. It is just enough to put a text before its own words shuffled.
	orderShare = 0.05
	// bestShare is the part of a group's relevance that is its best member's. The rest is
	// that of its members' mean.
	bestShare = 0.25
)

// A Probe is a query made ready for one table. It is good until the table changes.
type Probe struct {
	table *Table
	query *Profile
	// weights has the TF-IDF weight of each of the query's terms, at length 1.
	weights   []float32
	termShare float32
}

// Probe prepares a search by relevance.
func (t *Table) Probe(query *Profile) *Probe {
	// The length that counts is the geometric mean of the query's and the usual text's.
	words := math.Sqrt(float64(query.words) * float64(t.words) / float64(max(t.live, 1)))
	long := max(0, min(1, (words-shortWords)/(longWords-shortWords)))
	return &Probe{t, query, t.appendWeights(nil, query.terms), float32(shortShare + long*(longShare-shortShare))}
}

// VectorProbe prepares a search in which relevance is the cosine of the vectors alone.
func (t *Table) VectorProbe(query *Profile) *Probe { return &Probe{table: t, query: query} }

// appendWeights appends the TF-IDF weights of a text's terms, at length 1.
func (t *Table) appendWeights(weights []float32, terms []term) []float32 {
	start, squares := len(weights), float32(0)
	for _, term := range terms {
		weight := term.weight() * t.rarity(term.key())
		weights, squares = append(weights, weight), squares+weight*weight
	}

	scale := float32(1 / math.Sqrt(float64(squares)))
	for i := start; i < len(weights); i++ {
		weights[i] *= scale
	}
	return weights
}

// Relevance returns that of the text in a slot, from 0 to 1.
func (p *Probe) Relevance(slot int) float64 { return max(0, float64(p.score(slot))) }

// Similarity returns the cosine of the vectors, from 0 to 1.
func (p *Probe) Similarity(slot int) float64 {
	return max(0, min(1, float64(p.query.cosine(p.table.vector(slot)))))
}

// score is relevance before it is raised to 0, so that it orders even the least relevant.
func (p *Probe) score(slot int) float32 {
	cosine, other := p.query.cosine(p.table.vector(slot)), &p.table.wordings[slot]
	if p.termShare == 0 {
		return min(1, cosine)
	}

	var buffer [maxTerms]float32
	terms := (1 - orderShare) * p.overlap(other.terms, p.table.appendWeights(buffer[:0], other.terms))
	if other.sequence == p.query.sequence && other.words > 0 {
		terms += orderShare
	}
	return p.blend(cosine, terms)
}

func (p *Probe) blend(vectors, terms float32) float32 {
	return min(1, (1-p.termShare)*vectors+p.termShare*terms)
}

// overlap is the dot product of the query's weights with those of other terms.
func (p *Probe) overlap(terms []term, weights []float32) float32 {
	var sum float32
	for i, j := 0, 0; i < len(p.query.terms) && j < len(terms); {
		a, b := p.query.terms[i].key(), terms[j].key()
		if a == b {
			sum += p.weights[i] * weights[j]
		}
		if a <= b {
			i++
		}
		if b <= a {
			j++
		}
	}
	return sum
}

// GroupRelevance returns the relevance of the texts in some slots, taken as examples of one
// thing. It is mostly that of their mean, in which what they share adds up and what is
// peculiar to one does not. For one text it is that text's own.
func (p *Probe) GroupRelevance(slots []int) float64 {
	best := 0.0
	for _, slot := range slots {
		best = max(best, p.Relevance(slot))
	}
	if len(slots) == 1 {
		return best
	}

	// The cosine with a sum is the sum of the dot products over the sum's length.
	var vectorDot, vectorSquares, termDot, termSquares float32
	termSums := map[key]float32{}
	for _, slot := range slots {
		member := p.table.Profile(slot)
		vectorDot += p.query.cosine(member.vector)
		for _, other := range slots {
			vectorSquares += member.cosine(p.table.vector(other))
		}

		weights := p.table.appendWeights(nil, member.terms)
		termDot += p.overlap(member.terms, weights)
		for i, term := range member.terms {
			before := termSums[term.key()]
			termSums[term.key()] = before + weights[i]
			termSquares += weights[i] * (2*before + weights[i])
		}
	}

	mean := p.blend(overRoot(vectorDot, vectorSquares), overRoot(termDot, termSquares))
	return bestShare*best + (1-bestShare)*max(0, float64(mean))
}

func overRoot(dot, squares float32) float32 {
	if squares <= 0 {
		return 0
	}
	return dot / float32(math.Sqrt(float64(squares)))
}
