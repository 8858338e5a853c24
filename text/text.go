// Package text defines analysed text: tokens with their lemmas, tags, chunks and
// dependencies, the interface of the annotators that make them, and word
// alignment. It holds no model; package text/english has an annotator.
package text

import (
	"fmt"
	"strings"
)

// A Token is one word or punctuation mark.
type Token struct {
	Form  string // as written
	Lemma string // dictionary form, in lower case
	Tag   string // Penn Treebank tag, such as "NNS"
	Chunk string // "B-NP" begins a noun phrase, "I-NP" continues it, "O" is outside any chunk

	// Head is the position of the governing token, counted from 1 as in CoNLL-U.
	// It is 0 for a root, so tokens that were never parsed are all roots.
	Head int
	// Relation is the Universal Dependencies relation to the head, such as "nsubj".
	Relation string

	// Start and End are byte offsets into the sentence's Text.
	Start, End int
}

// Parent returns the index of the governing token, or -1 for a root.
func (t Token) Parent() int { return t.Head - 1 }

// IsContent reports whether the tag is that of a noun, verb, adjective, adverb or
// number: the informative words of Filice and Moschitti (2016). Forms of "be" and
// "have" count; modals do not.
func (t Token) IsContent() bool {
	switch t.Tag[:min(2, len(t.Tag))] {
	case "NN", "VB", "JJ", "RB", "CD":
		return true
	}
	return false
}

// IsPunctuation reports whether the tag is that of a punctuation mark.
func (t Token) IsPunctuation() bool {
	switch t.Tag {
	case ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP":
		return true
	}
	return false
}

// A Sentence is a run of analysed tokens. It may hold several grammatical
// sentences, each with its own root; see [Join].
type Sentence struct {
	// Text is the untouched input that the tokens' offsets refer to. Sentences
	// that were split from one input share it.
	Text   string
	Tokens []Token
}

// String returns the part of Text that the tokens cover, or their forms joined by
// spaces if they have no offsets.
func (s Sentence) String() string {
	if len(s.Tokens) == 0 {
		return ""
	}
	if start, end := s.Tokens[0].Start, s.Tokens[len(s.Tokens)-1].End; 0 <= start && start < end && end <= len(s.Text) {
		return s.Text[start:end]
	}
	forms := make([]string, len(s.Tokens))
	for i, token := range s.Tokens {
		forms[i] = token.Form
	}
	return strings.Join(forms, " ")
}

// Validate checks what the other packages rely on: there is a token, every token
// has a form, offsets lie within Text and in order, and heads form a forest.
func (s Sentence) Validate() error {
	if len(s.Tokens) == 0 {
		return ErrEmpty
	}
	for i, token := range s.Tokens {
		var fault string
		switch {
		case token.Form == "":
			fault = "has no form"
		case token.Start < 0 || token.End < token.Start || token.End > len(s.Text):
			fault = fmt.Sprintf("spans bytes %d to %d of a text of %d", token.Start, token.End, len(s.Text))
		case i > 0 && token.Start < s.Tokens[i-1].Start:
			fault = "starts before the token that it follows"
		case token.Head < 0 || token.Head > len(s.Tokens):
			fault = fmt.Sprintf("has head %d among %d tokens", token.Head, len(s.Tokens))
		default:
			continue
		}
		return fmt.Errorf("text: token %d (%.40q) %s", i+1, token.Form, fault)
	}
	// Each walk towards a root stamps its path, and stops at any earlier stamp.
	stamps := make([]int32, len(s.Tokens))
	for first := range s.Tokens {
		stamp, i := int32(first+1), first
		for ; i >= 0 && stamps[i] == 0; i = s.Tokens[i].Parent() {
			stamps[i] = stamp
		}
		if i >= 0 && stamps[i] == stamp {
			return fmt.Errorf("text: token %d (%.40q) is its own ancestor", i+1, s.Tokens[i].Form)
		}
	}
	return nil
}

// Join makes one sentence of several, renumbering their heads. Where the
// sentences do not come from one input, their texts are joined by a space and the
// offsets follow.
func Join(sentences ...Sentence) Sentence {
	if len(sentences) == 1 {
		return sentences[0]
	}
	var (
		whole  strings.Builder
		tokens []Token
		shift  int
	)
	for i, s := range sentences {
		continues := i > 0 && s.Text == sentences[i-1].Text &&
			(len(s.Tokens) == 0 || len(tokens) == 0 || s.Tokens[0].Start+shift >= tokens[len(tokens)-1].End)
		if !continues {
			if i > 0 {
				whole.WriteByte(' ')
			}
			shift = whole.Len()
			whole.WriteString(s.Text)
		}
		before := len(tokens)
		for _, token := range s.Tokens {
			if token.Head > 0 {
				token.Head += before
			}
			token.Start += shift
			token.End += shift
			tokens = append(tokens, token)
		}
	}
	return Sentence{Text: whole.String(), Tokens: tokens}
}

// A Pair is two texts to compare.
type Pair struct{ A, B Sentence }
