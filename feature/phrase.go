package feature

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// maxPhrase is the most words in a phrase of the WordNet extract.
const maxPhrase = 3

// These were set by judgement on development pairs.
const (
	minPhraseSimilarity = 0.6 // which a phrase's link must exceed
	minCompound         = 2   // bytes in a compound or an acronym
	maxAcronym          = 5   // bytes
	// An acronym of n letters stands for at most wordsPerInitial·n + spareWords words,
	// counting the function words that give it no letter.
	wordsPerInitial = 2
	spareWords      = 4
)

// A phrase is a run of words that WordNet lists, or a verb with a distant particle.
type phrase struct {
	words [maxPhrase]int32 // padded with none
	entry wordnet.Entry
	pos   wordnet.POS
}

// findPhrases finds the text's phrases, given its tokens' lower-case forms.
func (t *Text) findPhrases(forms []string) {
	add := func(key wordnet.Key, p phrase) {
		p.entry = t.lexicon.wordNet.Lookup(key)
		if p.entry != "" {
			t.phrases = append(t.phrases, p)
		}
	}

	for i := range t.words {
		w := &t.words[i]
		if w.class == negator && t.lexicon.negatorsStandAlone {
			continue
		}
		key := w.key
		if !w.class.isContent() && w.class != auxiliary {
			key = wordnet.KeyOf(forms[w.first])
		}

		// After the first word, WordNet lists only nouns by their lemmas.
		p := phrase{words: [maxPhrase]int32{int32(i), none, none}, pos: w.pos}
		for n := 1; n < maxPhrase && i+n < len(t.words) && !t.words[i+n].afterBreak; n++ {
			next := &t.words[i+n]
			p.words[n] = int32(i + n)
			if next.class == noun {
				key = key.Add(next.lemma)
			} else {
				key = key.Add(forms[next.first])
			}
			if next.class == noun && w.class == adjective {
				p.pos = wordnet.Noun
			}
			add(key, p)
		}

		// The "off" of "call the match off".
		token := &t.sentence.Tokens[w.first]
		if w.head != none && int(w.head) < i-1 && (token.Tag == "RP" || token.Relation == "compound:prt") {
			add(t.words[w.head].key.Add(forms[w.first]), phrase{words: [maxPhrase]int32{w.head, int32(i), none}, pos: wordnet.Verb})
		}
	}
}

// linkPhrases links phrases of s to words or phrases of other: "call off" to "cancel".
// Of an antonym, only the first word is linked.
func (s side) linkPhrases(other side) {
	for _, ph := range s.phrases {
		if !s.hasFreeWord(ph) {
			continue
		}

		best, m, similarity := s.bestPartner(ph, other)
		i, j := int(ph.words[0]), int(best.words[0])
		switch {
		case m == opposite && s.free(i) && other.free(j):
			s.join(i, other, j, opposite, similarity)
		case m != opposite && m != unmatched:
			s.linkPhrase(ph, link{similarity, int32(j), m})
			other.linkPhrase(best, link{similarity, int32(i), m})
		}
	}
}

// bestPartner returns the word or phrase of other that is most similar to ph, if one
// is similar enough.
func (s side) bestPartner(ph phrase, other side) (best phrase, bestMatch match, bestSimilarity float64) {
	bestSimilarity = minPhraseSimilarity
	consider := func(o phrase) {
		itself := o.entry == ph.entry && s.words[ph.words[0]].key == other.words[o.words[0]].key
		if o.entry == "" || itself || !other.hasFreeWord(o) {
			return
		}
		m, similarity := wordNetSimilarity(wordnet.Relate(ph.entry, ph.pos, o.entry, o.pos), assumedCosine)
		if similarity > bestSimilarity {
			best, bestMatch, bestSimilarity = o, m, similarity
		}
	}

	for j := range other.words {
		w := &other.words[j]
		if w.class.isContent() && other.free(j) {
			consider(phrase{[maxPhrase]int32{int32(j), none, none}, w.entry, w.pos})
		}
	}
	for _, o := range other.phrases {
		consider(o)
	}
	return best, bestMatch, bestSimilarity
}

// hasFreeWord reports whether a phrase has a content word or preposition with no link.
func (s side) hasFreeWord(ph phrase) bool {
	return slices.ContainsFunc(ph.words[:], func(i int32) bool {
		return i != none && s.free(int(i)) && (s.words[i].class.isContent() || s.words[i].class == preposition)
	})
}

func (s side) linkPhrase(ph phrase, l link) {
	for _, i := range ph.words {
		if i != none && s.free(int(i)) {
			s.links[i] = l
		}
	}
}

// linkCompounds links a word of s to the several of other that it joins or
// abbreviates: "login" to "log in", "UN" to "United Nations".
func (s side) linkCompounds(other side) {
	for i := range s.words {
		w := &s.words[i]
		if !s.free(i) || !w.class.isOpen() || len(w.lemma) < minCompound {
			continue
		}

		form := s.sentence.Tokens[w.first].Form
		isAcronym := len(w.lemma) <= maxAcronym && len(form) > 1 && form[0] != '.' && form[1] < 'a' && form == strings.ToUpper(form)
		for j := range other.words {
			if !other.free(j) || other.words[j].lemma[0] != w.lemma[0] {
				continue
			}
			end := other.compoundEnd(j, w.lemma)
			if end == j && isAcronym {
				end = other.expansionEnd(j, strings.ReplaceAll(strings.ToLower(form), ".", ""))
			}
			if end == j {
				continue
			}

			// Going backwards leaves word i linked to the first of them.
			for k := end - 1; k >= j; k-- {
				if other.free(k) {
					s.join(i, other, k, sameSpelling, spellingSimilarity)
				}
			}
			break
		}
	}
}

// compoundEnd returns the end of the two words at j if they join to make compound, or else j.
func (s side) compoundEnd(j int, compound string) int {
	if j+1 == len(s.words) || !s.free(j+1) {
		return j
	}

	// The lengths come first, since they rule out most long words at once.
	first, second := s.words[j].lemma, s.words[j+1].lemma
	if len(first)+len(second) > len(compound) {
		return j
	}
	rest, ok := strings.CutPrefix(compound, first)
	if ok && strings.TrimPrefix(rest, "-") == second {
		return j + 2
	}
	return j
}

// expansionEnd returns the end of the words at j whose initials are acronym, or else j.
func (s side) expansionEnd(j int, acronym string) int {
	for k := j; k < len(s.words) && k < j+wordsPerInitial*len(acronym)+spareWords; k++ {
		w := &s.words[k]
		switch {
		case !w.class.isContent() && k > j: // the "of" of "Office of Rail Safety"
		case !s.free(k) || !w.class.isContent() || w.lemma[0] != acronym[0]:
			return j
		case len(acronym) == 1:
			return k + 1
		default:
			acronym = acronym[1:]
		}
	}
	return j
}
