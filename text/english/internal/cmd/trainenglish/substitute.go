package main

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A role is a tag and, for a verb, the complements that it takes.
type role struct {
	tag         string
	complements [4]bool
}

// substitutes lists the distinct words that the treebank has in each role.
// Exchanging them teaches the network to trust a sentence's shape when its words
// are rare or mislead, as "lent" does in "Tom lent Mary a bike".
type substitutes map[role][]string

// roleOf returns the role of token i, if it is a noun, adjective or main verb.
func roleOf(s sentence, i int) (r role, ok bool) {
	r.tag = s[i].Tag
	if !strings.HasPrefix(r.tag, "VB") {
		return r, r.tag == "NN" || r.tag == "NNS" || r.tag == "NNP" || r.tag == "JJ"
	}
	for _, t := range s {
		if k := slices.Index([]string{"obj", "iobj", "xcomp", "ccomp"}, t.Relation); k >= 0 && t.Parent() == i {
			r.complements[k] = true
		}
	}
	return r, !slices.Contains([]string{"be", "have", "do"}, s[i].Lemma) && !strings.HasPrefix(s[i].Relation, "aux")
}

func newSubstitutes(treebank []sentence) substitutes {
	words := substitutes{}
	for _, s := range treebank {
		for i, t := range s {
			usual := strings.ToLower(t.Form)
			if t.Tag == "NNP" {
				usual = capitalize(usual)
			}
			if r, ok := roleOf(s, i); ok && t.Form == usual && isAlphabetic(strings.ToLower(usual)) {
				words[r] = append(words[r], usual)
			}
		}
	}
	for r, forms := range words {
		slices.Sort(forms)
		words[r] = slices.Compact(forms)
	}
	return words
}

// apply returns, two times in five, a copy of s in which some words are replaced
// by others in the same role, and some pronouns by names or bare nouns.
func (words substitutes) apply(s sentence, random *rand.Rand) sentence {
	if random.Float64() >= 0.4 {
		return s
	}
	s = slices.Clone(s)
	for i := range s {
		t := &s[i]
		r, ok := roleOf(s, i)
		chance := 0.2
		if t.Tag == "PRP" && t.Relation != "expl" {
			switch strings.ToLower(t.Form) {
			case "he", "she", "it", "him", "her", "me":
				r, ok, chance = role{tag: [...]string{"NNP", "NNP", "NNP", "NN"}[random.IntN(4)]}, true, 0.5
			case "they", "them", "we", "us":
				r, ok, chance = role{tag: "NNS"}, true, 0.3
			}
		}
		if forms := words[r]; ok && len(forms) > 0 && random.Float64() < chance {
			t.Form, t.Tag = forms[random.IntN(len(forms))], r.tag
			if i == 0 {
				t.Form = capitalize(t.Form)
			}
		}
	}
	return s
}
