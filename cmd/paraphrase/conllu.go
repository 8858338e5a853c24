package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/text"
)

// analyses is an annotator that looks texts up among the sentences of a
// CoNLL-U file. Spacing is ignored, and a text may be several sentences.
type analyses struct {
	name       string
	maxTokens  int
	sentences  []text.Sentence
	bySpelling map[string]int // the first sentence with those visible characters
	lengths    []int          // of the spellings, longest first
}

func (s *session) readAnalyses() (*analyses, error) {
	in, err := s.open(s.conlluFile)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	a := &analyses{name: in.name, maxTokens: s.maxTokens, bySpelling: map[string]int{}}

	// The flags of a table's layout and encoding are not this file's.
	asked := in.settings(corpus.IgnoreLabels)
	a.sentences, err = corpus.ReadCoNLLU(in, corpus.Settings{MaxLineBytes: asked.MaxLineBytes, Skip: asked.Skip, Note: asked.Note})
	if err != nil {
		return nil, in.wrap(err)
	}

	for i, sentence := range slices.Backward(a.sentences) {
		if key, _ := spelling(sentence.Text); key != "" {
			a.bySpelling[key], a.lengths = i, append(a.lengths, len(key))
		}
	}
	slices.Sort(a.lengths)
	a.lengths = slices.Compact(a.lengths)
	slices.Reverse(a.lengths)
	return a, nil
}

// spelling returns the visible characters of s, and the offset in s of each of their bytes.
func spelling(s string) (visible string, offsets []int) {
	var out strings.Builder
	for at, r := range s {
		if !unicode.IsSpace(r) && !unicode.In(r, unicode.Cc, unicode.Cf) {
			size, _ := out.WriteRune(r)
			for k := range size {
				offsets = append(offsets, at+k)
			}
		}
	}
	return out.String(), offsets
}

// Annotate implements text.Annotator.
func (a *analyses) Annotate(input string) ([]text.Sentence, error) {
	sentences := a.find(input)
	if sentences == nil {
		sentences = a.find(norm.NFC.String(input)) // CoNLL-U requires this form
	}
	if sentences == nil {
		return nil, fmt.Errorf("%.60q is not among the sentences of %s (-conllu)", input, a.name)
	}
	tokens := 0
	for _, sentence := range sentences {
		tokens += len(sentence.Tokens)
	}
	if tokens > a.maxTokens {
		return nil, fmt.Errorf("%w: %d tokens, above the limit of %d (-max-tokens)", text.ErrTooLong, tokens, a.maxTokens)
	}
	return sentences, nil
}

// find returns the sentences that spell input, with offsets into it, or nil.
func (a *analyses) find(input string) (sentences []text.Sentence) {
	key, offsets := spelling(input)
	for _, number := range slices.Backward(a.cover(key, map[int]bool{})) {
		found := a.sentences[number]
		_, own := spelling(found.Text)
		tokens := slices.Clone(found.Tokens)
		for i, token := range tokens {
			first, _ := slices.BinarySearch(own, token.Start)
			end, _ := slices.BinarySearch(own, token.End)
			if first < end {
				tokens[i].Start, tokens[i].End = offsets[first], offsets[end-1]+1
			} else { // an invisible token
				at := offsets[min(first, len(own)-1)]
				tokens[i].Start, tokens[i].End = at, at
			}
		}
		sentences, offsets = append(sentences, text.Sentence{Text: input, Tokens: tokens}), offsets[len(own):]
	}
	return sentences
}

// cover divides key into spellings, trying the longest first, and returns their
// sentences from last to first. failed holds the lengths of the hopeless tails.
func (a *analyses) cover(key string, failed map[int]bool) []int {
	for _, n := range a.lengths {
		if n > len(key) || failed[len(key)-n] {
			continue
		}
		if number, ok := a.bySpelling[key[:n]]; ok {
			if rest := a.cover(key[n:], failed); rest != nil || n == len(key) {
				return append(rest, number)
			}
		}
	}
	failed[len(key)] = true
	return nil
}
