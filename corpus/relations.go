package corpus

import (
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// This file converts the dependencies of other schemes to Universal Dependencies 2:
// ClearNLP's, which spaCy's English models give; Stanford's basic dependencies; and UD 1.
// They name relations differently, and the first two also make prepositions, and ClearNLP
// "be", the heads of their phrases. Every step takes linear time.

// universalNames gives the UD 2 name of each relation that is called something else.
var universalNames = map[string]string{
	"ROOT":       "root",
	"dobj":       "obj",
	"dative":     "iobj",
	"nsubjpass":  "nsubj:pass",
	"csubjpass":  "csubj:pass",
	"auxpass":    "aux:pass",
	"attr":       "xcomp",
	"acomp":      "xcomp",
	"oprd":       "xcomp",
	"pcomp":      "ccomp",
	"prep":       "obl",
	"pobj":       "obl",
	"agent":      "obl:agent",
	"npadvmod":   "obl:unmarked",
	"tmod":       "obl:unmarked",
	"neg":        "advmod",
	"quantmod":   "advmod",
	"poss":       "nmod:poss",
	"possessive": "case",
	"prt":        "compound:prt",
	"nn":         "compound",
	"number":     "compound",
	"num":        "nummod",
	"predet":     "det:predet",
	"preconj":    "cc:preconj",
	"relcl":      "acl:relcl",
	"rcmod":      "acl:relcl",
	"vmod":       "acl",
	"partmod":    "acl",
	"infmod":     "acl",
	"intj":       "discourse",
	"meta":       "dep",
	"name":       "flat",
	"foreign":    "flat",
	"mwe":        "fixed",
	"remnant":    "orphan",
}

// noToken stands for a missing index.
const noToken = -1

// toUniversal converts a valid parse that has a relation of another scheme, and reports
// whether it had.
func toUniversal(tokens []text.Token) bool {
	if !slices.ContainsFunc(tokens, func(t text.Token) bool { return universalNames[t.Relation] != "" }) {
		return false
	}

	demotePrepositions(tokens)
	demoteCopulas(tokens)
	reattachConjuncts(tokens)

	for i := range tokens {
		t := &tokens[i]
		t.Relation = universalName(t, headTag(tokens, i))
	}
	return true
}

func universalName(t *text.Token, headTag string) string {
	switch {
	case t.Relation == "aux" && t.Tag == "TO":
		return "mark"
	case t.Relation == "neg" && t.Tag == "DT":
		return "det"
	case t.Relation == "prep" && !isPredicate(headTag):
		return "nmod"
	case t.Relation == "nmod" && isPredicate(headTag):
		return "obl"
	case universalNames[t.Relation] != "":
		return universalNames[t.Relation]
	}
	return t.Relation
}

// headTag returns the tag of a token's head, or "" for a root.
func headTag(tokens []text.Token, i int) string {
	if tokens[i].Head == 0 {
		return ""
	}
	return tokens[tokens[i].Parent()].Tag
}

// isPredicate reports whether a tag is that of a verb, an adjective or an adverb.
func isPredicate(tag string) bool {
	return strings.HasPrefix(tag, "VB") || strings.HasPrefix(tag, "JJ") || strings.HasPrefix(tag, "RB")
}

// firstDependents returns, for each token, its first dependent with one of the relations.
func firstDependents(tokens []text.Token, relations ...string) []int {
	first := slices.Repeat([]int{noToken}, len(tokens))
	for i, t := range slices.Backward(tokens) {
		if t.Head > 0 && slices.Contains(relations, t.Relation) {
			first[t.Parent()] = i
		}
	}
	return first
}

// demotePrepositions makes the object of each preposition, or the clause that it
// introduces, the head of the phrase.
func demotePrepositions(tokens []text.Token) {
	heirs, inner := firstDependents(tokens, "pobj", "pcomp"), firstDependents(tokens, "prep")
	for i := range tokens {
		t := &tokens[i]
		if heirs[i] == noToken && t.Relation == "prep" {
			heirs[i] = inner[i] // "out of", "according to"
		}
		if heirs[i] != noToken && t.Relation == "dative" {
			t.Relation = "prep" // "gave it to Bo"
		}
		if heirs[i] != noToken && t.Relation == "prep" && tokens[heirs[i]].Relation == "pcomp" && strings.HasPrefix(tokens[heirs[i]].Tag, "VB") {
			t.Relation = "acl"
			if isPredicate(headTag(tokens, i)) {
				t.Relation = "advcl"
			}
		}
	}

	promote(tokens, heirs, func(heir *text.Token) string {
		if heir.Relation == "pcomp" && strings.HasPrefix(heir.Tag, "VB") {
			return "mark"
		}
		return "case"
	})
}

// demoteCopulas makes the predicate of "be" the head of its clause. In "there is a cat",
// "is" stays the head and "cat" becomes its subject.
func demoteCopulas(tokens []text.Token) {
	heirs := firstDependents(tokens, "attr", "acomp")
	phrases, clauses := firstDependents(tokens, "prep"), firstDependents(tokens, "ccomp", "xcomp")
	expletives := firstDependents(tokens, "expl")
	for i, t := range tokens {
		switch {
		case expletives[i] != noToken && heirs[i] != noToken:
			tokens[heirs[i]].Relation = "nsubj"
			heirs[i] = noToken
		case t.Lemma != "be":
			heirs[i] = noToken
		case heirs[i] == noToken && phrases[i] > i && clauses[i] == noToken && expletives[i] == noToken:
			heirs[i] = phrases[i] // "is in Oslo"
		}
	}

	promote(tokens, heirs, func(*text.Token) string { return "cop" })
}

// promote puts each token's heir, which is one of its dependents or noToken, in its place
// in the tree. The token and its other dependents then hang from the heir, the token by
// the relation that demoted gives. An heir may have an heir in turn.
func promote(tokens []text.Token, heirs []int, demoted func(heir *text.Token) string) {
	isHeir := func(i int) bool { return tokens[i].Head > 0 && heirs[tokens[i].Parent()] == i }
	var tops []int // of the chains of heirs, most of which have one token
	for i := range tokens {
		if !isHeir(i) {
			tops = append(tops, i)
		}
	}

	// The last token of a chain takes the place of its first.
	last := make([]int, len(tokens))
	for _, top := range tops {
		end := top
		for heirs[end] != noToken {
			end = heirs[end]
		}
		for i := top; i != noToken; i = heirs[i] {
			last[i] = end
		}
	}

	for _, top := range tops {
		head, relation, end := tokens[top].Head, tokens[top].Relation, last[top]
		if head > 0 {
			head = last[head-1] + 1
		}
		for i := top; i != end; i = heirs[i] {
			tokens[i].Head, tokens[i].Relation = end+1, demoted(&tokens[end])
		}
		tokens[end].Head, tokens[end].Relation = head, relation
	}
}

// reattachConjuncts hangs a conjunction from the conjunct after it, and every conjunct
// from the first.
func reattachConjuncts(tokens []text.Token) {
	next := slices.Repeat([]int{noToken}, len(tokens)) // each token's nearest conjunct after i
	for i, t := range slices.Backward(tokens) {
		switch {
		case t.Head == 0 || t.Parent() > i:
		case t.Relation == "conj":
			next[t.Parent()] = i
		case t.Relation == "cc" && next[t.Parent()] != noToken:
			tokens[i].Head = next[t.Parent()] + 1
		}
	}

	for i, t := range tokens {
		if t.Relation == "conj" && t.Head > 0 && t.Parent() < i {
			previous := tokens[t.Parent()]
			if previous.Relation == "conj" && previous.Head > 0 {
				tokens[i].Head = previous.Head
			}
		}
	}
}
