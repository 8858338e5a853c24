// Package chunk derives flat phrases, like those of the CoNLL-2000 shared task
// (Tjong Kim Sang and Buchholz, 2000), from Penn tags and a projective UD tree.
//
// The English annotator and the reader of CoNLL-U use these rules. An annotator of
// your own can use them to give its tokens the same chunks.
package chunk

import (
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

type phrase struct{ begin, inside string }

var (
	outside       = phrase{"O", "O"}
	nominal       = phrase{"B-NP", "I-NP"}
	verbal        = phrase{"B-VP", "I-VP"}
	adjectival    = phrase{"B-ADJP", "I-ADJP"}
	adverbial     = phrase{"B-ADVP", "I-ADVP"}
	prepositional = phrase{"B-PP", "I-PP"}
	subordinating = phrase{"B-SBAR", "I-SBAR"}
	coordinating  = phrase{"B-CONJP", "I-CONJP"}
	particle      = phrase{"B-PRT", "I-PRT"}
	interjection  = phrase{"B-INTJ", "I-INTJ"}
	listMarker    = phrase{"B-LST", "I-LST"}
)

// A Chunker holds working memory. The zero value is ready. It is not safe for concurrent use.
type Chunker struct{ words []word }

type word struct {
	reach                  int // the last word that this one is tied to
	determined, hasSubject bool
}

// Label sets the Chunk of each token of one sentence, whose heads must be valid (see
// [text.Sentence.Validate]).
//
// A word that belongs to its head's phrase ties together everything between
// the two, and each run of tied words is a chunk, named after the word that
// governs it. Verbs are then joined to the auxiliaries before them.
func (c *Chunker) Label(tokens []text.Token) {
	c.words = append(c.words[:0], make([]word, len(tokens))...)
	for i := range tokens {
		if t := &tokens[i]; t.Head > 0 {
			head := &c.words[t.Head-1]
			head.determined = head.determined || t.Relation == "det" || t.Relation == "nmod:poss"
			head.hasSubject = head.hasSubject || strings.HasPrefix(t.Relation, "nsubj")
		}
	}
	for i := range tokens {
		if head := tokens[i].Head - 1; head >= 0 && c.belongs(tokens, i, head) {
			first := &c.words[min(i, head)]
			first.reach = max(first.reach, i, head)
		}
	}
	for start := 0; start < len(tokens); {
		end := start + 1
		for i := start; i < end; i++ {
			end = max(end, c.words[i].reach+1)
		}
		top := start
		for top < end-1 && start < tokens[top].Head && tokens[top].Head <= end {
			top++
		}
		kind := c.kind(tokens, top)
		for i := start; i < end; i++ {
			tokens[i].Chunk = kind.inside
			// A possessive ending starts the phrase of the thing possessed.
			if i == start || tokens[i].Tag == "POS" {
				tokens[i].Chunk = kind.begin
			}
		}
		start = end
	}
	joinVerbs(tokens)
}

func isNoun(t *text.Token) bool      { return strings.HasPrefix(t.Tag, "NN") }
func isNumber(t *text.Token) bool    { return t.Tag == "CD" || t.Tag == "$" }
func isVerb(t *text.Token) bool      { return strings.HasPrefix(t.Tag, "VB") }
func isAdjective(t *text.Token) bool { return strings.HasPrefix(t.Tag, "JJ") }
func isAdverb(t *text.Token) bool    { return strings.HasPrefix(t.Tag, "RB") || t.Tag == "WRB" }

func isNegation(t *text.Token) bool { return t.Lemma == "not" }

func modifiesNoun(t *text.Token) bool {
	return t.Head > 0 && (t.Relation == "amod" || t.Relation == "compound" || t.Relation == "nummod")
}

// belongs reports whether token i is in the same phrase as its head.
func (c *Chunker) belongs(tokens []text.Token, i, head int) bool {
	t, h := &tokens[i], &tokens[head]
	if i > head {
		switch t.Relation {
		case "flat", "fixed", "goeswith":
			return true
		case "nummod", "compound":
			return i == head+1 || h.Tag == "$" && i <= head+3
		case "conj": // "stocks and bonds", "safe and sound"
			return i == head+2 && t.Tag == h.Tag && tokens[i-1].Tag == "CC" && (isNoun(t) && t.Tag != "NNP" || isAdjective(t) || isAdverb(t))
		case "nmod:unmarked": // "June 2003"
			return i == head+1 && t.Tag == "CD"
		}
		return false
	}
	switch t.Relation {
	case "det", "det:predet", "amod", "compound", "nummod", "nmod:desc", "nmod:poss":
		return t.Tag != "POS"
	case "advmod":
		return !isNegation(t) && (modifiesNoun(h) && head < h.Head || isNumber(h) && (isAdverb(t) || isAdjective(t) || t.Tag == "IN") ||
			i == head-1 && (isAdjective(h) || isAdverb(h)) && (t.Tag != "WRB" || t.Lemma == "how"))
	case "obl:unmarked", "nmod:unmarked": // "a five-year-old boy", "June 10"
		return modifiesNoun(h) && head < h.Head || i == head-1 && h.Tag == "CD"
	case "nmod": // "at least 5"
		return i == head-1 && isNumber(h)
	case "case":
		return i == head-1 && t.Lemma == "at" && h.Tag == "JJS" && h.Head == head+2
	}
	return false
}

// kind returns the kind of phrase that token i heads.
func (c *Chunker) kind(tokens []text.Token, i int) phrase {
	t := &tokens[i]
	switch t.Relation {
	case "case":
		if t.Tag != "POS" && !t.IsPunctuation() && t.Tag != "RB" {
			return prepositional
		}
	case "mark":
		switch head := t.Head - 1; {
		case t.Tag == "TO":
			return verbal
		case t.Tag == "WRB":
			return adverbial
		case tokens[head].Tag == "VBG" && !c.words[head].hasSubject && t.Lemma != "while":
			return prepositional // "by selling"
		}
		return subordinating
	case "cc":
		if c.words[i].reach > i {
			return coordinating // "as well as"
		}
		return outside
	case "compound:prt":
		return particle
	case "nsubj", "nsubj:pass", "obj", "iobj", "nmod", "obl":
		if isAdjective(t) {
			return nominal
		}
	}
	switch {
	case isNoun(t) || isNumber(t) || c.words[i].determined:
		return nominal
	case isVerb(t):
		return verbal
	case isAdjective(t):
		return adjectival
	case isAdverb(t) && !isNegation(t):
		return adverbial
	}
	switch t.Tag {
	case "PRP", "PRP$", "WP", "WP$", "WDT", "DT", "PDT", "EX", "POS", "ADD", "FW":
		return nominal
	case "MD", "TO":
		return verbal
	case "IN":
		return prepositional
	case "RP":
		return particle
	case "UH":
		return interjection
	case "LS":
		return listMarker
	}
	return outside
}

// joinVerbs makes one chunk of a chain of verbs and the adverbs inside it: "may not want to go".
func joinVerbs(tokens []text.Token) {
	previous := -1
	for i := range tokens {
		t := &tokens[i]
		if t.Chunk != verbal.begin && t.Chunk != verbal.inside {
			if !isAdverb(t) || t.Chunk == nominal.begin || t.Chunk == nominal.inside {
				previous = -1
			}
			continue
		}
		if previous >= 0 {
			first, second := predicate(tokens, previous), predicate(tokens, i)
			if first == second || tokens[second].Relation == "xcomp" && tokens[second].Head-1 == first {
				for j := previous + 1; j <= i; j++ {
					tokens[j].Chunk = verbal.inside
				}
			}
		}
		previous = i
	}
}

// predicate returns the word that token i is an auxiliary of, or else i.
func predicate(tokens []text.Token, i int) int {
	switch tokens[i].Relation {
	case "aux", "aux:pass", "cop", "mark":
		return tokens[i].Head - 1
	}
	return i
}
