package generate

import (
	"slices"
	"strings"
)

// This file has the families that make no paraphrase.

const (
	// maxOverlap is the overlap from which two sentences of a corpus may well be paraphrases.
	maxOverlap         = 0.6
	overlapTries       = 600 // sentences, of which the one that overlaps most is taken
	maxUnrelatedTokens = 99  // in both texts
)

// documentDistance is how many sentences apart two of one document are.
var documentDistance = interval{1, 3}

// unrelated returns two sentences: any two, two of one document, or two that share words.
func (g *generator) unrelated(bool) (Pair, bool) {
	const anyTwo, sharedWords, oneDocument = "unrelated", "unrelated: shared words", "unrelated: one document"

	i := g.IntN(len(g.running))
	a, b := g.running[i], g.running[min(i+g.within(documentDistance), len(g.running)-1)]

	kind := pick(g, []string{anyTwo, sharedWords, sharedWords, oneDocument})
	switch kind {
	case anyTwo:
		a, b = pick(g, g.all), pick(g, g.all)
	case sharedWords:
		pool := pick(g, [][]draft{g.short, g.all})
		a = pick(g, pool)
		best := -1.0
		for range overlapTries {
			other := pick(g, pool)
			shared := overlap(a, other)
			if best < shared && shared < maxOverlap {
				b, best = other, shared
			}
		}
	}
	return Pair{A: a.render("."), B: b.render("."), Kind: kind}, overlap(a, b) < maxOverlap && len(a)+len(b) <= maxUnrelatedTokens
}

// overlap is the Dice coefficient of two drafts' content lemmas.
func overlap(a, b draft) float64 {
	shared := 0
	for _, t := range a {
		if b.contains(t.lemma) && t.isContent() {
			shared++
		}
	}
	return 2 * float64(shared) / float64(a.content()+b.content())
}

// What a mismatched question faces. The draws that are not named give another question.
const (
	facesDocument = iota
	facesNoise
	facesSentence
	mismatchDraws = 8
)

const (
	nounQuestionChance = 0.5
	bothNoiseChance    = 0.3
)

var documentSentences = interval{2, 21}

// mismatched returns texts with nothing in common but their form, or not even that:
// two questions about different things, or texts of very different length or kind.
func (g *generator) mismatched(bool) (Pair, bool) {
	a, okA := g.anyQuestion()
	b, okB := g.anyQuestion()

	switch g.IntN(mismatchDraws) {
	case facesDocument:
		start := g.IntN(len(g.running))
		end := min(start+g.within(documentSentences), len(g.running))
		b = ""
		for _, d := range g.running[start:end] {
			b += d.render(". ")
		}
	case facesNoise:
		b = g.noise()
		if g.chance(bothNoiseChance) {
			a = g.noise()
		}
	case facesSentence:
		b = pick(g, g.running).render(".")
	}
	return Pair{A: a, B: b, Kind: "unrelated: mismatched"}, okA && okB
}

// anyQuestion frames a phrase of a random sentence, if that has one.
func (g *generator) anyQuestion() (string, bool) {
	frames, phraseOf := verbFrames, g.verbPhrase
	if g.chance(nounQuestionChance) {
		frames, phraseOf = nounFrames, g.nounPhrase
	}
	phrase := phraseOf(pick(g, g.all))
	return fill(pick(g, g.commonFrames(frames)), phrase), phrase != nil
}

var (
	noiseWords     = interval{2, 61}
	noiseWordBytes = interval{1, 5}
)

// noise returns made-up words, numbers and symbols, as in code or another language.
func (g *generator) noise() string {
	const letters, digits, symbols, variables = "aeiouklmnrstz", "0123456789", `{}()[]=+-*/\^_;<>`, "xyijn"
	language := pick(g, [][]string{{letters, letters}, {letters}, {}})
	code := pick(g, [][]string{{}, {symbols}, {symbols, variables}})
	alphabets := slices.Concat(language, []string{digits}, code)

	var b strings.Builder
	for range g.within(noiseWords) {
		alphabet := pick(g, alphabets)
		for range g.within(noiseWordBytes) {
			b.WriteByte(alphabet[g.IntN(len(alphabet))])
		}
		b.WriteByte(' ')
	}
	return b.String()
}

const minDefinitionWords = 6

// definitions returns WordNet's definitions of two things of one kind.
func (g *generator) definitions(bool) (Pair, bool) {
	siblings := pick(g, g.WordNet.Synsets).Follow(hyponymPointer)
	if len(siblings) < 2 {
		return Pair{}, false
	}

	a, b := words(pick(g, siblings).Gloss), words(pick(g, siblings).Gloss)
	return Pair{A: a.render("."), B: b.render("."), Kind: "unrelated: definitions"}, min(len(a), len(b)) >= minDefinitionWords
}
