package feature

import (
	"strings"

	"github.com/paraphrase/paraphrase/internal/wordnet"
)

// Roles that no preposition names. The subject of a passive verb is a patient and
// its "by" phrase an agent, so that the two voices agree.
var (
	agentRole   = keyOf("<agent>")
	patientRole = keyOf("<patient>")
	clauseRole  = keyOf("<clause>")

	byKey, toKey, ofKey = keyOf("by"), keyOf("to"), keyOf("of")
)

// dependents records what hangs from a token.
type dependents struct {
	marker          wordnet.Key // its preposition or subordinating conjunction
	passive, copula bool
}

// readSyntax gives each word its head and role.
func (t *Text) readSyntax() {
	tokens := t.sentence.Tokens
	wordAt := make([]int32, len(tokens))
	for i := range wordAt {
		wordAt[i] = none
	}
	for i := len(t.words) - 1; i >= 0; i-- {
		for k := t.words[i].first; k <= t.words[i].last; k++ {
			wordAt[k] = int32(i)
		}
	}
	below := make([]dependents, len(tokens))
	for i, token := range tokens {
		if token.Head == 0 || wordAt[i] == none {
			continue
		}
		switch d, w := &below[token.Parent()], &t.words[wordAt[i]]; {
		case strings.HasSuffix(token.Relation, ":pass"), token.Lemma == "be" && tokens[token.Parent()].Tag == "VBN":
			d.passive = true
		case token.Relation == "cop":
			d.copula = true
		case (token.Relation == "case" || token.Relation == "mark") && w.class == preposition:
			d.marker = w.key
		}
	}
	for i := range t.words {
		w := &t.words[i]
		top := int(w.last)
		for p := tokens[top].Parent(); p >= int(w.first) && p <= int(w.last); p = tokens[top].Parent() {
			top = p
		}
		if p := tokens[top].Parent(); p >= 0 {
			w.head = wordAt[p]
		}
		if w.class.isContent() || w.class == pronoun {
			top = t.roleBearer(top, below)
			if p := tokens[top].Parent(); p >= 0 {
				w.governor = wordAt[p]
			}
			w.role, w.core = t.roleOf(top, below)
		}
	}
}

// roleBearer returns the token whose role token i has: conjuncts and the parts of
// a name share that of their head.
func (t *Text) roleBearer(i int, below []dependents) int {
	const maxClimb = 6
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

// roleOf returns the role of a token, and whether it is a root or a root's argument.
func (t *Text) roleOf(i int, below []dependents) (role wordnet.Key, core bool) {
	tokens := t.sentence.Tokens
	token, own := tokens[i], below[i]
	var above dependents
	participle := false
	if core = token.Head == 0; !core {
		parent := tokens[token.Parent()]
		above, core, participle = below[token.Parent()], parent.Head == 0, parent.Tag == "VBN"
	}
	switch relation, _, _ := strings.Cut(token.Relation, ":"); {
	case own.marker == byKey && (above.passive || participle):
		return agentRole, core
	case own.marker != 0:
		return own.marker, token.Head == 0
	case relation == "nsubj" && above.passive, relation == "obj":
		return patientRole, core
	case relation == "nsubj", own.copula && strings.HasPrefix(token.Tag, "NN"): // "X is Y" is "Y is X"
		return agentRole, core
	case relation == "iobj":
		return toKey, core
	case token.Relation == "nmod:poss":
		return ofKey, false
	case token.Head == 0:
		return clauseRole, true
	}
	return 0, false
}
