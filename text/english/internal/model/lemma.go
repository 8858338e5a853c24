package model

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// An Inflection is a group of tags whose words find their lemmas alike.
type Inflection uint8

// The inflections.
const (
	Uninflected Inflection = iota
	Plural
	ProperPlural
	BaseVerb
	ThirdPerson
	Past
	Gerund
	GradedAdjective
	GradedAdverb
	Modal
	Pronoun
	Name
	Noun
	Number
	Possessive
	Inflections // their number
)

// InflectionOf returns the inflection of a Penn tag.
func InflectionOf(tag string) Inflection {
	switch tag {
	case "NNS":
		return Plural
	case "NNPS":
		return ProperPlural
	case "VB", "VBP":
		return BaseVerb
	case "VBZ":
		return ThirdPerson
	case "VBD", "VBN":
		return Past
	case "VBG":
		return Gerund
	case "JJR", "JJS":
		return GradedAdjective
	case "RBR", "RBS":
		return GradedAdverb
	case "MD":
		return Modal
	case "PRP":
		return Pronoun
	case "NNP":
		return Name
	case "NN":
		return Noun
	case "CD":
		return Number
	case "POS":
		return Possessive
	}
	return Uninflected
}

// Bits of Lemmatizer.Classes.
const (
	IsNoun = 1 << iota
	IsVerb
	IsAdjective
	IsAdverb
	HasException

	anyClass = 0
)

// A Lemmatizer finds lemmas from a list of exceptions, then by removing an
// ending to leave a known word of the right class, then by spelling alone.
type Lemmatizer struct {
	Lexicon    *Lexicon
	Classes    []uint8     // for each word, the classes in which it is a lemma
	Exceptions []Exception // ordered by CompareExceptions
}

// An Exception gives the lemma of an irregular word, by their numbers in the lexicon.
type Exception struct {
	Word, Lemma int32
	Inflection  Inflection
}

// CompareExceptions orders exceptions by word and inflection.
func CompareExceptions(a, b Exception) int {
	return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.Inflection, b.Inflection))
}

// Lemma returns the lemma of a plain spelling.
func (l *Lemmatizer) Lemma(plain string, inflection Inflection) string {
	return l.lemma(plain, []byte(plain), l.Lexicon.Find([]byte(plain)), inflection)
}

// lemma is Lemma for a word already looked up. It allocates only for lemmas that
// are neither in the lexicon nor the form itself.
func (l *Lemmatizer) lemma(form string, plain []byte, index int, inflection Inflection) string {
	if index >= 0 && l.Classes[index]&HasException != 0 {
		if at, ok := slices.BinarySearchFunc(l.Exceptions, Exception{Word: int32(index), Inflection: inflection}, CompareExceptions); ok {
			return l.Lexicon.Word(int(l.Exceptions[at].Lemma))
		}
	}
	if rule := &rules[inflection]; rule.class != 0 {
		if known := l.knownStem(plain, rule, rule.class); known >= 0 {
			return l.Lexicon.Word(known)
		}
		// A word that is itself a lemma, such as "news" or "shed", has no ending.
		if index < 0 || l.Classes[index]&rule.class == 0 {
			if stem := rule.guess(string(plain)); stem != "" {
				// A new word such as "selfie" may be listed though its class is not.
				if known := l.knownStem(plain, rule, anyClass); known >= 0 && l.Lexicon.Find([]byte(stem)) < 0 {
					return l.Lexicon.Word(known)
				}
				return stem
			}
		}
	}
	switch {
	case inflection == Number && len(plain) > 4 && bytes.IndexByte(plain, ',') > 0:
		return strings.ReplaceAll(string(plain), ",", "")
	case index >= 0:
		return l.Lexicon.Word(index)
	case form == string(plain):
		return form
	}
	return string(plain)
}

// An ending is replaced to make a lemma; the replacement undouble removes a doubled letter too.
type ending struct{ suffix, replacement string }

const undouble = "-"

type rule struct {
	class   uint8
	endings []ending
	guess   func(plain string) string
}

var (
	sEndings = []ending{{"'s", ""}, {"sses", "ss"}, {"s", ""}, {"ies", "y"}, {"es", ""}, {"men", "man"}, {"es", undouble}}
	grades   = []ending{{"ier", "y"}, {"iest", "y"}, {"er", "e"}, {"est", "e"}, {"er", ""}, {"est", ""}, {"er", undouble}, {"est", undouble}}

	rules = [Inflections]rule{
		Plural:          {IsNoun, sEndings, guessSingular},
		ProperPlural:    {IsNoun, sEndings, guessNothing},
		ThirdPerson:     {IsVerb, sEndings, guessSingular},
		Past:            {IsVerb, []ending{{"ied", "y"}, {"ed", "e"}, {"ed", ""}, {"ed", undouble}}, guessVerb},
		Gerund:          {IsVerb, []ending{{"ing", "e"}, {"ing", ""}, {"ing", undouble}, {"ying", "ie"}}, guessVerb},
		GradedAdjective: {IsAdjective, grades, guessPositive},
		GradedAdverb:    {IsAdjective | IsAdverb, grades, guessPositive},
	}
)

// knownStem returns the number of a lemma that the rule's endings lead to, or -1.
// Where there are several, as "sing" and "singe" for "singing", spelling decides,
// except that "cookie" beats "cooky".
func (l *Lemmatizer) knownStem(plain []byte, r *rule, class uint8) int {
	var buffer [48]byte
	found := -1
	for _, e := range r.endings {
		stem, ok := bytes.CutSuffix(plain, []byte(e.suffix))
		if !ok || len(stem) == 0 || e.suffix == "s" && stem[len(stem)-1] == 's' {
			continue
		}
		if e.replacement != undouble {
			stem = append(append(buffer[:0], stem...), e.replacement...)
		} else if n := len(stem); n > 2 && stem[n-1] == stem[n-2] {
			stem = stem[:n-1]
		} else {
			continue
		}
		i := l.Lexicon.Find(stem)
		if i < 0 || len(stem) < 2 || class != anyClass && l.Classes[i]&class == 0 {
			continue
		}
		if found < 0 || e.suffix != "ies" && r.guess(string(plain)) == l.Lexicon.Word(i) {
			found = i
		}
	}
	return found
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// The guess functions undo an ending by spelling alone. They return "" if there is none.

func guessSingular(s string) string {
	switch n := len(s); {
	case n < 3 || s[n-1] != 's' || hasAnySuffix(s, "ss", "sis"):
		return ""
	case n > 4 && strings.HasSuffix(s, "ies"):
		return s[:n-3] + "y"
	case hasAnySuffix(s, "'s", "sses", "shes", "ches", "xes", "zzes"):
		return s[:n-2]
	default:
		return s[:n-1]
	}
}

func guessNothing(string) string { return "" }

func guessVerb(s string) string { return guessStem(s, "ed", "ing") }

func guessPositive(s string) string { return guessStem(s, "er", "est") }

func guessStem(s, suffix, other string) string {
	stem, ok := strings.CutSuffix(s, suffix)
	if !ok {
		stem, ok = strings.CutSuffix(s, other)
	}
	stem = strings.TrimRight(stem, "'-")
	n := len(stem)
	if !ok || n < 2 || !strings.ContainsAny(stem, "aeiouy") {
		return ""
	}
	vowel := func(i int) bool { return i >= 0 && strings.IndexByte("aeiou", stem[i]) >= 0 }
	last := stem[n-1]
	switch {
	case last == 'i' && !strings.HasSuffix(s, "ing"):
		return stem[:n-1] + "y"
	case n > 3 && last == stem[n-2] && strings.IndexByte("bdgmnprt", last) >= 0:
		return stem[:n-1]
	case last == 'e' && !strings.HasSuffix(s, "ing"),
		hasAnySuffix(stem, "c", "v", "u", "dg", "rg", "iz", "yz", "bl", "cl", "dl", "fl", "gl", "kl", "pl", "tl", "zl"),
		last == 's' && stem[n-2] != 's',
		!vowel(n-3) && hasAnySuffix(stem, "at", "ut", "ur", "ar", "ir", "id", "od", "ud", "ad", "ib", "ag", "ik", "ak", "ok", "il", "ul", "um", "ap", "yp"),
		// One short syllable would have doubled its consonant.
		vowel(n-2) && !vowel(n-1) && !strings.ContainsAny(stem[:n-2], "aeiouy") && strings.IndexByte("wxy", last) < 0:
		return stem + "e"
	}
	return stem
}
