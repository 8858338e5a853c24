package tree

import (
	"errors"
	"strings"

	"github.com/paraphrase/paraphrase/text"
)

// relPrefix marks a node above a lemma that both sentences of a pair have.
const relPrefix = "REL-"

// Shallow returns the four-level tree of Severyn and Moschitti (2012): a root S,
// chunks, tags, and lemmas as leaves. Punctuation is left out, and a token outside
// any chunk stands under a node O of its own.
func Shallow(s text.Sentence) *Tree { return shallow(s, nil) }

// FromText annotates raw text and returns its [Shallow] tree.
func FromText(a text.Annotator, input string) (*Tree, error) {
	if a == nil {
		return nil, errors.New("tree: the annotator is nil")
	}
	s, err := text.Analyze(a, input)
	if err != nil {
		return nil, err
	}
	return Shallow(s), nil
}

// MarkedPair returns the [Shallow] trees of two sentences with their common
// material marked, as in Figure 1 of Filice and Moschitti (2016): where a content
// word's lemma is also that of a content word of the other sentence, its tag and
// its chunk get the prefix "REL-". [MarkShared] marks trees of any other kind.
func MarkedPair(a, b text.Sentence) (*Tree, *Tree) {
	return shallow(a, contentLemmas(b)), shallow(b, contentLemmas(a))
}

func contentLemmas(s text.Sentence) map[string]bool {
	lemmas := make(map[string]bool, len(s.Tokens))
	for _, token := range s.Tokens {
		if token.IsContent() {
			lemmas[lemma(token)] = true
		}
	}
	return lemmas
}

// lemma stands the form in for a lemma that the annotator did not give.
func lemma(token text.Token) string {
	if token.Lemma == "" {
		return strings.ToLower(token.Form)
	}
	return token.Lemma
}

func shallow(s text.Sentence, shared map[string]bool) *Tree {
	var (
		chunks, words []*Tree
		label         string
		related       bool
		begins        bool // The next word opens a chunk.
	)
	closeChunk := func() {
		if len(words) > 0 {
			chunks = append(chunks, New(mark(label, related), words...))
			words, related = nil, false
		}
	}
	for _, token := range s.Tokens {
		kind, continues := chunkKind(token.Chunk)
		begins = begins || !continues
		if token.IsPunctuation() {
			continue
		}
		if begins || kind != label {
			closeChunk()
		}
		word := lemma(token)
		isShared := token.IsContent() && shared[word]
		words = append(words, New(mark(token.Tag, isShared), New(word)))
		label, related, begins = kind, related || isShared, false
	}
	closeChunk()
	return New("S", chunks...)
}

func chunkKind(chunk string) (kind string, continues bool) {
	if kind, ok := strings.CutPrefix(chunk, "I-"); ok {
		return kind, true
	}
	if chunk == "" {
		return "O", false
	}
	return strings.TrimPrefix(chunk, "B-"), false
}

func mark(label string, related bool) string {
	if related {
		return relPrefix + label
	}
	return label
}
