package feature

import (
	"math"
	"slices"
)

// A piece is far from the other text below the first cosine, and loosely matched below the
// second. They were set by judgement, for MiniLM and the static encoder distilled from it.
const farCosine, looseCosine = 0.5, 0.7

type pieceSummary struct {
	cosine, ownCosine   float64
	shared, substitutes tally
	sides               [2]pieceSide
}

type pieceSide struct {
	all, own                                  tally // of pieces
	content, nouns, verbs, modifiers, negated tally // of words' support
	far, loose, ownToOther                    float64
}

// A tally sums up some cosines. With none, every mean and least value is 1.
type tally struct {
	count, sum, weight, weightedSum float64
	loss                            float64 // Σ weight·(1 − cosine)²
	worst                           [2]float64
}

var emptyTally = tally{worst: [2]float64{1, 1}}

func (t *tally) add(cosine, weight float64) {
	t.count++
	t.sum += cosine
	t.weight += weight
	t.weightedSum += weight * cosine
	t.loss += weight * (1 - cosine) * (1 - cosine)
	t.worst = [2]float64{min(t.worst[0], cosine), min(t.worst[1], max(t.worst[0], cosine))}
}

func (t *tally) mean() float64         { return 1 - ratio(t.count-t.sum, t.count) }
func (t *tally) weightedMean() float64 { return 1 - ratio(t.weight-t.weightedSum, t.weight) }

// An encodedSide is a side's pieces, less those of punctuation.
type encodedSide struct {
	side
	pieces []*piece
	best   []float64 // for each piece, its greatest cosine with one of the other side
	starts []int     // word i has the pieces from starts[i] up to starts[i+1]
}

func newEncodedSide(s side, e *Encoded) encodedSide {
	es := encodedSide{side: s, pieces: make([]*piece, 0, len(e.pieces)), starts: make([]int, len(s.words)+1)}
	next := 0
	for i := range s.words {
		for ; next < len(e.pieces) && e.pieces[next].token <= s.words[i].last; next++ {
			if e.pieces[next].token >= s.words[i].first {
				es.pieces = append(es.pieces, &e.pieces[next])
			}
		}
		es.starts[i+1] = len(es.pieces)
	}
	es.best = make([]float64, len(es.pieces))
	return es
}

func (s *encodedSide) piecesOf(word int32) []*piece { return s.pieces[s.starts[word]:s.starts[word+1]] }

// summarizePieces takes one dot product for each pair of pieces.
func summarizePieces(p *Pair, ex, ey *Encoded) *pieceSummary {
	s := &pieceSummary{cosine: ex.Cosine(ey), shared: emptyTally, substitutes: emptyTally}
	x, y := newEncodedSide(p.x, ex), newEncodedSide(p.y, ey)
	for i, a := range x.pieces {
		for j, b := range y.pieces {
			cosine := a.cosine(b)
			x.best[i], y.best[j] = max(x.best[i], cosine), max(y.best[j], cosine)
		}
	}

	ownX, ownY := s.sides[0].summarize(&x, &y), s.sides[1].summarize(&y, &x)
	s.ownCosine = cosineOr1(ownX, ownY)
	s.sides[0].ownToOther, s.sides[1].ownToOther = cosineOr1(ownX, ey.Vector), cosineOr1(ownY, ex.Vector)

	for i, l := range p.x.links {
		if l.match == sameWord && p.x.words[i].form == p.y.words[l.to].form {
			s.shared.addWords(x.piecesOf(int32(i)), y.piecesOf(l.to), p.x.words[i].weight)
		}
	}
	for _, sub := range p.substitutions {
		s.substitutes.addWords(x.piecesOf(sub.i), y.piecesOf(sub.j), 1)
	}
	return s
}

// addWords adds the cosine of the sums of two words' pieces, if both have some.
func (t *tally) addWords(a, b []*piece, weight float64) {
	dot := func(a, b []*piece) (sum float64) {
		for _, p := range a {
			for _, q := range b {
				sum += float64(p.norm*q.norm) * p.cosine(q)
			}
		}
		return sum
	}
	if len(a) == 1 && len(b) == 1 {
		t.add(a[0].cosine(b[0]), weight)
	} else if squares := dot(a, a) * dot(b, b); squares > 0 {
		t.add(dot(a, b)/math.Sqrt(squares), weight)
	}
}

// summarize returns the sum of the vectors of the pieces that other lacks, or nil. The
// pieces of a literal that the other text spells differently count as shared.
func (s *pieceSide) summarize(own, other *encodedSide) (ownSum []float32) {
	*s = pieceSide{all: emptyTally, own: emptyTally, content: emptyTally, nouns: emptyTally, verbs: emptyTally, modifiers: emptyTally, negated: emptyTally}
	for i := range own.words {
		w, l := &own.words[i], own.links[i]
		pieces, word := own.piecesOf(int32(i)), emptyTally
		weight := ratio(w.weight, float64(len(pieces)))
		for k, p := range pieces {
			best, agrees := own.best[own.starts[i]+k], w.literal != 0 && l.literal()
			if agrees {
				best = 1
			}
			s.all.add(best, weight)
			word.add(best, float64(p.norm))
			s.far += weight * indicator(best < farCosine)
			s.loose += weight * indicator(best < looseCosine)

			if !agrees && !slices.ContainsFunc(other.pieces, func(q *piece) bool { return q.id == p.id }) {
				s.own.add(best, weight)
				ownSum = p.addTo(ownSum)
			}
		}
		if w.class.isContent() && len(pieces) > 0 {
			s.addSupport(w, max(word.weightedMean(), l.credit()))
		}
	}
	return ownSum
}

func (s *pieceSide) addSupport(w *word, support float64) {
	s.content.add(support, w.weight)
	switch {
	case w.class == verb:
		s.verbs.add(support, w.weight)
	case w.class.isModifier():
		s.modifiers.add(support, w.weight)
	case w.class != number:
		s.nouns.add(support, w.weight)
	}
	if w.negated {
		s.negated.add(support, w.weight)
	}
}

// cosineOr1 is 1 if either vector is missing.
func cosineOr1(a, b []float32) float64 {
	squares := dotProduct(a, a) * dotProduct(b, b)
	if squares == 0 {
		return 1
	}
	return dotProduct(a, b) / math.Sqrt(squares)
}
