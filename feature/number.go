package feature

import (
	"math"
	"slices"
)

// numberGroup compares numbers by value.
var numberGroup = newTable("number", func(p *Pair, s *classSummary) { s.summarize(p, number) },
	ofEach("missing", "how many numbers the other text lacks",
		func(s *classSummary, k int) float64 { return float64(len(s.missing[k])) }),
	ofPair("shared", "how many numbers both texts have",
		(*classSummary).shared),
	ofPair("conflict", "1 if each text has a number that the other lacks",
		func(s *classSummary) float64 { return indicator(s.conflict()) }),
	ofPair("far_conflict", "1 if each text has a number that the other lacks, and rounding explains none of them",
		func(s *classSummary) float64 { return indicator(s.conflict() && !s.anyRounded()) }),
	ofPair("replaced", "how many numbers have another number in their place",
		(*classSummary).replaced),
	ofPair("far_replaced", "how many numbers have in their place another that rounding does not explain",
		(*classSummary).farReplaced),
)

// These were set by judgement on development pairs.
const (
	roundingTolerance   = 0.05 // as a share of the larger number
	firstYear, lastYear = 1000, 2100
)

// nearInValue reports whether one number could be the other, rounded:
// |a − b| < roundingTolerance·max(|a|, |b|). A year could not.
func nearInValue(a, b *word) bool {
	isYear := func(w *word) bool { return firstYear <= w.value && w.value <= lastYear }
	if isYear(a) && isYear(b) {
		return false
	}
	return math.Abs(a.value-b.value) < roundingTolerance*max(math.Abs(a.value), math.Abs(b.value))
}

// anyRounded reports whether a missing number of one text is near to one of the other's.
func (s *classSummary) anyRounded() bool {
	return slices.ContainsFunc(s.missing[0], func(i int) bool {
		return slices.ContainsFunc(s.missing[1], func(j int) bool { return nearInValue(&s.x.words[i], &s.y.words[j]) })
	})
}

func (s *classSummary) farReplaced() (count float64) {
	for _, sub := range s.substitutions {
		a, b := &s.x.words[sub.i], &s.y.words[sub.j]
		count += indicator(a.class == number && b.class == number && !nearInValue(a, b))
	}
	return count
}
