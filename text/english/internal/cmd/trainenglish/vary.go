package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// vary returns a sentence as it is, or as someone might have typed it: shorter,
// in one case, with little or no punctuation, or as a headline.
func vary(s sentence, random *rand.Rand) sentence {
	s = slices.Clone(s)
	if random.Float64() < 0.2 {
		s = shorten(s, random)
	}
	switch draw := random.Float64(); {
	case draw < 0.07:
		s = without(s, func(i int) bool { return s[i].IsPunctuation() })
		if random.IntN(3) > 0 {
			recase(s, strings.ToLower)
		}
		return s
	case draw < 0.17:
		s = without(s, func(i int) bool { return i == len(s)-1 && s[i].Tag == "." })
	case draw < 0.23 && len(s) <= 25:
		s = without(s, func(i int) bool { return headlineOmits(s[i]) })
		if random.IntN(2) == 0 {
			recase(s, capitalize)
		}
		return s
	}
	switch draw := random.Float64(); {
	case draw < 0.14:
		recase(s, strings.ToLower)
	case draw < 0.15:
		recase(s, strings.ToUpper)
	case draw < 0.16:
		recase(s, capitalize)
	}
	return s
}

// shorten removes most of a sentence's optional phrases. The treebank has few
// plain sentences of a subject, a verb and an object, and users have many.
func shorten(s sentence, random *rand.Rand) sentence {
	cut := make([]bool, len(s))
	for i, t := range s {
		switch t.Relation {
		case "advcl", "acl", "acl:relcl", "appos", "parataxis", "conj", "obl", "nmod", "amod", "discourse":
			cut[i] = random.Float64() < 0.65
		case "punct":
			cut[i] = t.Tag != "HYPH" && (t.Tag != "." || i < len(s)-1)
		}
	}
	return keep(s, func(i int) bool {
		for ; i >= 0; i = s[i].Parent() {
			if cut[i] {
				return false
			}
		}
		return true
	})
}

func headlineOmits(t text.Token) bool {
	return t.Tag == "." || t.Relation == "det" && (t.Lemma == "a" || t.Lemma == "the") ||
		t.Relation == "aux:pass" && t.Lemma == "be" && t.Tag != "VB" && t.Tag != "VBN" && t.Tag != "VBG"
}

func recase(s sentence, change func(string) string) {
	for i := range s {
		s[i].Form = change(s[i].Form)
	}
}

func capitalize(word string) string {
	if word == "n't" {
		return word
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// without removes the chosen tokens, except the root and any that govern others.
func without(s sentence, chosen func(i int) bool) sentence {
	governs := make([]bool, len(s)+1)
	for _, t := range s {
		governs[t.Head] = true
	}
	return keep(s, func(i int) bool { return governs[i+1] || s[i].Head == 0 || !chosen(i) })
}

// keep returns the chosen tokens, whose heads must be among them.
func keep(s sentence, chosen func(i int) bool) sentence {
	var kept sentence
	position := make([]int, len(s)+1)
	for i, t := range s {
		if chosen(i) {
			kept = append(kept, t)
			position[i+1] = len(kept)
		}
	}
	for i := range kept {
		kept[i].Head = position[kept[i].Head]
	}
	return kept
}
