package feature

import (
	"math"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// A match is the way in which two words are linked.
type match uint8

const (
	unmatched match = iota
	sameWord
	sameSpelling // but for an ending, a typing error, a space or an abbreviation
	synonymous
	related // in WordNet, by less than synonymy
	nearby  // in the vectors' space only
	opposite
	negatedOpposite
	matches // their count
)

// A comparison is all that is known of how one word could stand for another.
type comparison struct {
	match      match
	similarity float64 // from 0 to 1; of antonyms, how surely they are opposed
	cosine     float64 // 0 if a word has no vector
	relation   wordnet.Relation
}

// These choose among the kinds of match. They were set by judgement on development
// pairs, with the embedded vectors.
const (
	assumedCosine = 0.45 // where a word has no vector
	// Words that are used more differently than this are related only through rare senses.
	minRelatedCosine = 0.05
	minAffixCosine   = 0.25 // of "safe" and "unsafe", but not "come" and "income"
	minStemCosine    = 0.3  // of two words with one stem
	minSibling       = 0.25 // the strength above which siblings contrast

	spellingSimilarity = 0.9
	affixAntonymy      = 0.8 // the similarity and strength of an antonym made by an affix
	contrastScale      = 0.5 // turns the cosine of two siblings, or two names, into a similarity
	// maxVectorSimilarity caps what vectors alone give a noun or a verb, since the very
	// nearest are contrasts, such as "read" and "write".
	maxVectorSimilarity = 0.48
)

// vectorScale turns a cosine into a similarity. Near nouns are mostly different things
// of one kind, and near modifiers mostly mean the same. It was set by judgement on
// development pairs.
var vectorScale = [number]float64{noun: 0.58, name: 0.55, verb: 0.66, adjective: 0.74, adverb: 0.74}

// cosine returns that of two words' vectors, and whether both have one.
func (t *Text) cosine(a, b *word) (float64, bool) {
	if a.vector == none || b.vector == none {
		return 0, false
	}
	return t.vectors.Cosine(int(a.vector), int(b.vector)), true
}

// compare compares two words.
func (t *Text) compare(a, b *word) comparison {
	c := t.compareForms(a, b)
	if a.action != 0 && b.action != 0 {
		c = byActions(a, b, c)
	}
	if len(a.poles) > 0 && len(b.poles) > 0 {
		return byPoles(a, b, c)
	}
	return c
}

// compareForms tries a participle as an adjective too.
func (t *Text) compareForms(a, b *word) comparison {
	c := t.compareLemmas(a, b)
	if a.participle == "" && b.participle == "" || !a.canModify() || !b.canModify() || c.match == opposite {
		return c
	}

	x, y := a.asAdjective(), b.asAdjective()
	other := t.compareLemmas(&x, &y)
	if other.similarity > c.similarity && (other.match != nearby || a.class != b.class) {
		return other
	}
	return c
}

func (w *word) canModify() bool { return w.participle != "" || w.class.isModifier() }

func (w *word) asAdjective() word {
	a := *w
	if w.participle != "" {
		a.entry, a.vector, a.class, a.pos = w.participle, w.formVector, adjective, wordnet.Adjective
	}
	return a
}

// compareLemmas starts from what WordNet says, and corrects it by the words' spelling
// and vectors.
func (t *Text) compareLemmas(a, b *word) comparison {
	if a.key == b.key {
		return comparison{match: sameWord, similarity: 1, cosine: 1}
	}
	if a.class == number || b.class == number || a.literal != 0 && b.literal != 0 {
		return comparison{}
	}

	cosine, known := t.cosine(a, b)
	c := comparison{cosine: cosine}
	if !known {
		cosine = assumedCosine
	}
	r := &c.relation
	if cosine > minRelatedCosine {
		*r = wordnet.Relate(a.entry, a.pos, b.entry, b.pos)
	}
	c.match, c.similarity = wordNetSimilarity(*r, cosine)

	if !a.class.isContent() || !b.class.isContent() {
		if c.match != synonymous && c.match != opposite {
			return comparison{}
		}
		return c
	}

	onlySiblings := r.Sibling > minSibling && r.Synonym+r.Similar+r.Hypernym+r.Derived == 0
	switch {
	case c.match == opposite:
	case onlySiblings && a.class != verb && a.stem != b.stem: // "Monday" and "Tuesday"
		c.match, c.similarity = nearby, max(c.cosine, 0)*contrastScale
	case r.Synonym == 0 && cosine > minAffixCosine && (t.lexicon.negates(a.lemma, b.lemma) || t.lexicon.negates(b.lemma, a.lemma)):
		c.match, c.similarity, r.Antonym = opposite, affixAntonymy, affixAntonymy
	case a.stem == b.stem && cosine > minStemCosine, spellingVariants(a, b, cosine):
		c.match, c.similarity = sameSpelling, max(c.similarity, spellingSimilarity)
	case a.class == name && b.class == name && c.match != synonymous && r.Derived == 0:
		c.match, c.similarity = nearby, max(c.cosine, 0)*contrastScale
	default:
		similarity := vectorSimilarity(a, b, c.cosine)
		if similarity > c.similarity {
			c.match, c.similarity = nearby, similarity
		}
	}
	return c
}

// vectorSimilarity is the similarity of two open-class words by their cosine alone.
func vectorSimilarity(a, b *word, cosine float64) float64 {
	similarity := cosine * min(vectorScale[a.class], vectorScale[b.class])
	if a.pos < wordnet.Adjective || b.pos < wordnet.Adjective {
		return min(similarity, maxVectorSimilarity)
	}
	return similarity
}

// The coefficients of wordNetSimilarity. None was fitted: all were set by judgement on
// development pairs, with the embedded vectors.
const (
	minAntonym           = 0.12
	antonymBase          = 0.1
	antonymCosineWeight  = 0.6
	antonymCosineCap     = 0.6
	antonymWordNetWeight = 0.4

	// The weight of each relation, beside 1 for synonymy.
	similarWeight  = 0.88
	derivedWeight  = 0.88
	hypernymWeight = 0.75
	glossWeight    = 0.62
	clusterWeight  = 0.55
	// siblingDiscount lowers the last two, since siblings often define each other, as
	// "hour" and "minute" do.
	siblingDiscount = 0.6
	secondWeight    = 0.4

	supportFrom   = 0.1 // the cosine at which the vectors begin to bear WordNet out
	supportRange  = 0.5 // and how much more it takes to do so fully
	supportWeight = 0.4

	bonusFrom   = 0.4 // the cosine above which the vectors add to weak evidence
	bonusWeight = 0.6
	bonusRamp   = 4 // the bonus is whole once the evidence reaches 1/bonusRamp

	maxWordNetSimilarity = 0.97 // keeps a synonym below the word itself
)

// wordNetSimilarity weighs WordNet's evidence by how far the vectors bear it out.
// Neither serves alone: WordNet relates words through senses that nobody means, and
// vectors put "Monday" as near to "Tuesday" as "film" is to "movie".
//
// If antonymy is at least minAntonym, and as strong as synonymy, similarity and
// hypernymy, the words are opposed, with the similarity
//
//	antonymBase + antonymCosineWeight·min(cosine, antonymCosineCap) + antonymWordNetWeight·strength,
//
// which is at most 0.86. Otherwise each relation gives the evidence weight·∛strength.
// With e₁ and e₂ the two strongest, the similarity lies in [0, maxWordNetSimilarity]:
//
//	e          = e₁ + secondWeight·e₂·(1 − e₁)
//	support    = (cosine − supportFrom) / supportRange, clipped to [0, 1]
//	bonus      = bonusWeight·max(cosine − bonusFrom, 0)·(1 − e)·min(bonusRamp·e, 1)
//	similarity = maxWordNetSimilarity·(e·(1 − supportWeight + supportWeight·support) + bonus)
func wordNetSimilarity(r wordnet.Relation, cosine float64) (match, float64) {
	if r == (wordnet.Relation{}) {
		return unmatched, 0
	}
	if r.Antonym >= minAntonym && r.Antonym >= max(r.Synonym, r.Similar, r.Hypernym) {
		return opposite, antonymBase + antonymCosineWeight*min(cosine, antonymCosineCap) + antonymWordNetWeight*float64(r.Antonym)
	}

	evidence := func(weight float64, strength float32) float64 { return weight * math.Cbrt(float64(strength)) }
	synonymy := evidence(1, r.Synonym)
	discount := 1 - siblingDiscount*float64(r.Sibling)
	var e1, e2 float64
	for _, e := range [...]float64{
		synonymy,
		evidence(similarWeight, r.Similar),
		evidence(derivedWeight, r.Derived),
		evidence(hypernymWeight, r.Hypernym),
		evidence(glossWeight*discount, r.Gloss),
		evidence(clusterWeight*discount, r.Cluster),
	} {
		e1, e2 = max(e1, e), max(e2, min(e1, e))
	}

	e := e1 + secondWeight*e2*(1-e1)
	support := min(max((cosine-supportFrom)/supportRange, 0), 1)
	bonus := bonusWeight * max(cosine-bonusFrom, 0) * (1 - e) * min(bonusRamp*e, 1)
	similarity := maxWordNetSimilarity * (e*(1-supportWeight+supportWeight*support) + bonus)

	if synonymy > 0 && synonymy == e1 {
		return synonymous, similarity
	}
	return related, similarity
}
