package tree

import (
	"slices"
	"strings"
)

// MarkSettings controls [MarkShared].
type MarkSettings struct {
	// Counts says whether a word with the given tag can be shared. By default
	// all can but those whose Penn tag is of a function word or punctuation.
	Counts func(word, tag string) bool
}

// MarkShared returns any two trees with their common material marked by the prefix
// "REL-" (Severyn and Moschitti, 2012), so that a kernel can learn from how the
// two relate. Marking again changes nothing.
//
// A tree's words are its nodes labelled word::class or, if it has none, its
// leaves. They are compared in lower case. For a word that both trees have, the
// marks go on:
//
//   - its tag and relation, if those are its children, as in [LCT];
//   - or else its parent, and also the node above if the word is an only child, as
//     in a constituency tree, [Shallow] and [GRCT];
//   - or else, where there are only words as in [LOCT], its class: dog::REL-n.
//
// The prefix follows a label's kind, as in POS##REL-NN.
func MarkShared(a, b *Tree, s MarkSettings) (*Tree, *Tree) {
	if s.Counts == nil {
		s.Counts = isContentTag
	}
	x, y := findWords(a, s), findWords(b, s)
	return x.marked(y), y.marked(x)
}

// functionTags are the Penn Treebank's tags, with those that OntoNotes adds, other
// than for nouns, verbs, adjectives, adverbs and numbers.
var functionTags = strings.Fields(`CC DT EX FW IN LS MD PDT POS PRP PRP$ RP SYM TO UH WDT WP WP$ WRB
	ADD AFX GW XX HYPH NFP -LRB- -RRB- -NONE- . , : $ # '' ` + "``")

// functionClasses are the classes of word::class that only function tags give.
var functionClasses = strings.Fields(`d e f i l m p s t u w . , : $ # '`)

func isContentTag(_, tag string) bool {
	return !slices.Contains(functionTags, tag) && !slices.Contains(functionClasses, tag)
}

// markPlaces says, for each word of a tree that counts, which nodes get a mark if
// it is shared. Nodes are numbered in pre-order, since a subtree may occur twice.
type markPlaces struct {
	tree   *Tree
	byWord map[string][]int
}

// An ancestor is a node with its number.
type ancestor struct {
	*Tree
	number int
}

func findWords(t *Tree, s MarkSettings) markPlaces {
	places := markPlaces{t, map[string][]int{}}
	classed := hasClassedWord(t)
	var path []ancestor // from the root to the node being visited
	var visit func(node *Tree, number int)
	visit = func(node *Tree, number int) {
		path = append(path, ancestor{node, number})
		word, class, isWord := SplitWord(node.label)
		if !classed {
			word, isWord = node.label, len(node.children) == 0
		}
		if isWord {
			tag, numbers := describeWord(path, class)
			if s.Counts(word, strings.TrimPrefix(tag, relPrefix)) {
				key := strings.ToLower(word)
				places.byWord[key] = append(places.byWord[key], numbers...)
			}
		}

		number++
		for _, child := range node.children {
			visit(child, number)
			number += child.Size()
		}
		path = path[:len(path)-1]
	}
	if t != nil {
		visit(t, 0)
	}
	return places
}

func isClassedWord(node *Tree) bool {
	_, _, ok := SplitWord(node.label)
	return ok
}

func hasClassedWord(t *Tree) bool {
	return t != nil && (isClassedWord(t) || slices.ContainsFunc(t.children, hasClassedWord))
}

// describeWord returns the tag of the word that ends a path, and the nodes that
// stand for it. Without a tag in the tree, its class serves.
func describeWord(path []ancestor, class string) (tag string, numbers []int) {
	word := path[len(path)-1]
	number := word.number + 1
	for _, child := range word.children {
		if len(child.children) == 0 && !isClassedWord(child) {
			if numbers == nil {
				_, tag = SplitKind(child.label)
			}
			numbers = append(numbers, number)
		}
		number += child.Size()
	}
	if numbers != nil {
		return tag, numbers
	}

	// A root above words is no tag of theirs, but only holds several sentences.
	above := path[:len(path)-1]
	if len(above) == 0 || isClassedWord(above[len(above)-1].Tree) || class != "" && above[len(above)-1].label == severalRoots {
		if class == "" {
			return "", nil
		}
		return class, []int{word.number}
	}
	parent := above[len(above)-1]
	if len(parent.children) > 1 {
		return siblingTag(parent.Tree, class), []int{parent.number}
	}
	_, tag = SplitKind(parent.label)
	numbers = []int{parent.number}
	if len(above) > 1 {
		numbers = append(numbers, above[len(above)-2].number)
	}
	return tag, numbers
}

// siblingTag finds a word's tag beside it, as in [CompositionalLCT].
func siblingTag(parent *Tree, otherwise string) string {
	for _, child := range parent.children {
		if len(child.children) == 0 && strings.HasPrefix(child.label, tagKind) {
			return child.label[len(tagKind):]
		}
	}
	return otherwise
}

// marked returns the tree with marks for the words that the other has too.
func (p markPlaces) marked(other markPlaces) *Tree {
	chosen := map[int]bool{}
	for word, numbers := range p.byWord {
		if _, shared := other.byWord[word]; shared {
			for _, number := range numbers {
				chosen[number] = true
			}
		}
	}
	if len(chosen) == 0 {
		return p.tree
	}

	number := 0
	var rebuild func(_ int, node *Tree) *Tree
	rebuild = func(_ int, node *Tree) *Tree {
		label := node.label
		if chosen[number] {
			label = markLabel(label)
		}
		number++
		return node.rebuilt(label, rebuild)
	}
	return rebuild(0, p.tree)
}

// markable returns the end of a label that a mark goes before: a word's class, or
// else the text after any kind.
func markable(label string) string {
	_, class, isWord := SplitWord(label)
	if isWord {
		return class
	}
	_, text := SplitKind(label)
	return text
}

func isMarked(label string) bool { return strings.HasPrefix(markable(label), relPrefix) }

func markLabel(label string) string {
	if isMarked(label) {
		return label
	}
	end := markable(label)
	return label[:len(label)-len(end)] + relPrefix + end
}
