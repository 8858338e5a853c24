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
			"modals", "determiners", "quantifiers", "question_words", "content", "restrictions"),
		[]string{"tense", "past_against_future", "one_question", "both_questions", "question_against_statement",
			"replaced_pronouns", "replaced_prepositions", "replaced_question_words"},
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
	dst = appendBoth(dst, p.x.restrictions(), p.y.restrictions())
	planned := func(a, b side) bool { return a.future && !a.past && b.past && !b.future }
	return append(dst, flag(p.x.past != p.y.past), flag(planned(p.x, p.y) || planned(p.y, p.x)),
		flag(p.x.asks != p.y.asks), flag(p.x.asks && p.y.asks), flag(p.x.inquires && p.y.states || p.y.inquires && p.x.states),
		p.replacedFunctionWords(pronoun, 3), p.replacedFunctionWords(preposition, 2), p.replacedFunctionWords(question, 1))
}

// restrictions counts the words such as "if" and "except" that only this side has,
// and that bring a new content word with them.
func (s side) restrictions() (count float64) {
	pending := false
	for i, l := range s.links {
		if w := &s.words[i]; w.class.isContent() {
			count, pending = count+flag(pending && !l.covered()), false
		} else if !l.covered() && restricting[w.key] {
			pending = true
		}
	}
	return count
}

// replacedFunctionWords counts the words of a class whose slot, by at least the
// given fit, holds another word of that class in the other text.
func (p *Pair) replacedFunctionWords(c class, fit int) (count float64) {
	for i := range p.x.words {
		if p.x.words[i].class != c || !p.x.free(i) {
			continue
		}
		for j := range p.y.words {
			if p.y.words[j].class == c && p.y.free(j) && p.slotFit(i, j) >= fit {
				count++
				break
			}
		}
	}
	return count
}

func (s side) uncovered() (counts [classes]float64) {
	for i, l := range s.links {
		counts[s.words[i].class] += flag(!l.covered())
	}
	return counts
}
