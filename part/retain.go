package part

import (
	"slices"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
)

// This file has the rules by which an [Adapted] keeps what its base knew. They were chosen on
// training pairs of seven domains, beside everyday pairs and close edits of each domain's
// texts. Saved classifiers depend on classify and nearness, so those never change.

// A pairKind selects a correction.
type pairKind int

const (
	reworded pairKind = iota
	closeEdit
	pairKinds // their number
)

// closeWords is the most words that either text of a close edit has alone.
const closeWords = 3

// classify returns the kind of a pair, and whether a fact conflicts. Between free rewordings
// a conflict that is not firm is too often a false alarm.
func classify(p *Pair) (kind pairKind, conflict bool) {
	shared, own := overlap(p.a.Sentence(), p.b.Sentence())
	alike := own <= shared
	if alike && own <= closeWords {
		kind = closeEdit
	}
	return kind, slices.ContainsFunc(p.Aligned().Disagreements(), func(d feature.Disagreement) bool {
		return d.Firm || alike && d.Kind != feature.ConflictWord && d.Kind != feature.ConflictAddition
	})
}

// overlap counts the lemmas that both texts have, and those that only the longer has.
func overlap(a, b text.Sentence) (shared, own int) {
	counts := make(map[string][2]int, len(a.Tokens)+len(b.Tokens))
	var lengths [2]int
	for side, s := range []text.Sentence{a, b} {
		for _, token := range s.Tokens {
			if !token.IsPunctuation() {
				count := counts[token.Lemma]
				count[side]++
				counts[token.Lemma] = count
				lengths[side]++
			}
		}
	}
	for _, count := range counts {
		shared += min(count[0], count[1])
	}
	return shared, max(lengths[0], lengths[1]) - shared
}

// A domain is where the training texts lie. A pair's place is the mean cosine of its texts
// with the center. The pair is within the domain from near upwards, and outside it up to far.
type domain struct {
	center    []float32
	far, near float64
}

const (
	// outlierShare of the training pairs have a place below near.
	outlierShare = 0.05
	// fadeWidth is the distance from far to near, as a share of that from near to the median.
	fadeWidth = 0.75
)

// fitDomain also returns each pair's place about the center of the other pairs, which is
// what a new pair's would be.
func fitDomain(pairs [][2][]float32) (d domain, places []float64) {
	sum := make([]float32, len(pairs[0][0]))
	for _, vectors := range pairs {
		for j := range sum {
			sum[j] += vectors[0][j] + vectors[1][j]
		}
	}

	places = make([]float64, len(pairs))
	others := make([]float32, len(sum))
	for i, vectors := range pairs {
		for j := range sum {
			others[j] = sum[j] - vectors[0][j] - vectors[1][j]
		}
		places[i] = domain{center: text.Encoding{Vector: others}.Unit()}.place(vectors)
	}

	sorted := slices.Sorted(slices.Values(places))
	near, median := sorted[int(outlierShare*float64(len(sorted)))], sorted[len(sorted)/2]
	return domain{text.Encoding{Vector: sum}.Unit(), near - fadeWidth*(median-near), near}, places
}

func (d domain) place(vectors [2][]float32) float64 {
	return (dot(d.center, vectors[0]) + dot(d.center, vectors[1])) / 2
}

// nearness is 1 within the domain, 0 outside it, and linear between.
func (d domain) nearness(place float64) float64 {
	if place >= d.near {
		return 1
	}
	if place <= d.far {
		return 0
	}
	return (place - d.far) / (d.near - d.far)
}
