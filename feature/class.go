package feature

import "strings"

// A class is a coarse part of speech. The content classes come first.
type class uint8

const (
	noun class = iota
	name       // a proper noun, or a code such as "B52"
	verb
	adjective
	adverb
	number
	pronoun
	preposition // and subordinating conjunctions and particles
	conjunction
	auxiliary
	modal
	determiner
	quantifier
	question // "what", "how many"
	negator
	filler  // a word that adds no meaning, such as "please"
	classes // their count
)

// isOpen reports whether c is an open class: one of content words other than numbers.
func (c class) isOpen() bool     { return c < number }
func (c class) isContent() bool  { return c <= number }
func (c class) isNominal() bool  { return c == noun || c == name || c == pronoun || c == number }
func (c class) isModifier() bool { return c == adjective || c == adverb }

// isMeaningful reports whether a word of class c can fill a role.
func (c class) isMeaningful() bool { return c.isContent() || c == pronoun }

// isStructural reports whether a word of class c fills a role or marks one.
func (c class) isStructural() bool { return c.isMeaningful() || c == preposition || c == conjunction }

// sameKind reports whether words of two classes could stand in each other's place.
func sameKind(a, b class) bool {
	return a == b || a.isNominal() && b.isNominal() && a != number && b != number
}

// classOfTag returns the class of a word that the lexicon does not list, by its Penn
// Treebank tag and its Universal Dependencies relation.
func classOfTag(tag, lemma, relation string) class {
	switch tag {
	case "NNP", "NNPS":
		return name
	case "VB", "VBD", "VBG", "VBN", "VBP", "VBZ":
		if lemma == "be" || strings.HasPrefix(relation, "aux") {
			return auxiliary
		}
		return verb
	case "JJ", "JJR", "JJS", "AFX":
		return adjective
	case "RB", "RBR", "RBS":
		return adverb
	case "PRP", "PRP$":
		return pronoun
	case "IN", "RP":
		if lemma == "that" {
			return filler
		}
		return preposition
	case "CC":
		return conjunction
	case "MD":
		return modal
	case "DT", "PDT":
		return determiner
	case "TO", "POS", "EX", "UH", "WDT", "WP", "WP$", "WRB":
		return filler
	}
	return noun
}
