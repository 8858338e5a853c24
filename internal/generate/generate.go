// Package generate makes labelled sentence pairs by editing parsed open text, to
// teach the default model what no open corpus shows: that a negation, a number or
// a swap changes the meaning, and that synonyms, voice or an aside do not. The
// labels follow from the edits, and some are wrong.
//
// A sentence becomes a draft; an edit makes one draft of another; and a family makes a
// pair of drafts with edits from some tables. Every weight, probability and size in the
// package was set by judgement on development pairs. None was fitted.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// Sources are what pairs are made from.
type Sources struct {
	// Treebank is running text, in order. It also teaches the inflections.
	Treebank []text.Sentence
	// Others are further parsed sentences.
	Others  []text.Sentence
	WordNet *database.Database
	Vectors *wordvec.Vectors
}

// A Pair is two generated texts.
type Pair struct {
	A, B       string
	Paraphrase bool
	Kind       string // the family, and for a negative the edit that made it one
}

// Counts say how many pairs of each family to make. Unless noted, half are paraphrases.
type Counts struct {
	Edited      int // a sentence and a close rewrite
	Compared    int // two comparisons
	Framed      int // questions and requests
	Questioned  int // a question against a statement, or against its rewrite
	Titles      int // bare words and phrases
	Loose       int // two free rewrites of a long sentence
	Reordered   int // a long sentence with its parts moved; three in four are paraphrases
	Passages    int // several pairs joined
	Unrelated   int // two sentences, some on one topic; none is a paraphrase
	Mismatched  int // questions on different things, and texts of unlike length or kind; none is a paraphrase
	Neighbors   int // questions on things that are near by chance; none is a paraphrase
	Definitions int // of two things of one kind; none is a paraphrase
}

// Sentences are used, and sorted, by these sizes.
const (
	maxSentenceTokens = 40
	maxQuestionTokens = 14
	maxShortTokens    = 11
	minLongContent    = 9 // content words
)

// Probabilities for the pairs of every family.
const (
	keepIdenticalChance = 0.3 // that a paraphrase which no edit changed is kept
	lowerCaseChance     = 0.04
	noStopChance        = 0.08
)

type generator struct {
	Sources
	*rand.Rand
	vocabulary *vocabulary

	all, short, long       []draft // sentences that are whole clauses
	running                []draft // the treebank, in order
	appositives, tails     []draft // parts to borrow; a tail is a phrase or clause that can end a sentence
	verbTopics, nounTopics []topic
	names                  []string
}

// Pairs returns the pairs, which depend only on the arguments. The sources must
// hold some short and long sentences, names and appositions.
func Pairs(s Sources, counts Counts, seed uint64) []Pair {
	g := newGenerator(s, seed)
	families := []struct {
		count int
		make  func(same bool) (Pair, bool) // may fail, and is then tried again
	}{
		{counts.Edited, g.edited},
		{counts.Compared, g.compared},
		{counts.Framed, g.framed},
		{counts.Questioned, g.questioned},
		{counts.Titles, g.title},
		{counts.Loose, g.loose},
		{counts.Reordered, g.reordered},
		{counts.Passages, g.passage},
		{counts.Unrelated, g.unrelated},
		{counts.Mismatched, g.mismatched},
		{counts.Definitions, g.definitions},
		{counts.Neighbors, g.neighbors},
	}

	var pairs []Pair
	for _, family := range families {
		for n := 0; n < family.count; {
			p, ok := family.make(n%2 == 0)
			if ok && (p.A != p.B || p.Paraphrase && g.chance(keepIdenticalChance)) {
				p.A, p.B = g.typeCarelessly(p.A), g.typeCarelessly(p.B)
				pairs = append(pairs, p)
				n++
			}
		}
	}
	return pairs
}

func newGenerator(s Sources, seed uint64) *generator {
	g := &generator{Sources: s, Rand: rand.New(rand.NewPCG(seed, 1))}
	for n, sentence := range slices.Concat(s.Treebank, s.Others) {
		d, stop := newDraft(sentence)
		if n < len(s.Treebank) && d.content() > 0 {
			g.running = append(g.running, d)
		}
		if !isUsable(d, stop) {
			continue
		}

		g.all = append(g.all, d)
		if len(d) <= maxShortTokens {
			g.short = append(g.short, d)
		} else if d.content() >= minLongContent {
			g.long = append(g.long, d)
		}
		g.collectParts(d)
	}

	g.vocabulary = newVocabulary(s.WordNet, s.Vectors, g.running)
	g.verbTopics, g.nounTopics = g.collectTopics(g.verbPhrase), g.collectTopics(g.nounPhrase)
	return g
}

// isUsable reports whether d is one whole clause that says something, and is not too long.
func isUsable(d draft, stop string) bool {
	root := d.root()
	isClause := root >= 0 && (d[root].is("VB") || d.child(root, "cop") >= 0)
	fits := len(d) <= maxSentenceTokens && (stop != "?" || len(d) <= maxQuestionTokens)
	return isClause && fits && d.content() > 0 && !slices.ContainsFunc(d, func(t token) bool { return t.tag == "." })
}

// collectParts keeps the parts of d that other sentences may borrow.
func (g *generator) collectParts(d draft) {
	for i, t := range d {
		switch {
		case t.tag == "NNP" && len(t.form) > 2 && t.form[0] < 'a' && t.form[1] >= 'a': // capitalised, and no acronym
			g.names = append(g.names, t.form)
		case d.isAppositive(i):
			g.appositives = append(g.appositives, d.detached(d.subtree(i)))
		case t.has("advcl", "conj", "obl") && d.index(t.head) == d.root() && d.child(i, "mark", "cc", "case") >= 0:
			g.tails = append(g.tails, d.detached(d.subtree(i)))
		}
	}
}

// typeCarelessly sometimes drops the capitals or the final stop.
func (g *generator) typeCarelessly(s string) string {
	if g.chance(lowerCaseChance) {
		s = strings.ToLower(s)
	}
	if g.chance(noStopChance) {
		s = s[:len(s)-1]
	}
	return s
}
