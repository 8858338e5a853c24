package kernel

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/paraphrase/paraphrase/tree"
)

// PTKSettings configures [NewPTK].
type PTKSettings struct {
	// Lambda, in (0, 1], is the cost of skipping a child. 0 means 0.4, as in KeLP.
	Lambda float64
	// Mu, in (0, 1], is the weight of each node in a fragment. 0 means 0.4, as in KeLP.
	Mu float64
	// Terminal is a positive factor on matches of leaves. 0 means 1.
	Terminal float64
	// MaxLength is the most children that a node keeps in a fragment. 0 means
	// no limit, which is also the fastest. SVM-Light-TK uses 5.
	MaxLength int
}

// NewPTK returns the partial tree kernel (Moschitti, ECML 2006), which counts
// the shared fragments in which each node keeps any subsequence of its
// children. It is the sum, over nodes x of one tree and y of the other with the
// same label, of
//
//	D(x,y) = Mu Lambda² Terminal    if x or y is a leaf
//	D(x,y) = Mu (Lambda² + S)       otherwise
//
// S sums, over every two equally long subsequences of their children, the
// product of the children's D times Lambda for each child skipped inside either
// subsequence. Charging only for skipped children follows KeLP and
// SVM-Light-TK; the paper charges for the whole span.
//
// Two nodes with n and m children cost nm steps, times MaxLength if that is
// below both. A value too large for a float64 is +Inf or NaN.
func NewPTK(settings PTKSettings) (Kernel[*tree.Tree], error) {
	return newPartialKernel(settings, nil)
}

// SPTKSettings configures [NewSPTK].
type SPTKSettings struct {
	// Lambda, Mu, Terminal and MaxLength are those of [PTKSettings]. KeLP's
	// MaxLength for this kernel is 20.
	Lambda, Mu, Terminal float64
	MaxLength            int
	// Lexical says which nodes are words. Nil means [LeafPOS].
	Lexical Lexical
	// Vectors gives the similarity of two different words: their cosine, or 0
	// if either has no vector. Words are looked up as spelt. In a
	// *wordvec.Vectors whose keys have the form word::class, as KeLP's word
	// spaces do, they are looked up with their class.
	Vectors WordVectors
	// FoldCase looks up a word that has no vector again, in lower case.
	FoldCase bool
	// Composition, with Vectors, gives the kernel of Annesi, Croce and Basili
	// (2014) on trees such as tree.CompositionalGRCT. Two compositional nodes
	// whose heads have one class, and whose modifiers have one too, are then as
	// similar as their composed vectors, whatever their relations.
	Composition Composition
	// Similarity, instead of Vectors, gives the similarity of two different
	// words. It must be symmetric and safe for concurrent use. With neither,
	// only equal words match.
	Similarity func(a, b string) float64
	// Threshold, in [0, 1], is the lowest similarity that counts; those below
	// it become 0. Nil means 0.01, as in KeLP.
	Threshold *float64
	// CacheBytes limits the word similarities that each index remembers.
	// 0 means 64 MiB. The values do not depend on it.
	CacheBytes int64
}

// NewSPTK returns the smoothed partial tree kernel (Croce, Moschitti and
// Basili, EMNLP 2011): the kernel of [NewPTK], with each D(x,y) multiplied by
// the similarity of x and y. Two words of one class have similarity 1 if they
// are equal, and otherwise what Vectors or Similarity gives, in single
// precision. Two nodes that are not words have similarity 1 if their labels are
// equal. Any other two have 0.
//
// As in KeLP, two leaves are worth Mu Lambda² times their similarity; a
// Terminal of 1/Lambda gives the paper's Mu Lambda. The threshold can make the
// kernel slightly indefinite.
func NewSPTK(settings SPTKSettings) (Kernel[*tree.Tree], error) {
	words, err := newWordModel(settings)
	if err != nil {
		return nil, err
	}
	return newPartialKernel(PTKSettings{settings.Lambda, settings.Mu, settings.Terminal, settings.MaxLength}, words)
}

// Coverage counts the nodes of trees that are words under the settings, and those
// of them that have a vector. Where few have one, SPTK is little more than PTK.
func (s SPTKSettings) Coverage(trees []*tree.Tree) (words, withVector int, err error) {
	model, err := newWordModel(s)
	if err != nil {
		return 0, 0, err
	}
	var nodes []flatNode
	for _, t := range trees {
		nodes = flatten(nodes, t)
		for i, node := range nodes {
			word, class, isWord := model.lexical(node.Tree, parentLabel(nodes, i))
			if !isWord {
				continue
			}
			words++
			if _, found := model.find(word, class); found {
				withVector++
			}
		}
	}
	return words, withVector, nil
}

var _ Indexer[*tree.Tree] = (*partialKernel)(nil)

// A partialKernel is PTK, or with words SPTK.
//
// With d(i,j) the D of child i of x and child j of y, S is the sum of T over
//
//	T(i,j) = d(i,j) (1 + P(i-1,j-1))
//	R(i,j) = T(i,j) + lambda R(i,j-1)
//	P(i,j) = R(i,j) + lambda P(i-1,j)
//
// which covers every length of subsequence at once. With a limit there is one
// such table for each length, and each extends the one before. Row i needs only
// row i-1, so each child of x is folded in as soon as its D is known and then
// forgotten: memory follows the number of nodes, not the number of pairs.
type partialKernel struct {
	lambda, mu float64
	bare       float64 // D for two internal nodes with no child in common
	leaf       float64 // D where either node is a leaf
	maxLength  int
	words      *wordModel
}

func newPartialKernel(s PTKSettings, words *wordModel) (Kernel[*tree.Tree], error) {
	k := &partialKernel{lambda: cmp.Or(s.Lambda, defaultDecay), mu: cmp.Or(s.Mu, defaultDecay), maxLength: s.MaxLength, words: words}
	k.bare = k.mu * k.lambda * k.lambda
	k.leaf = k.bare * cmp.Or(s.Terminal, 1)
	if err := cmp.Or(checkDecay("Lambda", k.lambda), checkDecay("Mu", k.mu)); err != nil {
		return nil, err
	}
	switch {
	case s.Terminal < 0 || !isFinite(s.Terminal):
		return nil, fmt.Errorf("kernel: Terminal is %v; it must be positive and finite", s.Terminal)
	case s.MaxLength < 0:
		return nil, fmt.Errorf("kernel: MaxLength is %d; it must not be negative", s.MaxLength)
	case min(k.bare, k.leaf) < smallestSafe:
		return nil, errors.New("kernel: Lambda, Mu and Terminal are so small that every value would underflow to 0")
	}
	return k, nil
}

// limit returns the limit on the length of subsequences between nodes with n
// and at most m children, or 0 if it makes no difference.
func (k *partialKernel) limit(n, m int) int {
	if k.maxLength < min(n, m) {
		return k.maxLength
	}
	return 0
}

// A kind is what two nodes must share for their D not to be 0.
type kind struct {
	name          string // the label, a word's class, or a head's class
	modifierClass string // of a compositional node
	role          role
}

// A role says how the nodes of one kind are compared.
type role uint8

const (
	labelRole    role = iota // they are equal
	wordRole                 // by their words
	composedRole             // by the vectors of their heads and modifiers
)

// lexical reports whether the nodes of a kind have similarities other than 1.
func (k kind) lexical() bool { return k.role != labelRole }

func (k kind) hash() uint64 {
	if k.role == composedRole {
		return mix(hashString(k.name)) + hashString(k.modifierClass)
	}
	return hashString(k.name)
}

// classify returns the kind of a node, and its word if it is lexical. The word of
// a compositional node is its whole label.
func (k *partialKernel) classify(node *tree.Tree, parent string) (kind, string) {
	if k.words == nil {
		return kind{name: node.Label()}, ""
	}
	if k.words.composition != NoComposition {
		if p, ok := parseHeadModifier(node.Label()); ok {
			return kind{p.headClass, p.modifierClass, composedRole}, node.Label()
		}
	}
	if word, class, ok := k.words.lexical(node, parent); ok {
		return kind{name: class, role: wordRole}, word
	}
	return kind{name: node.Label()}, ""
}
