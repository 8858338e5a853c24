package feature

import "math"

var lengthGroup = newTable("length", summarizeLength,
	ofEach("log_words", "the logarithm of one more than the number of words",
		func(s *lengthSummary, k int) float64 { return math.Log1p(s.words[k]) }),
	ofPair("difference", "how many more words the longer text has",
		func(s *lengthSummary) float64 { return math.Abs(s.words[0] - s.words[1]) }),
	ofPair("ratio", "the shorter text's number of words over the longer one's, with one added to each",
		func(s *lengthSummary) float64 {
			return (min(s.words[0], s.words[1]) + 1) / (max(s.words[0], s.words[1]) + 1)
		}),
	ofPair("punctuation_difference", "how many more breaks, such as commas, brackets and dashes, one text has",
		func(s *lengthSummary) float64 { return math.Abs(s.breaks[0] - s.breaks[1]) }),
)

type lengthSummary struct{ words, breaks [2]float64 }

func summarizeLength(p *Pair, s *lengthSummary) {
	s.words = [2]float64{float64(len(p.x.words)), float64(len(p.y.words))}
	s.breaks = [2]float64{float64(p.x.breaks), float64(p.y.breaks)}
}
