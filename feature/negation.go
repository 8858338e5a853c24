package feature

import "math"

// negationGroup compares "not", "never", "without" and their like.
var negationGroup = newTable("negation", summarizeNegation,
	ofPair("one_side", "1 if only one text has a negation that no opposite word cancels",
		func(s *negationSummary) float64 {
			return indicator((s.x.all > s.x.cancelled) != (s.y.all > s.y.cancelled))
		}),
	ofPair("unmatched", "the number of negations with no counterpart in the other text",
		func(s *negationSummary) float64 { return s.x.unmatched + s.y.unmatched }),
	ofPair("of_shared_words", "the number of negations that deny what the other text says",
		func(s *negationSummary) float64 { return s.x.ofShared + s.y.ofShared }),
	ofPair("of_substitute", "the number of words that were replaced by an unlike word, with only one of the two negated",
		func(s *negationSummary) float64 { return s.ofSubstitute }),
	ofPair("moved", "the number of shared words that are negated in only one text, where the texts' negations match",
		func(s *negationSummary) float64 { return s.moved }),
	ofPair("cancelled", "the number of negations that an opposite word cancels, as in not safe and dangerous",
		func(s *negationSummary) float64 { return s.x.cancelled + s.y.cancelled }),
	ofPair("polarity", "1 if the denials and opposite words are odd in number, and so reverse the meaning",
		func(s *negationSummary) float64 { return math.Mod(s.x.ofShared+s.y.ofShared+s.antonyms, 2) }),
	ofPair("both_sides", "1 if both texts have a negation",
		func(s *negationSummary) float64 { return indicator(s.x.all > 0 && s.y.all > 0) }),
)

type negationSummary struct {
	x, y                          negators
	antonyms, ofSubstitute, moved float64
}

// negators counts the negators of one side.
type negators struct{ all, unmatched, ofShared, cancelled float64 }

func summarizeNegation(p *Pair, s *negationSummary) {
	s.x, s.y = p.x.negators(), p.y.negators()

	allMatch := s.x.unmatched+s.y.unmatched+s.x.cancelled+s.y.cancelled == 0
	for i, l := range p.x.links {
		s.antonyms += indicator(l.match == opposite)
		s.moved += indicator(allMatch && l.literal() && p.x.words[i].negated != p.y.words[l.to].negated)
	}

	for _, sub := range p.substitutions {
		s.ofSubstitute += indicator(!p.x.links[sub.i].covered() && p.x.words[sub.i].negated != p.y.words[sub.j].negated)
	}
}

func (s side) negators() (n negators) {
	for i, l := range s.links {
		if s.words[i].class == negator {
			n.all++
			n.cancelled += indicator(l.match == negatedOpposite)
			n.unmatched += indicator(s.free(i))
			n.ofShared += indicator(s.free(i) && s.negatesShared(i))
		}
	}
	return n
}

// negationScope is the number of content words on which a negator bears. It was set by
// judgement on development pairs.
const negationScope = 2

// negatesShared reports whether the negator at i bears on something that the other
// text also says: a content word in its scope, or what came before if none follows.
func (s side) negatesShared(i int) bool {
	seen := 0
	for k := i + 1; k < len(s.words) && seen < negationScope && (seen == 0 || !s.words[k].afterBreak); k++ {
		if s.words[k].class.isContent() {
			if s.links[k].covered() {
				return true
			}
			seen++
		}
	}
	return seen == 0
}
