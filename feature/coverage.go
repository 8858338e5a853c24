package feature

import "slices"

var coverageGroup = &builtin{
	"coverage",
	both("literal", "literal_content", "missing_weight", "missing_words", "soft", "soft_content", "soft_missing_weight", "heaviest_missing"),
	appendCoverage,
}

// appendCoverage tells how much of each text the other has, rare words counting
// for more: word for word, and with credit for substitutes.
func appendCoverage(dst []float64, p *Pair) []float64 {
	x, y := p.x.coverage(), p.y.coverage()
	for k := range x {
		dst = appendBoth(dst, x[k], y[k])
	}
	return dst
}

func (s side) coverage() [8]float64 {
	var total, literal, soft, content, literalContent, softContent, missing, heaviest float64
	for i, l := range s.links {
		w := &s.words[i]
		total += w.weight
		literal += w.weight * flag(l.literal())
		soft += w.weight * l.credit()
		if w.class.isContent() {
			content += w.weight
			literalContent += w.weight * flag(l.literal())
			softContent += w.weight * l.credit()
			missing += flag(!l.literal())
			heaviest = max(heaviest, w.weight*(1-l.credit()))
		}
	}
	if content == 0 {
		content, literalContent, softContent = total, literal, soft
	}
	return [...]float64{
		ratio(literal, total), ratio(literalContent, content), total - literal, missing,
		ratio(soft, total), ratio(softContent, content), content - softContent, heaviest,
	}
}

var unalignedGroup = &builtin{
	"unaligned",
	slices.Concat(
		both("nouns", "verbs", "adjectives", "adverbs", "pronouns", "prepositions", "conjunctions", "auxiliaries",
			"modals", "determiners", "quantifiers", "question_words", "content"),
		[]string{"tense", "past_against_future", "one_question", "both_questions"},
	),
	appendUnaligned,
}

// appendUnaligned counts, by class, the words that have no fair substitute.
func appendUnaligned(dst []float64, p *Pair) []float64 {
	x, y := p.x.uncovered(), p.y.uncovered()
	for _, c := range [...]class{noun, verb, adjective, adverb, pronoun, preposition, conjunction, auxiliary, modal, determiner, quantifier, question} {
		dst = appendBoth(dst, x[c], y[c])
	}
	var contentX, contentY float64
	for c := range number + 1 {
		contentX, contentY = contentX+x[c], contentY+y[c]
	}
	dst = appendBoth(dst, contentX, contentY)
	planned := func(a, b side) bool { return a.future && !a.past && b.past && !b.future }
	return append(dst, flag(p.x.past != p.y.past), flag(planned(p.x, p.y) || planned(p.y, p.x)),
		flag(p.x.asks != p.y.asks), flag(p.x.asks && p.y.asks))
}

func (s side) uncovered() (counts [classes]float64) {
	for i, l := range s.links {
		counts[s.words[i].class] += flag(!l.covered())
	}
	return counts
}
