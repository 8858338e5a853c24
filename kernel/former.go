package kernel

import (
	"reflect"
	"strings"

	"github.com/paraphrase/paraphrase/tree"
)

// Former returns k as the first release computed it, for the models that were saved then;
// package svm tries it when it loads one. There, SPTK took "LEX##" under [Tagged] for part
// of the word, and did not look up vectors keyed word::class, so KeLP's words found none.
// It sees through this package's combinators, and returns any other kernel as it is.
func Former[T any](k Kernel[T]) Kernel[T] {
	if f, ok := k.(corrected[T]); ok {
		return f.former()
	}
	return k
}

// A corrected kernel has, or may be made of one that has, changed since the first release.
type corrected[T any] interface{ former() Kernel[T] }

var (
	_ corrected[*tree.Tree] = (*partialKernel)(nil)
	_ corrected[int]        = normalized[int]{}
	_ corrected[int]        = combination[int]{}
	_ corrected[int]        = projection[int, int]{}
	_ corrected[[2]int]     = softmax[int]{}
)

func (k *partialKernel) former() Kernel[*tree.Tree] {
	if k.words == nil {
		return k
	}
	old, words := *k, *k.words
	old.words, words.classedKeys = &words, false
	if reflect.ValueOf(words.lexical).Pointer() == reflect.ValueOf(Tagged).Pointer() {
		words.lexical = func(node *tree.Tree, _ string) (word, class string, ok bool) { return strings.Cut(node.Label(), "::") }
	}
	return &old
}

//nolint:unused // Former calls it; the linter does not follow generic interfaces.
func (k normalized[T]) former() Kernel[T] { return normalized[T]{Former(k.base)} }

//nolint:unused // As above.
func (k projection[T, U]) former() Kernel[T] { return projection[T, U]{Former(k.base), k.part} }

//nolint:unused // As above.
func (k softmax[T]) former() Kernel[[2]T] { return softmax[T]{Former(k.base), k.sharpness} }

//nolint:unused // As above.
func (k combination[T]) former() Kernel[T] {
	parts := make([]Kernel[T], len(k.parts))
	for i, part := range k.parts {
		parts[i] = Former(part)
	}
	return combination[T]{parts, k.multiply, k.initial}
}
