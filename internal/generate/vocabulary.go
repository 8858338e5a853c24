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

// A vocabulary finds replacements for words, and inflects them.
type vocabulary struct {
	db      *database.Database
	extract wordnet.Extract // of db
	vectors *wordvec.Vectors
	common  [4][]int             // the vectors of common lemmas, by part of speech
	forms   map[[2]string]string // by lemma and tag
	cache   map[lexeme]*[bonds][]choice
}

const (
	commonRank = 20000
	nearWords  = 25
)

func newVocabulary(db *database.Database, vectors *wordvec.Vectors, treebank []draft) *vocabulary {
	extract, err := build.Extract(db, vectors)
	if err != nil {
		panic("generate: the vectors know too much of WordNet: " + err.Error())
	}

	v := &vocabulary{db: db, extract: extract, vectors: vectors, forms: make(map[[2]string]string), cache: make(map[lexeme]*[bonds][]choice)}
	for i := range min(commonRank, vectors.Len()) {
		word := vectors.Word(i)
		var counts [4]int
		total := 0
		for _, s := range db.Senses[word] {
			if !s.Proper {
				counts[s.POS] += s.Count + 1
				total += s.Count + 1
			}
		}
		for pos, n := range counts {
			if 4*n > total && len(word) > 2 {
				v.common[pos] = append(v.common[pos], i)
			}
		}
	}
	counts := make(map[[3]string]int)
	for _, d := range treebank {
		for _, t := range d {
			key, form := [2]string{t.lemma, t.tag}, strings.ToLower(t.form)
			counts[[3]string{t.lemma, t.tag, form}]++
			if counts[[3]string{t.lemma, t.tag, form}] > counts[[3]string{t.lemma, t.tag, v.forms[key]}] {
				v.forms[key] = form
			}
		}
	}
	return v
}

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
			if strings.Contains(lemma, " ") && r.Synonym >= 0.6 {
				sorted[keeps] = append(sorted[keeps], choice{lemma, 0.04})
			}
			continue
		}
		cosine := v.vectors.Cosine(self, other)
		if b, ok := bondOf(r, cosine, l.pos); ok && (b == reverses || !strings.Contains(lemma, l.lemma) && !strings.Contains(l.lemma, lemma)) {
			// People reach for common words, and near ones.
			sorted[b] = append(sorted[b], choice{lemma, cosine * cosine / math.Sqrt(1+float64(other)/2000)})
		}
	}
	return &sorted
}

// candidates lists a word's nearest vectors, its synonyms and its antonyms.
func (v *vocabulary) candidates(l lexeme, self int) []string {
	var near []choice
	for _, i := range v.common[l.pos] {
		if cosine := v.vectors.Cosine(self, i); cosine > 0.4 {
			near = append(near, choice{v.vectors.Word(i), cosine})
		}
	}
	slices.SortStableFunc(near, func(a, b choice) int { return cmp.Compare(b.weight, a.weight) })
	var lemmas []string
	for _, c := range near[:min(len(near), nearWords)] {
		lemmas = append(lemmas, c.lemma)
	}
	for _, s := range v.db.Senses[l.lemma] {
		if s.POS == l.pos && s.Share > 0.1 {
			lemmas = append(lemmas, s.Words...)
			for _, antonym := range s.Follow("!") {
				lemmas = append(lemmas, antonym.Words...)
			}
		}
	}
	slices.Sort(lemmas)
	return slices.DeleteFunc(slices.Compact(lemmas), func(s string) bool { return s == l.lemma })
}

func bondOf(r wordnet.Relation, cosine float64, pos wordnet.POS) (bond, bool) {
	modifier := pos == wordnet.Adjective || pos == wordnet.Adverb
	kin := r.Synonym + r.Similar + r.Hypernym + r.Derived
	switch {
	case r.Antonym > 0.1 && r.Antonym >= max(r.Synonym, r.Similar):
		return reverses, cosine > 0.3 && r.Antonym > 0.25
	case r.Synonym >= 0.3 && cosine >= 0.3, r.Synonym >= 0.1 && cosine >= 0.5,
		r.Similar >= 0.35 && cosine >= 0.5,
		r.Hypernym >= 0.35 && (cosine >= 0.62 || cosine >= 0.5 && pos == wordnet.Verb),
		r.Gloss >= 0.5 && cosine >= 0.62 && r.Sibling < 0.25 && pos != wordnet.Noun,
		modifier && cosine >= 0.74 && r.Sibling == 0:
		return keeps, true
	case kin > 0, r.Sibling < 0.25 && r.Gloss+r.Cluster > 0, modifier && cosine >= 0.64 && r.Sibling == 0:
		return blurs, cosine > 0.3
	case r.Sibling < 0.25 || pos == wordnet.Verb:
		return drifts, true
	}
	return shifts, true
}

// inflect returns the form of a lemma or phrase for a tag, or "" if none is known.
func (v *vocabulary) inflect(lemma, tag string) string {
	if first, rest, ok := strings.Cut(lemma, " "); ok {
		if !strings.HasPrefix(tag, "VB") {
			return lemma
		}
		if form := v.inflect(first, tag); form != "" {
			return form + " " + rest
		}
		return ""
	}
	suffix := map[string]string{"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing", "JJR": "er", "JJS": "est", "RBR": "er", "RBS": "est"}[tag]
	if suffix == "" {
		return lemma
	}
	if form, ok := v.forms[[2]string{lemma, tag}]; ok {
		return form
	}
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
		if _, ok := v.vectors.Index(form); ok {
			return form
		}
	}
	return ""
}

// action returns a noun for what a verb does, such as "decision", or "".
func (v *vocabulary) action(verb string) string {
	for _, s := range v.db.Senses[verb] {
		if s.POS != wordnet.Verb || s.Share < 0.5 {
			continue
		}
		for _, p := range s.Pointers {
			_, known := v.vectors.Index(p.To)
			if p.Symbol == "+" && p.From == verb && p.Target.POS == wordnet.Noun && known && !strings.HasSuffix(p.To, "r") && !strings.HasSuffix(p.To, "ing") {
				return p.To
			}
		}
	}
	return ""
}
