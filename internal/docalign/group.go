package docalign

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/document"
)

// A group is one sentence, the whole, set against the parts into which it may have been
// split, or from which it may have been merged.
type group struct {
	side  int // of the parts
	size  int
	whole *point
	parts [mostParts]*point
	// weights are the roots of the parts' lengths.
	weights [mostParts]float64
	toWhole [mostParts]float64
	among   [mostParts][mostParts]float64
}

func (a *aligner) groupOf(l Link) *group {
	g := &group{side: Old}
	if l[New].Len() > 1 {
		g.side = New
	}
	g.size, g.whole = l[g.side].Len(), a.points[1-g.side][l[1-g.side].From]
	for k := range g.size {
		i := l[g.side].From + k
		g.parts[k], g.weights[k] = a.points[g.side][i], math.Sqrt(float64(len(a.key(g.side, i))))
		g.toWhole[k], g.among[k][k] = a.similarity(g.whole, g.parts[k]), 1
		for other := range k {
			g.among[k][other] = max(0, a.similarity(g.parts[k], g.parts[other]))
			g.among[other][k] = g.among[k][other]
		}
	}
	return g
}

// similarity is the cosine of the whole and the weighted sum of the parts but one, which
// may be -1. It comes from the similarities of single sentences, so nothing more is encoded.
func (g *group) similarity(without int) float64 {
	var dot, square float64
	for k := range g.size {
		if k == without {
			continue
		}
		dot += g.weights[k] * g.toWhole[k]
		for other := range g.size {
			if other != without {
				square += g.weights[k] * g.weights[other] * g.among[k][other]
			}
		}
	}
	return min(1, dot/math.Sqrt(square))
}

// echo is the share of a part's own words, which no other part has, that the whole has too.
func (g *group) echo(part int) float64 {
	var own, echoed float64
	for k, index := range g.parts[part].words.Indexes {
		word, weight, shared := int(index), g.parts[part].words.Values[k], false
		for other := range g.size {
			shared = shared || other != part && g.parts[other].words.At(word) != 0
		}
		if shared {
			continue
		}
		own += weight
		if g.whole.words.At(word) != 0 {
			echoed += weight
		}
	}
	if own == 0 {
		return 0
	}
	return echoed / own
}

// weakest returns the part that has the least trace in the whole, and that trace: what the
// part adds to the similarity, and echoWeight times its echo.
func (g *group) weakest() (part int, trace float64) {
	all := g.similarity(-1)
	trace = math.Inf(1)
	for k := range g.size {
		t := all - g.similarity(k) + echoWeight*g.echo(k)
		if t < trace {
			part, trace = k, t
		}
	}
	return part, trace
}

// mergeSimilarity returns the similarity of a split or merge, or 0 if a part has too little
// trace in the whole. That is what keeps a deleted sentence from hiding in a merge.
func (a *aligner) mergeSimilarity(l Link) float64 {
	for side, run := range l {
		for _, s := range a.versions[side][run.From:run.To] {
			if s.Kind != document.Prose {
				return 0
			}
		}
		if a.length(side, run) > document.MostBytes {
			return 0
		}
	}

	g := a.groupOf(l)
	_, trace := g.weakest()
	if trace < leastTrace {
		return 0
	}
	return g.similarity(-1)
}
