package feature

import (
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// An edition is all that is known of English words when a text is read, in the form
// in which people write it down. A released edition never changes.
type edition struct {
	// closedClasses are the function words, which WordNet leaves out. The words and
	// phrases of a set are all read as its first.
	closedClasses [classes][][]string
	inabilities   []string      // are read as "can" and "not"
	antonyms      [][2]string   // among function words
	poles         [][2][]string // opposed sets of content words
	actions       [][]string    // sets of verbs that exclude one another
	reporting     []string      // attribute a statement to its source
	restricting   []string      // open a condition, an exception, a reason or a contrast

	negativePrefixes []string           // make a word's antonym
	symbols          map[string]string  // are spelt out, so that they match their words
	multipliers      map[string]float64 // scale the number before them
	numberSuffixes   map[string]float64 // follow digits, and belong to the number

	wordNet wordnet.Edition
	// readsFacts makes one word of each literal that package fact finds.
	readsFacts bool
	// greetings are fillers, like other interjections, unless they follow a verb.
	greetings []string
	// negatorsStandAlone keeps "not" out of phrases such as "not guilty", which would match
	// "innocent" even where that is negated too.
	negatorsStandAlone bool
}

// A lexicon is an edition, indexed for reading. It is immutable.
type lexicon struct {
	edition
	functionWords                           map[wordnet.Key]functionWord
	poleIndex                               map[wordnet.Key][]int
	actionIndex                             map[wordnet.Key]int
	areAntonyms                             map[[2]wordnet.Key]bool
	isInability, isReporting, isRestricting map[wordnet.Key]bool
}

// A functionWord is the normal form of a closed-class word or phrase.
type functionWord struct {
	lemma     string // empty if these words only start a phrase
	class     class
	continues bool // a longer phrase starts with these words
}

func newLexicon(e edition) *lexicon {
	l := &lexicon{
		edition:       e,
		functionWords: make(map[wordnet.Key]functionWord),
		areAntonyms:   make(map[[2]wordnet.Key]bool),
		poleIndex:     indexPoles(e.poles),
		actionIndex:   indexActions(e.actions),
		isInability:   keySet(e.inabilities),
		isReporting:   keySet(e.reporting),
		isRestricting: keySet(e.restricting),
	}

	for c, sets := range e.closedClasses {
		for _, set := range sets {
			for _, phrase := range set {
				l.addFunctionWord(phrase, set[0], class(c))
			}
		}
	}
	for _, phrase := range e.inabilities {
		l.addFunctionWord(phrase, "not", negator)
	}

	for _, pair := range e.antonyms {
		a, b := wordnet.KeyOf(pair[0]), wordnet.KeyOf(pair[1])
		l.areAntonyms[[2]wordnet.Key{a, b}] = true
		l.areAntonyms[[2]wordnet.Key{b, a}] = true
	}
	return l
}

// addFunctionWord adds a phrase, and marks each of its beginnings as one that continues.
func (l *lexicon) addFunctionWord(phrase, lemma string, c class) {
	var key wordnet.Key
	for word := range strings.SplitSeq(phrase, " ") {
		if key != 0 {
			start := l.functionWords[key]
			start.continues = true
			l.functionWords[key] = start
		}
		key = key.Add(word)
	}
	l.functionWords[key] = functionWord{lemma: lemma, class: c, continues: l.functionWords[key].continues}
}

func keySet(phrases []string) map[wordnet.Key]bool {
	set := make(map[wordnet.Key]bool, len(phrases))
	for _, phrase := range phrases {
		set[wordnet.KeyOf(phrase)] = true
	}
	return set
}
