package feature

import (
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// Roles that no preposition names. The subject of a passive verb is a patient and
// its "by" phrase an agent, so that the two voices agree.
var (
	agentRole   = wordnet.KeyOf("<agent>")
	patientRole = wordnet.KeyOf("<patient>")
	clauseRole  = wordnet.KeyOf("<clause>")

	byKey, toKey, ofKey = wordnet.KeyOf("by"), wordnet.KeyOf("to"), wordnet.KeyOf("of")
)

// dependents records what hangs from a token.
type dependents struct {
	marker          wordnet.Key // its preposition or subordinating conjunction
	passive, copula bool
}

// readSyntax gives each word its head and role, from Universal Dependencies relations.
func (t *Text) readSyntax() {
	tokens := t.sentence.Tokens
	wordAt := t.wordsOfTokens()
	below := t.findDependents(wordAt)
	wordAbove := func(token int) int32 {
		if tokens[token].Head == 0 {
			return none
		}
		return wordAt[tokens[token].Parent()]
	}

	for i := range t.words {
		w := &t.words[i]

		// A word of several tokens hangs from the tree by the highest.
		top := int(w.last)
		for p := tokens[top].Parent(); p >= int(w.first) && p <= int(w.last); p = tokens[top].Parent() {
			top = p
		}
		w.head = wordAbove(top)

		if w.class.isMeaningful() {
			bearer := t.roleBearer(top, below)
			w.governor = wordAbove(bearer)
			w.role, w.core = t.roleOf(bearer, below)
		}
	}
}

// wordsOfTokens returns the first word that each token is part of, or none.
func (t *Text) wordsOfTokens() []int32 {
	wordAt := make([]int32, len(t.sentence.Tokens))
	for i := range wordAt {
		wordAt[i] = none
	}
	for i := len(t.words) - 1; i >= 0; i-- {
		for k := t.words[i].first; k <= t.words[i].last; k++ {
			wordAt[k] = int32(i)
		}
	}
	return wordAt
}

// findDependents returns the dependents of each token.
func (t *Text) findDependents(wordAt []int32) []dependents {
	tokens := t.sentence.Tokens
	below := make([]dependents, len(tokens))
	for i := range tokens {
		token := &tokens[i]
		if token.Head == 0 || wordAt[i] == none {
			continue
		}

		d, w := &below[token.Parent()], &t.words[wordAt[i]]
		switch {
		case strings.HasSuffix(token.Relation, ":pass"), token.Lemma == "be" && tokens[token.Parent()].Tag == "VBN":
			d.passive = true
		case token.Relation == "cop":
			d.copula = true
		case (token.Relation == "case" || token.Relation == "mark") && w.class == preposition:
			d.marker = w.key
		}
	}
	return below
}

// maxClimb bounds the arcs from a token to its role's bearer, so that a long list costs
// linear time. It was set by judgement.
const maxClimb = 6

// roleBearer returns the token whose role token i has: conjuncts and the parts of
// a name share that of their head.
func (t *Text) roleBearer(i int, below []dependents) int {
	tokens := t.sentence.Tokens
	for range maxClimb {
		r := tokens[i].Relation
		shares := r == "conj" && below[i].marker == 0 || r == "flat" || r == "compound" || r == "appos" || r == "nummod"
		if !shares || tokens[i].Head == 0 {
			break
		}
		i = tokens[i].Parent()
	}
	return i
}

// roleOf returns the role of a token, or 0, and whether it is a root or a root's
// argument. The role of a token with a preposition is that preposition's key.
func (t *Text) roleOf(i int, below []dependents) (role wordnet.Key, core bool) {
	tokens := t.sentence.Tokens
	token, own := &tokens[i], below[i]
	var above dependents
	participle := false
	core = token.Head == 0
	if token.Head != 0 {
		parent := &tokens[token.Parent()]
		above, core, participle = below[token.Parent()], parent.Head == 0, parent.Tag == "VBN"
	}

	relation, _, _ := strings.Cut(token.Relation, ":")
	switch {
	case own.marker == byKey && (above.passive || participle):
		return agentRole, core
	case own.marker != 0:
		return own.marker, token.Head == 0
	case relation == "nsubj" && above.passive, relation == "obj":
		return patientRole, core
	case relation == "nsubj", own.copula && strings.HasPrefix(token.Tag, "NN"): // "X is Y" is "Y is X"
		return agentRole, core
	case relation == "iobj": // "give Bo the key" is "give the key to Bo"
		return toKey, core
	case token.Relation == "nmod:poss": // "the barn's roof" is "the roof of the barn"
		return ofKey, false
	case token.Head == 0:
		return clauseRole, true
	}
	return 0, false
}
