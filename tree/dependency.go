package tree

import "github.com/paraphrase/paraphrase/text"

// severalRoots labels the node above a parse that has not exactly one root.
const severalRoots = "ROOT"

// Dependency returns the dependency tree of a valid sentence: each node is a
// lemma, with its dependents as children in the order of the text. Punctuation is
// left out. Unless there is exactly one root, the roots stand under a node ROOT.
func Dependency(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		return New(lemma(token), append(left, right...)...)
	})
}

// Relations returns the tree centred on grammatical relations (Croce, Moschitti
// and Basili 2011). It has the shape of [Dependency], but each node is a relation,
// and the word stands among its dependents as a tag above a lemma.
func Relations(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		word := New(token.Tag, New(lemma(token)))
		return New(token.Relation, append(append(left, word), right...)...)
	})
}

// fromParse builds a node for each word from those of its dependents on either
// side. The dependents of a punctuation mark take its place.
func fromParse(s text.Sentence, node func(token text.Token, left, right []*Tree) *Tree) *Tree {
	dependents := make([][]int, len(s.Tokens)+1) // By head position; 0 holds the roots.
	for i, token := range s.Tokens {
		dependents[token.Head] = append(dependents[token.Head], i)
	}
	var build func(siblings []*Tree, i int) []*Tree
	build = func(siblings []*Tree, i int) []*Tree {
		var left, right []*Tree
		for _, j := range dependents[i+1] {
			if j < i {
				left = build(left, j)
			} else {
				right = build(right, j)
			}
		}
		if s.Tokens[i].IsPunctuation() {
			return append(append(siblings, left...), right...)
		}
		return append(siblings, node(s.Tokens[i], left, right))
	}
	var roots []*Tree
	for _, i := range dependents[0] {
		roots = build(roots, i)
	}
	if len(roots) == 1 {
		return roots[0]
	}
	return New(severalRoots, roots...)
}
