package generate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
	"github.com/paraphrase/paraphrase/internal/wordnet/build"
	"github.com/paraphrase/paraphrase/internal/wordnet/database"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// A bond is what putting one word for another does to the meaning.
type bond int

const (
	keeps    bond = iota // a synonym
	blurs                // a near word that a loose rewrite might use
	drifts               // a word with a near vector and no known relation, which may do either
	shifts               // another thing of the same kind
	reverses             // an antonym
	bonds                // their count
)

type choice struct {
	lemma  string
	weight float64
}

type lexeme struct {
	lemma string
	pos   wordnet.POS
}

type inflection struct{ lemma, tag string }

const partsOfSpeech = wordnet.Adverb + 1

// A vocabulary finds replacements for words, and inflects them.
type vocabulary struct {
	db      *database.Database
	extract wordnet.Extract // of db
	vectors *wordvec.Vectors
	common  [partsOfSpeech][]int // the vectors of common lemmas, by part of speech
	forms   map[inflection]string
	cache   map[lexeme]*[bonds][]choice
}

// The symbols of WordNet's pointers, from wninput(5WN).
const (
	antonymPointer    = "!"
	hyponymPointer    = "~"
	derivationPointer = "+"
)

// Which words may replace another.
const (
	commonRank     = 20000 // among the vectors, before which a word is common
	minCommonBytes = 3
	posParts       = 4 // a word has a part of speech if more than one use in so many does
	nearWords      = 25
	minNearCosine  = 0.4
	minSenseShare  = 0.1 // of a sense whose synonyms and antonyms count
	minActionShare = 0.5 // of a verb's sense whose noun counts
)

// A replacement weighs cosine²/√(1 + rank/rankScale), since people reach for near words
// and common ones. A phrase, which has no vector, must be a sure synonym.
const (
	rankScale         = 2000
	phraseWeight      = 0.04
	minPhraseSynonymy = 0.6
)

func newVocabulary(db *database.Database, vectors *wordvec.Vectors, treebank []draft) *vocabulary {
	extract, err := build.Extract(db, vectors)
	if err != nil {
		panic("generate: the vectors know too much of WordNet: " + err.Error())
	}

	v := &vocabulary{db: db, extract: extract, vectors: vectors, cache: make(map[lexeme]*[bonds][]choice)}
	v.findCommonWords()
	v.learnForms(treebank)
	return v
}

func (v *vocabulary) findCommonWords() {
	for i := range min(commonRank, v.vectors.Len()) {
		word := v.vectors.Word(i)
		var uses [partsOfSpeech]int
		total := 0
		for _, s := range v.db.Senses[word] {
			if !s.Proper {
				uses[s.POS] += s.Count + 1
				total += s.Count + 1
			}
		}

		for pos, n := range uses {
			if posParts*n > total && len(word) >= minCommonBytes {
				v.common[pos] = append(v.common[pos], i)
			}
		}
	}
}

// learnForms keeps the commonest form of each lemma and tag.
func (v *vocabulary) learnForms(treebank []draft) {
	type spelling struct {
		inflection
		form string
	}

	v.forms = make(map[inflection]string)
	counts := make(map[spelling]int)
	for _, d := range treebank {
		for _, t := range d {
			key, form := inflection{t.lemma, t.tag}, strings.ToLower(t.form)
			counts[spelling{key, form}]++
			if counts[spelling{key, form}] > counts[spelling{key, v.forms[key]}] {
				v.forms[key] = form
			}
		}
	}
}

// partOfSpeech returns that of a token which WordNet may list.
func partOfSpeech(t token) (wordnet.POS, bool) {
	switch {
	case !t.isContent() || t.is("NNP") || t.tag == "CD":
		return 0, false
	case t.is("VB"):
		return wordnet.Verb, true
	case t.is("JJ"):
		return wordnet.Adjective, true
	case t.is("RB"):
		return wordnet.Adverb, true
	}
	return wordnet.Noun, true
}

// choices returns the words that have a given bond with a token's.
func (v *vocabulary) choices(t token, b bond) []choice {
	pos, ok := partOfSpeech(t)
	if !ok || t.edited {
		return nil
	}
	l := lexeme{t.lemma, pos}
	if v.cache[l] == nil {
		v.cache[l] = v.sortCandidates(l)
	}
	return v.cache[l][b]
}

// sortCandidates returns the replacements for a word, by their bond with it.
func (v *vocabulary) sortCandidates(l lexeme) *[bonds][]choice {
	var sorted [bonds][]choice
	self, ok := v.vectors.Index(l.lemma)
	if !ok {
		return &sorted
	}

	entry := v.extract.Lookup(wordnet.KeyOf(l.lemma))
	for _, lemma := range v.candidates(l, self) {
		r := wordnet.Relate(entry, l.pos, v.extract.Lookup(wordnet.KeyOf(lemma)), l.pos)
		other, ok := v.vectors.Index(lemma)
		if !ok {
			if strings.Contains(lemma, " ") && r.Synonym >= minPhraseSynonymy {
				sorted[keeps] = append(sorted[keeps], choice{lemma, phraseWeight})
			}
			continue
		}

		// A word that holds the other is a form of it, unless it is its antonym.
		cosine := v.vectors.Cosine(self, other)
		b, ok := bondOf(r, cosine, l.pos)
		if ok && (b == reverses || !strings.Contains(lemma, l.lemma) && !strings.Contains(l.lemma, lemma)) {
			sorted[b] = append(sorted[b], choice{lemma, cosine * cosine / math.Sqrt(1+float64(other)/rankScale)})
		}
	}
	return &sorted
}

// candidates lists a word's nearest vectors, its synonyms and its antonyms.
func (v *vocabulary) candidates(l lexeme, self int) []string {
	var near []choice
	for _, i := range v.common[l.pos] {
		cosine := v.vectors.Cosine(self, i)
		if cosine > minNearCosine {
			near = append(near, choice{v.vectors.Word(i), cosine})
		}
	}
	slices.SortStableFunc(near, func(a, b choice) int { return cmp.Compare(b.weight, a.weight) })

	var lemmas []string
	for _, c := range near[:min(len(near), nearWords)] {
		lemmas = append(lemmas, c.lemma)
	}
	for _, s := range v.db.Senses[l.lemma] {
		if s.POS == l.pos && s.Share > minSenseShare {
			lemmas = append(lemmas, s.Words...)
			for _, antonym := range s.Follow(antonymPointer) {
				lemmas = append(lemmas, antonym.Words...)
			}
		}
	}
	slices.Sort(lemmas)
	return slices.DeleteFunc(slices.Compact(lemmas), func(s string) bool { return s == l.lemma })
}

// The least strengths of relations, and cosines, that bondOf asks for. The weaker the
// relation, the nearer the vectors must be.
const (
	faintStrength   = 0.1
	siblingStrength = 0.25
	antonymStrength = 0.25
	synonymStrength = 0.3
	similarStrength = 0.35 // also of a hypernym
	glossStrength   = 0.5

	looseCosine = 0.3
	fairCosine  = 0.5
	closeCosine = 0.62
	// Adjectives and adverbs that are this near need no relation.
	modifierBlurCosine = 0.64
	modifierKeepCosine = 0.74
)

// bondOf sorts a replacement by the words' relation and cosine, and reports whether the
// evidence is good enough to use it.
func bondOf(r wordnet.Relation, cosine float64, pos wordnet.POS) (bond, bool) {
	loneModifier := (pos == wordnet.Adjective || pos == wordnet.Adverb) && r.Sibling == 0
	siblings := r.Sibling >= siblingStrength
	switch {
	case r.Antonym > faintStrength && r.Antonym >= max(r.Synonym, r.Similar):
		return reverses, cosine > looseCosine && r.Antonym > antonymStrength

	case r.Synonym >= synonymStrength && cosine >= looseCosine,
		r.Synonym >= faintStrength && cosine >= fairCosine,
		r.Similar >= similarStrength && cosine >= fairCosine,
		r.Hypernym >= similarStrength && (cosine >= closeCosine || cosine >= fairCosine && pos == wordnet.Verb),
		r.Gloss >= glossStrength && cosine >= closeCosine && !siblings && pos != wordnet.Noun,
		loneModifier && cosine >= modifierKeepCosine:
		return keeps, true

	case r.Synonym+r.Similar+r.Hypernym+r.Derived > 0,
		r.Gloss+r.Cluster > 0 && !siblings,
		loneModifier && cosine >= modifierBlurCosine:
		return blurs, cosine > looseCosine

	case !siblings || pos == wordnet.Verb:
		return drifts, true
	}
	return shifts, true
}

// suffixes are the regular endings, by tag.
var suffixes = map[string]string{
	"NNS": "s", "VBZ": "s",
	"VBD": "ed", "VBN": "ed",
	"VBG": "ing",
	"JJR": "er", "RBR": "er",
	"JJS": "est", "RBS": "est",
}

// inflect returns the form of a lemma or phrase for a tag, or "" if none is known.
func (v *vocabulary) inflect(lemma, tag string) string {
	first, rest, isPhrase := strings.Cut(lemma, " ")
	if isPhrase {
		if !strings.HasPrefix(tag, "VB") {
			return lemma
		}
		form := v.inflect(first, tag)
		if form == "" {
			return ""
		}
		return form + " " + rest
	}

	suffix := suffixes[tag]
	if suffix == "" {
		return lemma
	}
	form, seen := v.forms[inflection{lemma, tag}]
	if seen {
		return form
	}

	// The first regular spelling that has a vector is taken for the right one.
	stem, last := lemma[:len(lemma)-1], lemma[len(lemma)-1:]
	spellings := []string{lemma + suffix, lemma + last + suffix}
	switch {
	case last == "y":
		spellings = append(spellings, stem+"ie"+strings.TrimPrefix(suffix, "e"))
	case suffix == "s":
		spellings = []string{lemma + "s", lemma + "es"}
	case last == "e":
		spellings = []string{stem + suffix}
	}
	for _, form := range spellings {
		_, known := v.vectors.Index(form)
		if known {
			return form
		}
	}
	return ""
}

// action returns a noun for what a verb does, such as "decision", or "".
func (v *vocabulary) action(verb string) string {
	for _, s := range v.db.Senses[verb] {
		if s.POS != wordnet.Verb || s.Share < minActionShare {
			continue
		}
		for _, p := range s.Pointers {
			_, known := v.vectors.Index(p.To)
			agentOrGerund := strings.HasSuffix(p.To, "r") || strings.HasSuffix(p.To, "ing")
			if p.Symbol == derivationPointer && p.From == verb && p.Target.POS == wordnet.Noun && known && !agentOrGerund {
				return p.To
			}
		}
	}
	return ""
}
