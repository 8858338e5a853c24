package main

import (
	"math"
	"slices"

	"github.com/paraphrase/paraphrase/text"
)

// The usual constants of BM25 (Robertson and Zaragoza, 2009).
const (
	saturation    = 1.2  // k₁
	lengthPenalty = 0.75 // b
)

// A collection is the statistics of some answers' lemmas.
type collection struct {
	size, meanLength float64
	answersWith      map[string]float64
}

func newCollection(answers []text.Sentence) collection {
	c := collection{size: float64(len(answers)), answersWith: map[string]float64{}}
	for _, answer := range answers {
		c.meanLength += float64(len(lemmas(answer))) / c.size
		for _, lemma := range slices.Compact(lemmas(answer)) {
			c.answersWith[lemma]++
		}
	}
	return c
}

// idf is ln(1 + (N − n + ½)/(n + ½)), where n of the N answers have the lemma.
func (c collection) idf(lemma string) float64 {
	n := c.answersWith[lemma]
	return math.Log(1 + (c.size-n+0.5)/(n+0.5))
}

// bm25 is the sum, over the question's lemmas that the answer has f times, of
//
//	idf · f (k₁ + 1) / (f + k₁ (1 − b + b·length/mean length))
func (c collection) bm25(question, answer text.Sentence) (score float64) {
	words, counts := lemmas(answer), map[string]float64{}
	for _, lemma := range words {
		counts[lemma]++
	}
	damping := saturation * (1 - lengthPenalty + lengthPenalty*float64(len(words))/c.meanLength)
	for _, lemma := range slices.Compact(lemmas(question)) {
		f := counts[lemma]
		score += c.idf(lemma) * f * (saturation + 1) / (f + damping)
	}
	return score
}

// lemmas returns those of a sentence's words, sorted.
func lemmas(s text.Sentence) (words []string) {
	for _, token := range s.Tokens {
		if !token.IsPunctuation() {
			words = append(words, token.Lemma)
		}
	}
	slices.Sort(words)
	return words
}
