package feature

// wordNetGroup counts the relations between the words that differ.
var wordNetGroup = newTable("wordnet", summarizeWordNet,
	ofPair("synonyms", "the number of content words that were replaced by a synonym",
		func(s *wordNetSummary) float64 { return s.links[synonymous] }),
	ofPair("related", "the number of content words that were replaced by a related word, as decide by decision",
		func(s *wordNetSummary) float64 { return s.links[related] }),
	ofPair("hypernyms", "the replacements by a broader or narrower word, as dog by animal, each counting up to 1",
		func(s *wordNetSummary) float64 { return s.hypernyms }),
	ofPair("siblings", "the replacements by another thing of one kind, as Monday by Tuesday, each counting up to 1",
		func(s *wordNetSummary) float64 { return s.siblings }),
	ofPair("vector_only", "the number of content words that were replaced by one that is only used in like contexts",
		func(s *wordNetSummary) float64 { return s.links[nearby] }),
	ofPair("respelled", "the number of content words that the other text spells or abbreviates differently",
		func(s *wordNetSummary) float64 { return s.links[sameSpelling] }),
	ofPair("antonyms", "the number of content words that were replaced by their opposite",
		func(s *wordNetSummary) float64 { return s.links[opposite] }),
	ofPair("antonym_strength", "how surely, from 0 to 1, some word has its opposite in the same place",
		func(s *wordNetSummary) float64 { return s.antonymStrength }),
	ofPair("opposed_function_words", "the number of function words that were replaced by their opposite, as before by after",
		func(s *wordNetSummary) float64 { return s.opposedFunctionWords }),
)

type wordNetSummary struct {
	links                [matches]float64 // the number of x's content words with each match
	opposedFunctionWords float64
	hypernyms, siblings  float64 // sums of strengths, over the substitutions that are no synonyms
	antonymStrength      float64 // the highest strength·(1 + slotFit)/(1 + maxSlotFit)
}

func summarizeWordNet(p *Pair, s *wordNetSummary) {
	for i, l := range p.x.links {
		if p.x.words[i].class.isContent() {
			s.links[l.match]++
		} else {
			s.opposedFunctionWords += indicator(l.match == opposite)
		}
	}

	for _, sub := range p.substitutions {
		if sub.match != synonymous {
			s.hypernyms += float64(sub.relation.Hypernym)
			s.siblings += float64(sub.relation.Sibling)
		}
		if p.x.links[sub.i].match == opposite {
			fit := p.slotFit(int(sub.i), int(sub.j))
			s.antonymStrength = max(s.antonymStrength, float64(sub.relation.Antonym)*float64(1+fit)/(1+maxSlotFit))
		}
	}
}
