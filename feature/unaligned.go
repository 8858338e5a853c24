package feature

// unalignedGroup counts, by class, the words that have no fair substitute, and compares
// tense and mood.
var unalignedGroup = newTable("unaligned", summarizeUnaligned,
	ofEach("nouns", "the number of unmatched nouns", uncovered(noun)),
	ofEach("verbs", "the number of unmatched verbs", uncovered(verb)),
	ofEach("adjectives", "the number of unmatched adjectives", uncovered(adjective)),
	ofEach("adverbs", "the number of unmatched adverbs", uncovered(adverb)),
	ofEach("pronouns", "the number of unmatched pronouns", uncovered(pronoun)),
	ofEach("prepositions", "the number of unmatched prepositions and words such as because and if", uncovered(preposition)),
	ofEach("conjunctions", "the number of unmatched conjunctions, such as and, or and but", uncovered(conjunction)),
	ofEach("auxiliaries", "the number of unmatched auxiliary verbs, such as be and have", uncovered(auxiliary)),
	ofEach("modals", "the number of unmatched modal verbs, such as can and must", uncovered(modal)),
	ofEach("determiners", "the number of unmatched determiners, such as the and this", uncovered(determiner)),
	ofEach("quantifiers", "the number of unmatched quantifiers, such as all, few and often", uncovered(quantifier)),
	ofEach("question_words", "the number of unmatched question words, such as who and how many", uncovered(question)),
	ofEach("content", "the number of unmatched content words", uncovered(noun, name, verb, adjective, adverb, number)),
	ofEach("restrictions", "the number of conditions, exceptions, reasons and contrasts that the other text lacks",
		func(s *unalignedSummary, k int) float64 { return s.restrictions[k] }),
	ofPair("tense", "1 if only one text has a verb in the past tense",
		func(s *unalignedSummary) float64 { return indicator(s.x.past != s.y.past) }),
	ofPair("past_against_future", "1 if one text is in the past and the other in the future",
		func(s *unalignedSummary) float64 {
			return indicator(s.x.foretells(s.y.Text) || s.y.foretells(s.x.Text))
		}),
	ofPair("one_question", "1 if only one text has a question mark",
		func(s *unalignedSummary) float64 { return indicator(s.x.asks != s.y.asks) }),
	ofPair("both_questions", "1 if both texts have a question mark",
		func(s *unalignedSummary) float64 { return indicator(s.x.asks && s.y.asks) }),
	ofPair("question_against_statement", "1 if one text asks for information and the other is a statement",
		func(s *unalignedSummary) float64 {
			return indicator(s.x.inquires && s.y.states || s.y.inquires && s.x.states)
		}),
	ofPair("replaced_pronouns", "the number of pronouns whose place another pronoun has taken",
		func(s *unalignedSummary) float64 { return s.replacedFunctionWords(pronoun, minPronounFit) }),
	ofPair("replaced_prepositions", "the number of prepositions whose place another preposition has taken",
		func(s *unalignedSummary) float64 { return s.replacedFunctionWords(preposition, minPrepositionFit) }),
	ofPair("replaced_question_words", "the number of question words whose place another question word has taken",
		func(s *unalignedSummary) float64 { return s.replacedFunctionWords(question, minQuestionFit) }),
)

// The least slotFit at which one function word replaces another, set by judgement on
// development pairs.
const (
	minPronounFit     = 3
	minPrepositionFit = 2
	minQuestionFit    = 1
)

type unalignedSummary struct {
	*Pair
	uncovered    [2][classes]float64
	restrictions [2]float64
}

func summarizeUnaligned(p *Pair, s *unalignedSummary) {
	s.Pair = p
	for k, side := range [...]side{p.x, p.y} {
		for i, l := range side.links {
			s.uncovered[k][side.words[i].class] += indicator(!l.covered())
		}
		s.restrictions[k] = side.restrictions()
	}
}

// uncovered returns the function that counts a text's uncovered words of some classes.
func uncovered(of ...class) func(*unalignedSummary, int) float64 {
	return func(s *unalignedSummary, k int) (count float64) {
		for _, c := range of {
			count += s.uncovered[k][c]
		}
		return count
	}
}

// foretells reports whether t is only in the future, and other only in the past.
func (t *Text) foretells(other *Text) bool { return t.future && !t.past && other.past && !other.future }

// restrictions counts the words such as "if" and "except" that only this side has,
// and that bring a new content word with them.
func (s side) restrictions() (count float64) {
	opened := false
	for i, l := range s.links {
		w := &s.words[i]
		switch {
		case w.class.isContent():
			count += indicator(opened && !l.covered())
			opened = false
		case !l.covered() && s.lexicon.isRestricting[w.key]:
			opened = true
		}
	}
	return count
}

// replacedFunctionWords counts the words of a class whose slot, by at least the
// given fit, holds another word of that class in the other text.
func (p *Pair) replacedFunctionWords(c class, minFit int) (count float64) {
	for i := range p.x.words {
		if p.x.words[i].class != c || !p.x.free(i) {
			continue
		}
		for j := range p.y.words {
			if p.y.words[j].class == c && p.y.free(j) && p.slotFit(i, j) >= minFit {
				count++
				break
			}
		}
	}
	return count
}
