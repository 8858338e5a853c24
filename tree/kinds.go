package tree

import "strings"

// The kinds of node in KeLP's trees, as they start a label.
const (
	syntacticKind     = "SYNT##"   // a phrase or a grammatical relation
	tagKind           = "POS##"    // a part of speech
	lexicalKind       = "LEX##"    // word::class
	compositionalKind = "COMP##"   // relation<head::class,modifier::class>
	plainKind         = "NOTYPE##" // anything else

	kindSeparator  = "##"
	classSeparator = "::"
)

// SplitKind divides a label of one of KeLP's trees, such as "POS##NN", into its
// kind and its text. The kinds are SYNT, POS, LEX, COMP and NOTYPE. As in KeLP, a
// label that starts with none of them is LEX if it holds "::", and else NOTYPE.
func SplitKind(label string) (kind, text string) {
	for _, prefix := range [...]string{syntacticKind, tagKind, lexicalKind, compositionalKind, plainKind} {
		if len(label) >= len(prefix) && label[len(prefix)-1] == '#' && label[:len(prefix)] == prefix {
			return prefix[:len(prefix)-len(kindSeparator)], label[len(prefix):]
		}
	}
	if strings.Contains(label, classSeparator) {
		return "LEX", label
	}
	return "NOTYPE", label
}

// SplitWord returns the word and the class in a label such as "dog::n" or
// "LEX##dog::n", and false for a label of any other kind.
func SplitWord(label string) (word, class string, ok bool) {
	kind, text := SplitKind(label)
	if kind != "LEX" {
		return "", "", false
	}
	return strings.Cut(text, classSeparator)
}

// WithoutKinds returns t with labels such as "POS##NN" cut to "NN", which is all
// that KeLP's partial tree kernel compares.
func WithoutKinds(t *Tree) *Tree {
	return t.Relabel(func(label string) string {
		_, text := SplitKind(label)
		return text
	})
}

// Relabel returns t with each label replaced. The result shares the subtrees in
// which nothing changes.
func (t *Tree) Relabel(replace func(label string) string) *Tree {
	if t == nil {
		return nil
	}
	return t.rebuilt(replace(t.label), func(_ int, child *Tree) *Tree { return child.Relabel(replace) })
}

// rebuilt returns a node with the label and the replaced children, or t itself if
// they are the same as its own.
func (t *Tree) rebuilt(label string, replace func(i int, child *Tree) *Tree) *Tree {
	var few [8]*Tree
	children, changed := few[:0], label != t.label
	for i, child := range t.children {
		children = append(children, replace(i, child))
		changed = changed || children[i] != child
	}
	if !changed {
		return t
	}
	return New(label, children...)
}
