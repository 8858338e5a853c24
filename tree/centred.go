package tree

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text"
)

// GRCT returns the grammatical relation centred tree of a valid sentence (Croce,
// Moschitti and Basili, 2011). It is [Relations] with KeLP's labels:
//
//	(SYNT##root (SYNT##nsubj (POS##NNS LEX##dog::n)) (POS##VBP LEX##bark::v))
//
// A word's class is the first character of its tag, in lower case. Like the other
// builders it leaves out punctuation, and puts several roots under a node ROOT.
func GRCT(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		return New(relationLabel(token), aroundWord(token, left, right)...)
	})
}

// LCT returns the lexically centred tree of the same paper. Each word stands
// above its dependents, its tag and its relation:
//
//	(LEX##bark::v (LEX##dog::n POS##NNS SYNT##nsubj) POS##VBP SYNT##root)
func LCT(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		return New(wordLabel(token), slices.Concat(left, right, tagAndRelation(token))...)
	})
}

// LOCT returns the lexical only centred tree, which is [LCT] with words alone:
//
//	(LEX##bark::v LEX##dog::n)
func LOCT(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		return New(wordLabel(token), slices.Concat(left, right)...)
	})
}

// CompositionalGRCT returns [GRCT] with each relation joined to the two words that
// it relates (Annesi, Croce and Basili, 2014), as in COMP##nsubj<bark::v,dog::n>.
// The head of a root is *::*. See kernel.SPTKSettings for how they are compared.
func CompositionalGRCT(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		return New(compositionLabel(s, token), aroundWord(token, left, right)...)
	})
}

// CompositionalLCT returns [LCT] with a label like those of [CompositionalGRCT] in
// place of each word, which becomes that node's last child.
func CompositionalLCT(s text.Sentence) *Tree {
	return fromParse(s, func(token text.Token, left, right []*Tree) *Tree {
		children := slices.Concat(left, right, tagAndRelation(token), []*Tree{New(wordLabel(token))})
		return New(compositionLabel(s, token), children...)
	})
}

func aroundWord(token text.Token, left, right []*Tree) []*Tree {
	word := New(tagKind+token.Tag, New(wordLabel(token)))
	return slices.Concat(left, []*Tree{word}, right)
}

func tagAndRelation(token text.Token) []*Tree {
	return []*Tree{New(tagKind + token.Tag), New(relationLabel(token))}
}

func relationLabel(token text.Token) string { return syntacticKind + token.Relation }

func wordLabel(token text.Token) string { return lexicalKind + classedWord(token) }

// classedWord returns word::class. KeLP ends the word at the first "::", so
// colons that could be taken for that one are spelt out.
func classedWord(token text.Token) string {
	word := lemma(token)
	if strings.Contains(word+":", classSeparator) {
		word = strings.ReplaceAll(word, ":", "_colon_")
	}
	_, size := utf8.DecodeRuneInString(token.Tag)
	return word + classSeparator + cmp.Or(strings.ToLower(token.Tag[:size]), "x")
}

// spellOut replaces the marks of a compositional label as KeLP does.
var spellOut = strings.NewReplacer(",", "_comma_", "<", "_oang_", ">", "_cang_")

func compositionLabel(s text.Sentence, token text.Token) string {
	head := "*::*"
	for i := token.Parent(); i >= 0; i = s.Tokens[i].Parent() {
		if !s.Tokens[i].IsPunctuation() {
			head = classedWord(s.Tokens[i])
			break
		}
	}
	return compositionalKind + token.Relation + "<" + spellOut.Replace(head) + "," + spellOut.Replace(classedWord(token)) + ">"
}
