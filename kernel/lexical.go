package kernel

import (
	"strings"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/tree"
)

// Lexical tells the kernel of [NewSPTK] whether a node is a word, and if so
// which word and of which class. Only words of one class can be similar. The
// parent is the label of the node's parent, or "" for a root.
//
// [Leaf], [LeafPOS] and [Tagged] are ready-made. One that makes every node a
// word of one class hands all comparison of labels to the Similarity setting.
type Lexical func(node *tree.Tree, parent string) (word, class string, ok bool)

var _ = []Lexical{Leaf, LeafPOS, Tagged}

// Leaf is the [Lexical] rule that makes every leaf a word, all of one class.
func Leaf(node *tree.Tree, _ string) (word, class string, ok bool) {
	return node.Label(), "", node.NumChildren() == 0
}

// LeafPOS is the [Lexical] rule that makes every leaf a word, classed by the
// first letter of its parent's tag in lower case, after any "REL-". Under Penn
// tags, nouns are then compared with nouns and verbs with verbs.
func LeafPOS(node *tree.Tree, parent string) (word, class string, ok bool) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if node.NumChildren() > 0 {
		return "", "", false
	}
	tag := strings.TrimPrefix(parent, "REL-")
	first, size := utf8.DecodeRuneInString(tag)
	if 'A' <= first && first <= 'Z' {
		return node.Label(), letters[first-'A':][:1], true // without allocating
	}
	return node.Label(), strings.ToLower(tag[:size]), true
}

// Tagged is the [Lexical] rule for KeLP's trees: a node at any depth is a word
// if its label has the form word::class or LEX##word::class.
func Tagged(node *tree.Tree, _ string) (word, class string, ok bool) {
	return tree.SplitWord(node.Label())
}

// WordVectors gives words their vectors. A *wordvec.Vectors is one. Its methods
// must be safe for concurrent use.
type WordVectors interface {
	// Dim returns the length of a vector.
	Dim() int
	// Index returns a word's number, and whether it has a vector.
	Index(word string) (int, bool)
	// Unit returns vector i scaled to length 1. It may use the memory of dst,
	// which is empty and has room for the vector.
	Unit(dst []float32, i int) []float32
}
