package main

import (
	"slices"

	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/tree"
)

// rebuilt returns the change that makes each pair's trees in another way.
func rebuilt(build func(text.Pair) (a, b *tree.Tree)) func(*design) error {
	return func(d *design) error {
		for i, p := range d.sentences {
			d.trees[i][0], d.trees[i][1] = build(p)
		}
		return nil
	}
}

func unmarked(p text.Pair) (a, b *tree.Tree) { return tree.Shallow(p.A), tree.Shallow(p.B) }

func allMarked(p text.Pair) (a, b *tree.Tree) {
	a, b = unmarked(p)
	return tree.MarkShared(a, b, tree.MarkSettings{Counts: func(_, _ string) bool { return true }})
}

// withShortTags merges the tags of one part of speech, such as NN, NNS and NNP.
func withShortTags(p text.Pair) (a, b *tree.Tree) {
	shorten := func(s text.Sentence) text.Sentence {
		s.Tokens = slices.Clone(s.Tokens)
		for i, token := range s.Tokens {
			if !token.IsPunctuation() {
				s.Tokens[i].Tag = token.Tag[:min(2, len(token.Tag))]
			}
		}
		return s
	}
	return tree.MarkedPair(shorten(p.A), shorten(p.B))
}

// withoutChunks puts the tags directly under the root.
func withoutChunks(p text.Pair) (a, b *tree.Tree) {
	flatten := func(t *tree.Tree) *tree.Tree {
		var tags []*tree.Tree
		for _, chunk := range children(t) {
			tags = append(tags, children(chunk)...)
		}
		return tree.New(t.Label(), tags...)
	}
	a, b = tree.MarkedPair(p.A, p.B)
	return flatten(a), flatten(b)
}

func children(t *tree.Tree) []*tree.Tree {
	all := make([]*tree.Tree, t.NumChildren())
	for i := range all {
		all[i] = t.Child(i)
	}
	return all
}

// withLeaves returns the shallow tree t of a sentence, with each leaf named after its token.
func withLeaves(t *tree.Tree, s text.Sentence, name func(text.Token) string) *tree.Tree {
	words := slices.DeleteFunc(slices.Clone(s.Tokens), text.Token.IsPunctuation)
	chunks := children(t)
	for i, chunk := range chunks {
		tags := children(chunk)
		for j, tag := range tags {
			tags[j], words = tree.New(tag.Label(), tree.New(name(words[0]))), words[1:]
		}
		chunks[i] = tree.New(chunk.Label(), tags...)
	}
	return tree.New(t.Label(), chunks...)
}
